"""Work out a table's delimiter, its header and its columns from its first rows."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import cache
from typing import NamedTuple

from fourfall._support.checks import printable, quoted
from fourfall.dates.fields import YEAR_DIGITS
from fourfall.tables.cells import Row, cell_fault, is_blank
from fourfall.tables.reading import Table

SAMPLE_ROWS, SAMPLE_COLUMNS, SAMPLE_CHARACTERS = 100, 200, 2_000_000
MOST_BLANK_ROWS, LONGEST_VALUE = 10_000, 4_000
NAMES_SHOWN, LONGEST_TITLE = 30, 60
ROWS_BELOW_A_TITLE = 12  # A bank's statement has about so many before its header.

IsValue = Callable[[str], bool]
"""Whether a cell holds what the job is about, such as a date or a position."""


class TableLayout(NamedTuple):
    delimiter: str | None
    first_row: int  # of the data, counted from 0. The header, if there is one, is just above
    names: list[str]  # empty without a header
    value_columns: Sequence[int] = ()
    sample: Sequence[list[str]] = ()  # the first rows of data that are not blank

    @property
    def width(self) -> int:
        return max(1, len(self.names), *map(len, self.sample))

    def column(self, wanted: str) -> int:
        """By its name, in any letter case, or by its number."""
        found = [index for index, name in enumerate(self.names) if _key(name) == _key(wanted)]
        if len(found) > 1:
            numbers = " and ".join(str(index + 1) for index in found)
            raise ValueError(f"columns {numbers} are both named {quoted(wanted)}; give the number")
        if found:
            return found[0]
        if wanted.isdecimal() and 1 <= int(wanted) <= self.width:
            return int(wanted) - 1
        if not (self.sample or self.names):
            raise ValueError(f"the table is empty, so there is no column {quoted(wanted)}")
        by_number = f"by number 1 to {self.width}"
        known = f"{listed(self.names)}, or {by_number}" if self.names else by_number
        raise ValueError(f"there is no column {quoted(wanted)}; the columns are {known}")

    def has_column(self, name: str) -> bool:
        return _key(name) in map(_key, self.names)

    def first_cells(self, column: int) -> list[str]:
        return [row[column] for row in self.sample if column < len(row) and row[column]]

    def title(self, column: int) -> str:
        named = column < len(self.names) and printable(self.names[column])[:LONGEST_TITLE]
        return named or f"column {column + 1}"


def data_rows(table: Table, layout: TableLayout) -> Iterator[tuple[int, list[Row]]]:
    """The rows below the header, in groups. Each comes with the number of its first row."""
    number = 1
    for rows in table.row_groups(layout.delimiter):
        skipped = max(layout.first_row + 1 - number, 0)
        if len(rows) > skipped:
            yield number + skipped, rows[skipped:]
        number += len(rows)


def find_layout(table: Table, is_value: IsValue, wanted: Sequence[str] = ()) -> TableLayout:
    """`wanted` are names that the header may have, such as those that the user gave."""
    remembered = cache(is_value)

    def is_short_value(cell: str) -> bool:
        return 0 < len(cell) <= LONGEST_VALUE and remembered(cell)

    splits = (_Split(table, each, is_short_value, wanted) for each in table.delimiters)
    return max(splits, key=_Split.merit).layout


def find_table(
    tables: Sequence[Table], is_value: IsValue, wanted: Sequence[str], what: str
) -> tuple[Table, TableLayout]:
    """Of a workbook's sheets, the only one that has the `wanted` columns, or else any values."""

    def merit(layout: TableLayout) -> tuple[int, bool, bool]:
        named = sum(map(layout.has_column, wanted))
        return named, bool(named or layout.value_columns), bool(layout.sample)

    found = [(table, find_layout(table, is_value, wanted)) for table in tables]
    best = max(merit(layout) for _, layout in found)
    found = [(table, layout) for table, layout in found if merit(layout) == best]
    if len(found) > 1 and any(best):
        titles = listed([table.title for table, _ in found])
        raise ValueError(f"{what} could be on the sheets {titles}; name one with --sheet")
    return found[0]


def listed(names: Sequence[str]) -> str:
    more = ["and more"] if len(names) > NAMES_SHOWN else []
    return ", ".join([*map(quoted, names[:NAMES_SHOWN]), *more])


