"""Read and edit TOML that a person wrote. One bad line spoils no other, and comments stay."""

import tomllib
from typing import NamedTuple

LONGEST_LIST = 40  # lines


class Part(NamedTuple):
    """A sound file is one part. Any other is a part for each line, or list of several lines."""

    line_number: int
    text: str
    values: dict[str, object] | None  # None if it is not TOML


def parts_of(text: str) -> list[Part]:
    if (values := parsed(text)) is not None:
        return [Part(1, text, values)]
    return statements_of(text)


def statements_of(text: str) -> list[Part]:
    """A part for each line, or list of several lines."""
    lines, parts, start = text.splitlines(keepends=True), [], 0
    while start < len(lines):
        end = _end_of_part(lines, start)
        part = "".join(lines[start:end])
        parts.append(Part(start + 1, part, parsed(part)))
        start = end
    return parts


def values_of(parts: list[Part]) -> dict[str, object]:
    return {name: value for part in parts for name, value in (part.values or {}).items()}


def parsed(text: str) -> dict[str, object] | None:
    try:
        return tomllib.loads(text.rstrip())
    except (ValueError, RecursionError):
        return None


def with_value(text: str, name: str, value: object) -> str:
    """The text with one setting changed or added. It may raise a `ValueError`."""
    parts = parts_of("".join(_mended(part, name) for part in parts_of(text)))
    texts = [part.text for part in parts]
    holders = [place for place, part in enumerate(parts) if name in (part.values or {})]
    if len(parts) == 1 and parts[0].values is not None:
        holders = [0]
    for place in holders:
        texts[place] = _edited(texts[place], name, value)
    if holders:
        return "".join(texts)
    # Below a table's heading, the setting would belong to that table.
    place = next((n for n, part in enumerate(texts) if part.lstrip().startswith("[")), len(texts))
    above = "".join(texts[:place])
    above += "\n" if above and not above.endswith("\n") else ""
    return f"{above}{line(name, value)}\n{''.join(texts[place:])}"


def line(name: str, value: object) -> str:
    return _edited("", name, value).strip()


def _end_of_part(lines: list[str], start: int) -> int:
    if lines[start].count("[") > lines[start].count("]") and parsed(lines[start]) is None:
        for last in range(start + 1, min(start + LONGEST_LIST, len(lines))):
            if "]" in lines[last] and parsed("".join(lines[start : last + 1])) is not None:
                return last + 1
    return start + 1


def _mended(part: Part, name: str) -> str:
    """A bad line that was meant for this setting gets a value that can be replaced."""
    if part.values is not None or part.text.partition("=")[0].strip() != name:
        return part.text
    _, mark, comment = part.text.partition("#")
    return f"{name} = 0  {mark}{comment}" if mark else f"{name} = 0\n"


def _edited(text: str, name: str, value: object) -> str:
    import tomlkit  # only here, as it would slow every start

    body = text.rstrip()
    try:
        document = tomlkit.parse(body + "\n")
        document[name] = list(value) if isinstance(value, tuple) else value
    except (tomlkit.exceptions.TOMLKitError, RecursionError) as error:
        raise ValueError(str(error)) from None
    return document.as_string().rstrip() + (text[len(body) :] or "\n")
