"""Argument checks that the three libraries share."""

from operator import index
from typing import SupportsIndex


def whole_number(
    name: str,
    value: object,
    lowest: int,
    highest: int | None = None,
    error: type[ValueError] = ValueError,
) -> int:
    """Return `value` as an int, or raise `error` with the range that it had to be in."""
    if isinstance(value, SupportsIndex) and not isinstance(value, bool):
        number = index(value)
        if number >= lowest and (highest is None or number <= highest):
            return number
    allowed = f"of {lowest:,} or more" if highest is None else f"from {lowest:,} to {highest:,}"
    raise error(f"{name} must be a whole number {allowed}, not {quoted(value)}")


def quoted(value: object, longest: int = 40) -> str:
    """A value as an error message shows it: escaped, and cut short if it is long."""
    text = repr(value)
    return text if len(text) <= longest else text[: longest - 3] + "..."
