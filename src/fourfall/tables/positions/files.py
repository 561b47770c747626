"""A file of positions: a plain list, or a table that has them in one column."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from fourfall.connect4 import Rules
from fourfall.tables import ReadOptions
from fourfall.tables.cells import Row, cell_fault, is_blank
from fourfall.tables.layout import TableLayout, data_rows, find_table, listed
from fourfall.tables.positions import labels, npy
from fourfall.tables.positions.lines import (
    BadEntry,
    Group,
    PositionEntry,
    TableRow,
    parse_entry,
    read_lines,
)
from fourfall.tables.reading import WORKBOOK_STARTS, Table, tables_in
from fourfall.tables.text import STANDARD_INPUT, open_bytes

USUAL_NAMES = ("board", "position", "moves")
GROUP_ROWS = 2_000
OTHER_SIZE = "its board has another size; pass --columns and --rows"
ROUNDED = "a spreadsheet has rounded these moves to 15 digits; keep their column as text"
_ROUNDED = re.compile(r"\d[.,]\d+[eE]\+\d+|[1-9]{14}\d0+")
_HEADER = re.compile(rf"(?im)^(?![#{{]).*\b(?:{'|'.join(USUAL_NAMES)})\b".encode())


class PositionFile(NamedTuple):
    """A plain list has no `table`."""

    groups: Iterator[Group]
    table: "PositionTable | None" = None


@contextmanager
def open_positions(
    name: str, column: str | None, options: ReadOptions, rules: Rules, zero_based: bool
) -> Iterator[PositionFile]:
    with open_bytes(name) as stream:
        # A program may send one line and wait for its answer, so a list in a pipe streams.
        head = stream.peek().replace(b"\0", b"")
        if head.startswith(npy.MAGIC):
            if name == STANDARD_INPUT:
                raise ValueError("a .npy file cannot come through a pipe; name it with --file")
            yield PositionFile(npy.read_boards(name, rules))
            return
        is_table = column or options.sheet or head.startswith(WORKBOOK_STARTS)
        if not (
            is_table or _HEADER.search(head) or (name != STANDARD_INPUT and Path(name).is_file())
        ):
            yield PositionFile(read_lines(stream, options.encoding, rules, zero_based))
            return
        with tables_in(stream, name, options) as tables:
            found = PositionTable(tables, column, rules, zero_based)
            if found.column is not None:
                yield PositionFile(found.groups(found.column), found)
                return
            with found.table.path.open("rb") as text:
                yield PositionFile(read_lines(text, found.table.encoding.name, rules, zero_based))


class PositionTable:
    """Its `column` is None if the file turns out to be a plain list."""

    def __init__(
        self, tables: list[Table], column: str | None, rules: Rules, zero_based: bool
    ) -> None:
        self._rules, self._zero_based = rules, zero_based
        wanted = [column] if column else USUAL_NAMES
        self.table, self.layout = find_table(tables, self._is_position, wanted, "the positions")
        self.column = self.layout.column(column) if column else self._evident_column(self.layout)
        self.width = self.layout.width if self.table.title else len(self.layout.names)
        self.width = self.width or self.layout.width

    def groups(self, column: int) -> Iterator[Group]:
        group: Group = []
        for first, rows in data_rows(self.table, self.layout):
            group += [self._entry(f"row {n}", row, column) for n, row in enumerate(rows, first)]
            if len(group) >= GROUP_ROWS:
                yield group
                group = []
        yield group

    def _is_position(self, cell: str) -> bool:
        """A row's number would pass for a short game, and a short name for one in letters."""
        is_long = len(cell) > len("100") and not (cell.isalpha() and len(cell) <= len("badge"))
        return is_long and isinstance(
            parse_entry("", cell, self._rules, self._zero_based), PositionEntry
        )

    def _evident_column(self, layout: TableLayout) -> int | None:
        names = layout.names
        if names and names[0].startswith(("{", "# ")) and not self.table.title:
            return None  # JSON Lines, or a comment
        usual = [index for index, name in enumerate(names) if name.lower() in USUAL_NAMES]
        if len(usual) == 1:
            return usual[0]
        if self.table.title and layout.width == 1:
            return 0
        if self.table.title or sum(len(name) > 1 and name[0].isalpha() for name in names) > 1:
            known = listed(names) if names else f"columns 1 to {layout.width}"
            raise ValueError(
                f"the file is a table. Name its positions with --column: it has {known}"
            )
        return None

    def _entry(self, place: str, written: Row, column: int) -> PositionEntry | BadEntry:
        cells = written[2] + [""] * (self.width - len(written[2]))
        row = TableRow(written, dict(zip(self.layout.names, cells, strict=False)))
        if is_blank(cells):
            return BadEntry(place, "", row)
        if not is_blank(cells[self.width :]):
            return BadEntry(place, "it has more cells than the header; quote a board", row)
        if not (cell := cells[column].strip()):
            return BadEntry(place, "it has no position; the empty board is []", row)
        if fault := cell_fault(cell):
            return BadEntry(place, fault, row)
        entry = parse_entry(place, cell, self._rules, self._zero_based)
        if isinstance(entry, BadEntry):
            return entry._replace(
                row=row, reason=ROUNDED if _ROUNDED.fullmatch(cell) else entry.reason
            )
        if entry.position.rules != self._rules:
            return BadEntry(place, OTHER_SIZE, row)
        claims = {name.lower(): cell for name, cell in row.cells.items()}
        known = labels.in_record(
            {k: v for k, v in claims.items() if _is_sound(k, v, entry)}, entry.position
        )
        return entry._replace(labels=entry.labels if known == labels.NO_LABELS else known, row=row)


def _is_sound(name: str, cell: str, entry: PositionEntry) -> bool:
    """A column that has a label's name may hold something else."""
    with suppress(ValueError):
        return labels.in_record({name: cell}, entry.position) != labels.NO_LABELS
    return False
