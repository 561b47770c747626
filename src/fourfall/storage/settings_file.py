"""The settings as a TOML file that a person can edit. Saving changes only the lines it must."""

import json
import re
import tomllib
from collections.abc import Mapping
from dataclasses import fields, replace
from pathlib import Path

from fourfall._checks import quoted
from fourfall.batch.text import sniff
from fourfall.storage.files import NewerFileError, move_aside, write_atomically
from fourfall.storage.settings import Settings

VERSION = 1
MAX_BYTES = 1 << 20
_FIELDS = {field.name: field for field in fields(Settings)}
_STRING = r'"(?:[^"\\\n]|\\.)*"' + r"|'[^'\n]*'"
_VALUE = rf"\[(?:{_STRING}|[^\]\"'=])*\]|{_STRING}|[^#\r\n]*?(?=[ \t]*(?:#|\r?$))"


def read(path: Path) -> tuple[Settings, list[str]]:
    """The settings, and what was wrong with the file. A bad value falls back to its default."""
    try:
        values, problems = _parse(_text(path) or "")
    except (OSError, ValueError) as error:
        return Settings(), [f"Using the default settings, as {path} cannot be read: {error}"]
    values.pop("version", None)
    settings = Settings()
    for name, value in values.items():
        try:
            settings = changed(settings, {name: value})
        except ValueError as error:
            problems.append(str(error))
    return settings, [f"In {path}, {problem}; it is ignored" for problem in problems]


def changed(settings: Settings, values: Mapping[str, object]) -> Settings:
    if unknown := values.keys() - _FIELDS.keys():
        raise ValueError(f"{quoted(min(unknown))} is not a setting")
    checked = {name: _FIELDS[name].metadata["check"](name, v) for name, v in values.items()}
    return replace(settings, **checked)


def write(path: Path, values: Mapping[str, object]) -> None:
    try:
        text = _text(path) or _template()
    except ValueError:
        move_aside(path)
        text = _template()
    version = _parse(text)[0].get("version", VERSION)
    if isinstance(version, int) and version > VERSION:
        raise NewerFileError(path)
    for name, value in values.items():
        text = _with_value(text, name, value)
    write_atomically(path, text.encode(errors="surrogateescape"))


def _text(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return None
    if len(data) > MAX_BYTES:
        raise ValueError("it is larger than the limit of 1 MB")
    encoding = sniff(data)
    return data.removeprefix(encoding.mark).decode(encoding.name, errors="surrogateescape")


def _parse(text: str) -> tuple[dict[str, object], list[str]]:
    if (values := _toml(text)) is not None:
        return values, []
    values, problems = {}, []
    for number, line in enumerate(text.splitlines(), start=1):  # one bad line spoils no other
        if (value := _toml(line)) is None:
            problems.append(f"line {number} is not of the form name = value")
        values |= value or {}
    return values, problems


def _toml(text: str) -> dict[str, object] | None:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return None


def _with_value(text: str, name: str, value: object) -> str:
    line = _line(name, value)
    text, found = re.subn(rf"(?m)^[ \t]*{name}[ \t]*=[ \t]*(?:{_VALUE})", lambda _: line, text)
    return text if found else f"{text.rstrip()}\n{line}\n"


def _line(name: str, value: object) -> str:
    return f"{name} = {json.dumps(value, ensure_ascii=False)}"  # these values read the same in TOML


def _template() -> str:
    lines = [
        "# fourfall's settings. Delete a line to get its default back.",
        _line("version", VERSION),
    ]
    for name, field in _FIELDS.items():
        about = field.metadata["about"]
        lines.append(_line(name, field.default) + (f"  # {about}" if about else ""))
    return "\n".join(lines) + "\n"