class _Split:
    """The first rows of a table, as one delimiter cuts them."""

    def __init__(
        self, table: Table, delimiter: str | None, is_value: IsValue, wanted: Sequence[str]
    ) -> None:
        rows = dict(_first_rows(table, delimiter))
        self._rows = [[cell.strip() for cell in cells] for _, _, cells in rows.values()]
        self._wanted = set(map(_key, wanted))
        self._values = [
            {index for index, cell in enumerate(row[:SAMPLE_COLUMNS]) if is_value(cell)}
            for row in self._rows
        ]
        # A delimiter can cut a value, such as "May 3, 2027", into what looks like names.
        self._is_cut_value = [is_value(text) for text, _, _ in rows.values()]
        header = self._header()
        top = 0 if header is None else header + 1
        self.layout = TableLayout(
            delimiter,
            0 if header is None else list(rows)[header] + 1,
            [] if header is None else self._rows[header],
            sorted(set().union(*self._values[top:])),
            self._rows[top:],
        )

    def merit(self) -> tuple[bool, int, bool, bool, int, int, int]:
        """Above all, the header and the rows must have the same cells."""
        layout = self.layout
        names, widths = layout.names, Counter(map(len, layout.sample or [layout.names]))
        width, even_rows = widths.most_common(1)[0]
        if layout.delimiter and max(len(names), *widths) <= 1:  # It cuts nothing.
            return False, -1, False, False, 0, 0, 0
        has_values = bool(layout.value_columns)
        fits = width == len(names) or (has_values and min(width, len(names)) > 1)
        return (
            fits and width > 1,
            self._wanted_in(names),
            has_values,
            fits,
            sum(map(bool, self._values)),
            even_rows + (width == len(names)),
            width,
        )

    def _wanted_in(self, row: list[str]) -> int:
        return len(self._wanted.intersection(map(_key, row))) if self._wanted else 0

    def _header(self) -> int | None:
        first_data = next(filter(self._starts_data, range(len(self._rows))), len(self._rows))
        values = set().union(*self._values[first_data:])
        above = [
            index
            for index, row in enumerate(self._rows[:first_data])
            if self._wanted_in(row) or (self._is_names(index) and not _has_slip(row, values))
        ]
        named = [index for index, row in enumerate(self._rows) if self._wanted_in(row)]
        return max({*above, *named[:1]}, key=self._likeness_to_header, default=None)

    def _is_names(self, index: int) -> bool:
        row = self._rows[index]
        names = sum(map(_is_name, row))
        if self._values[index] or self._is_cut_value[index]:
            return False
        return 2 * names > _filled(row) or (names > 0 and _has_only_years_beside_names(row))

    def _starts_data(self, index: int) -> bool:
        """A title can hold a value too, but then a fuller row of names follows it."""
        if not self._values[index]:
            return False
        below = range(index + 1, min(index + 1 + ROWS_BELOW_A_TITLE, len(self._rows)))
        fullest_above = max(map(_filled, self._rows[: index + 1]))
        is_labelled = self._rows[index][0].endswith(":")  # as in "Report date:"
        return not any(
            self._is_names(later)
            and sum(map(_is_name, self._rows[later])) + is_labelled > fullest_above
            for later in below
            if any(self._values[later:])  # Otherwise it is a footer.
        )

    def _likeness_to_header(self, index: int) -> tuple[int, int, int, int]:
        row = self._rows[index]
        return self._wanted_in(row), sum(map(_is_name, row)), _filled(row), self._nearness(index)

    def _nearness(self, index: int) -> int:
        """A line above a list is its title. In a table, a later row is data that lacks a value."""
        return index if _filled(self._rows[index]) == 1 else -index


def _first_rows(table: Table, delimiter: str | None) -> Iterator[tuple[int, Row]]:
    """Those that are not blank, with their places. A fault is met again when the table is read."""
    count = characters = 0
    with suppress(ValueError), closing(table.rows(delimiter)) as rows:
        for place, row in zip(range(MOST_BLANK_ROWS), rows, strict=False):
            if not is_blank(row[2]):
                yield place, row
                count, characters = count + 1, characters + len(row[0])
            if count >= SAMPLE_ROWS or characters > SAMPLE_CHARACTERS:
                return


def _key(name: str) -> str:
    return " ".join(name.strip('"').casefold().split())


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _is_name(cell: str) -> bool:
    """Names have more letters than digits, which tells them from values gone wrong."""
    letters, digits = (sum(map(kind, cell[:LONGEST_TITLE])) for kind in (str.isalpha, str.isdigit))
    return letters > 0 and (letters >= digits or digits <= YEAR_DIGITS) and not cell_fault(cell)


def _has_only_years_beside_names(row: list[str]) -> bool:
    return all(
        _is_name(cell) or (cell.isdigit() and len(cell) == YEAR_DIGITS) for cell in row if cell
    )


def _has_slip(row: list[str], columns: set[int]) -> bool:
    """Whether a row is data with a bad value, which must be reported and not taken for a name."""
    return any(cell and not _is_name(cell) for n, cell in enumerate(row) if n in columns)
