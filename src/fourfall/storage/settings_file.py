"""The settings as a TOML file that a person can edit. Saving changes only the lines it must."""

import json
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import NamedTuple

from fourfall._support.checks import quoted
from fourfall._support.files import NewerFileError, move_aside, write_atomically
from fourfall.storage.settings import Settings

LONGEST_LIST = 40  # lines


class TomlPart(NamedTuple):
    """A sound file is one part. Any other is a part for each line, or list of several lines."""

    line_number: int
    text: str
    values: dict[str, object] | None  # None if it is not TOML


def parts_of(text: str) -> list[TomlPart]:
    if (values := parsed(text)) is not None:
        return [TomlPart(1, text, values)]
    return statements_of(text)


def statements_of(text: str) -> list[TomlPart]:
    """A part for each line, or list of several lines."""
    lines, parts, start = text.splitlines(keepends=True), [], 0
    while start < len(lines):
        end = _end_of_part(lines, start)
        part = "".join(lines[start:end])
        parts.append(TomlPart(start + 1, part, parsed(part)))
        start = end
    return parts


def values_of(parts: list[TomlPart]) -> dict[str, object]:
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


def _mended(part: TomlPart, name: str) -> str:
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


VERSION = 1
MAX_BYTES = 1 << 20
_FIELDS = {field.name: field for field in fields(Settings)}


def read(path: Path) -> tuple[Settings, list[str]]:
    """The settings, and what was wrong with the file. A bad value falls back to its default."""
    try:
        parts = parts_of(_text(path) or "")
    except (OSError, ValueError) as error:
        return Settings(), [f"Using the default settings, as {path} cannot be read: {error}"]
    bad_lines = [part.line_number for part in parts if part.values is None]
    problems = [f"line {number} is not of the form name = value" for number in bad_lines]
    values = values_of(parts)
    values.pop("version", None)
    settings = Settings()
    for name, value in values.items():
        try:
            settings = changed(settings, {name: _as_meant(name, value)})
        except ValueError as error:
            problems.append(str(error))
    return settings, [f"In {path}, {problem}; it is ignored" for problem in problems]


def read_strictly(path: Path, matters: Callable[[str], object]) -> Settings:
    """Like `read`, but a line that `matters` must have its effect, or else it is refused."""
    settings, _ = read(path)
    for part in statements_of(_text(path) or ""):
        try:
            if matters(part.text):
                _check_effect(part, settings)
        except ValueError as error:
            line_text = quoted(part.text.partition("#")[0].strip())
            raise ValueError(f"{path}, line {part.line_number}, {line_text}: {error}") from None
    return settings


def _check_effect(part: TomlPart, settings: Settings) -> None:
    if part.values is None:
        raise ValueError('write it as name = "value", with the quotes')
    values = {name: _as_meant(name, value) for name, value in part.values.items()}
    if changed(settings, values) != settings:
        raise ValueError("it has no effect, as it is set again below or stands under a [heading]")


def changed(settings: Settings, values: Mapping[str, object]) -> Settings:
    if unknown := values.keys() - _FIELDS.keys():
        raise ValueError(f"{quoted(min(unknown))} is not a setting")
    checked = {name: _FIELDS[name].metadata["check"](name, v) for name, v in values.items()}
    return replace(settings, **checked)


def write(path: Path, values: Mapping[str, object]) -> None:
    try:
        text = _text(path) or _template()
        version = values_of(parts_of(text)).get("version", VERSION)
        if isinstance(version, int) and version > VERSION:
            raise NewerFileError(path)
        text = _with_values(text, values)
    except ValueError:  # it cannot be edited, so a new file takes over what can be read
        text = _with_values(_template(), asdict(read(path)[0]) | dict(values))
        move_aside(path)
    write_atomically(path, text.encode(errors="surrogateescape"))


def _as_meant(name: str, value: object) -> object:
    """A number or a switch in quotes means what it says, and one key means a list of it."""
    default = _FIELDS[name].default if name in _FIELDS else None
    if isinstance(value, str) and isinstance(default, int):
        return (parsed(f"{name} = {value.lower()}") or {}).get(name, value)
    return [value] if isinstance(value, str) and isinstance(default, tuple) else value


def _text(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return None
    if len(data) > MAX_BYTES:
        raise ValueError("it is larger than the limit of 1 MB")
    text = data.decode(json.detect_encoding(data), errors="surrogateescape")  # any kind of Unicode
    if "\0" in text:
        raise ValueError("it is not text")
    return text


def _with_values(text: str, values: Mapping[str, object]) -> str:
    line_end = "\r\n" if "\r\n" in text else "\n"
    text = text.replace(line_end, "\n")
    for name, value in values.items():
        text = with_value(text, name, value)
    return text.replace("\n", line_end)


def _template() -> str:
    lines = [
        "# fourfall's settings. Delete a line to get its default back.",
        line("version", VERSION),
    ]
    for name, field in _FIELDS.items():
        about = field.metadata["about"]
        lines.append(line(name, field.default) + (f"  # {about}" if about else ""))
    return "\n".join(lines) + "\n"
