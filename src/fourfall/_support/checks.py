"""Argument checks that the three libraries share."""

import re
from enum import StrEnum
from operator import index
from typing import SupportsIndex, TypeVar

Choice = TypeVar("Choice", bound=StrEnum)

_LINE_BREAKS = re.compile("[\t\n\r\u2028\u2029]+")
_UNSAFE = re.compile(
    "[\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def whole_number(
    name: str,
    value: object,
    lowest: int,
    highest: int | None = None,
    error: type[ValueError] = ValueError,
) -> int:
    """Return `value` as an int, or raise `error` with the range that it had to be in."""
    # int comes first because checking a protocol is slow.
    if isinstance(value, (int, SupportsIndex)) and not isinstance(value, bool):
        try:
            number = index(value)
            if number >= lowest and (highest is None or number <= highest):
                return number
        except TypeError:  # such as a whole NumPy array
            pass
    allowed = f"of {lowest:,} or more" if highest is None else f"from {lowest:,} to {highest:,}"
    raise error(f"{name} must be a whole number {allowed}, not {quoted(value)}")


def one_of(name: str, value: object, choices: type[Choice]) -> Choice:
    """Return `value` as a member of `choices`, or raise a ValueError that lists them."""
    if isinstance(value, choices):
        return value
    try:
        return choices(str(value).lower())
    except ValueError:
        raise ValueError(
            f"{name} must be one of {', '.join(choices)}; not {quoted(value)}"
        ) from None


def quoted(value: object, longest: int = 40) -> str:
    """A value as an error message shows it: escaped, and cut short if it is long."""
    text = repr(value)
    return text if len(text) <= longest else text[: longest - 3] + "..."


def is_safe(character: str) -> bool:
    """Whether `printable` keeps it as it is. Unlike `str.isprintable`, it knows every emoji."""
    return not (_UNSAFE.match(character) or _LINE_BREAKS.match(character))


def printable(text: str) -> str:
    """On one line, and with nothing in it that a terminal would obey or that reorders text."""
    return _UNSAFE.sub("", _LINE_BREAKS.sub(" ", text)).strip()
