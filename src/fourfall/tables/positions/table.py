"""A CSV or TSV file with a column of Connect Four positions. A header names its columns."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from fourfall._checks import quoted
from fourfall.connect4 import Rules
from fourfall.tables.layout import Structure
from fourfall.tables.positions import labels
from fourfall.tables.positions.lines import (
    BadEntry,
    Entry,
    Group,
    TableRow,
    line_entry,
    parse_entry,
)
from fourfall.tables.reading import TableFile, open_table, readable
from fourfall.tables.text import STANDARD_INPUT, Line

DELIMITERS = ",\t;|"
USUAL_NAMES = ("board", "position", "moves")
GROUP_ROWS, HEADER_ROWS = 2_000, 10


class _Header(NamedTuple):
    """`texts` are the rows down to the header itself."""

    delimiter: str
    texts: list[str]
    names: list[str]


class PositionTable:
    def __init__(self, file: TableFile, column: str) -> None:
        self._file = file
        self.delimiter, self.top, self.names = _header(file, [column.lower()])
        self.top[0] = "\ufeff" * bool(file.encoding.mark) + self.top[0]  # Excel needs the mark.
        structure = Structure(self.delimiter, 1, self.names, [], len(self.names), not self.names)
        self._column = structure.column(column)

    def groups(self, rules: Rules, zero_based: bool) -> Iterator[Group]:
        rows = islice(enumerate(self._file.rows(self.delimiter), start=1), len(self.top), None)
        entries = (
            self._entry(f"row {number}", text, cells, rules, zero_based)
            for number, (text, _, cells) in rows
            if text.strip()
        )
        while group := list(islice(entries, GROUP_ROWS)):
            yield group

    def _entry(
        self, place: str, text: str, cells: list[str], rules: Rules, zero_based: bool
    ) -> Entry | BadEntry:
        missing = len(self.names) - len(cells)
        named = dict(zip(self.names, map(readable, cells + [""] * missing), strict=False))
        row = TableRow(text + self.delimiter * missing, named)
        if missing < 0:
            return BadEntry(place, "it has more cells than the header; quote a board", row)
        if not (cell := [*cells, *[""] * missing][self._column].strip()):
            return BadEntry(place, "it has no position; the empty board is []", row)
        entry = parse_entry(place, readable(cell), rules, zero_based)
        if isinstance(entry, BadEntry):
            return entry._replace(row=row)
        if entry.position.rules != rules:
            return BadEntry(place, "its board has another size; pass --columns and --rows", row)
        claims = {name.lower(): cell for name, cell in named.items()}
        known = labels.in_record(
            {k: v for k, v in claims.items() if _is_sound(k, v, entry)}, entry.position
        )
        return entry._replace(labels=entry.labels if known == labels.NO_LABELS else known, row=row)


def _is_sound(name: str, cell: str, entry: Entry) -> bool:
    """A column that has a label's name may hold something else."""
    with suppress(ValueError):
        return labels.in_record({name: cell}, entry.position) != labels.NO_LABELS
    return False


def evident_column(name: str, rules: Rules, zero_based: bool) -> str | None:
    """The column of positions, if the file starts with a header. None if it is a plain list."""
    if name == STANDARD_INPUT or not Path(name).is_file():
        return None
    with open_table(name) as file:
        _, texts, names = _header(file, USUAL_NAMES)
    is_position = not isinstance(line_entry(Line(1, texts[-1]), rules, zero_based), BadEntry)
    if is_position or texts[-1].startswith("{"):
        return None
    if len(usual := [name for name in names if name.lower() in USUAL_NAMES]) == 1:
        return usual[0]
    if len(names) > 1 and sum(len(name) > 1 and name.isidentifier() for name in names) > 1:
        shown = ", ".join(map(quoted, names[:10]))
        raise ValueError(f"the file is a table. Name its positions with --column: it has {shown}")
    return None


def _header(file: TableFile, wanted: Sequence[str]) -> _Header:
    """The first row that has a `wanted` name, or else the very first, cut into the most cells."""
    found = []
    for delimiter in DELIMITERS:
        texts: list[str] = []
        with closing(file.rows(delimiter)) as rows, suppress(ValueError):  # It is met again later.
            for text, _, cells in islice(rows, HEADER_ROWS):
                texts, names = [*texts, text], [readable(cell).strip() for cell in cells]
                found.append(_Header(delimiter, texts, names))

    def merit(header: _Header) -> tuple[bool, int, int]:
        return any(n.lower() in wanted for n in header.names), -len(header.texts), len(header.names)

    return max(found, key=merit, default=_Header(DELIMITERS[0], [""], []))
