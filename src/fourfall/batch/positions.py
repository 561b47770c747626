"""Files of Connect Four positions: one to a line, each perhaps followed by its known score."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fourfall.batch.text import LINE_TOO_LONG, Line, line_groups, open_bytes
from fourfall.connect4 import Position, Rules
from fourfall.connect4.game import diagram

EMPTY_BOARD = "[]"  # a position needs some text to be a field of a line

_COMMENT = re.compile(r"(?:^|\s)#.*")
_SCORE = re.compile(r"[+-]?[0-9]{1,9}")


class Entry(NamedTuple):
    place: str
    position: Position
    known_score: int | None = None
    letters: str = diagram.LETTERS


class BadEntry(NamedTuple):
    place: str
    reason: str


def read_positions(name: str, rules: Rules, zero_based: bool) -> Iterator[list[Entry | BadEntry]]:
    """The entries of a file, in groups as they arrive. Blank lines and comments are left out."""
    with open_bytes(name) as stream:
        for lines in line_groups(stream):
            entries = (_entry(line, rules, zero_based) for line in lines)
            yield [entry for entry in entries if entry]


def parse_entry(
    place: str, text: str, rules: Rules, zero_based: bool, known_score: int | None = None
) -> Entry | BadEntry:
    try:
        position = Position.parse(text, rules, zero_based=zero_based)
    except ValueError as error:
        return BadEntry(place, str(error))
    letters = diagram.letters_in(text) if position.moves is None else diagram.LETTERS
    return Entry(place, position, known_score, letters)


def written(position: Position) -> str:
    return str(position) or EMPTY_BOARD


def _entry(line: Line, rules: Rules, zero_based: bool) -> Entry | BadEntry | None:
    place = f"line {line.number}"
    if line.text is None:
        return BadEntry(place, LINE_TOO_LONG)
    text = _COMMENT.sub("", line.text).replace("\ufeff", "")
    fields = text.split()
    if len(fields) == 2 and _SCORE.fullmatch(fields[1]) and not fields[0].endswith(","):
        return parse_entry(place, fields[0], rules, zero_based, int(fields[1]))
    return parse_entry(place, text, rules, zero_based) if fields else None
