"""Work out a table's delimiter, its header and its columns of dates from its first rows."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from fourfall._checks import quoted
from fourfall.dates.parsing import Reader
from fourfall.tables.reading import TableFile, readable

DELIMITERS = (None, "\t", ";", ",", "|")  # the first wins a tie
SAMPLE_ROWS, SAMPLE_COLUMNS, SAMPLE_CHARACTERS = 60, 100, 2_000_000
NAMES_SHOWN, LONGEST_TITLE = 30, 60


class Structure(NamedTuple):
    delimiter: str | None
    first_row: int  # of the data, counted from 0. The header, if there is one, is just above
    names: list[str]  # empty without a header
    date_columns: list[int]
    width: int
    is_empty: bool  # it has no rows of data
    first_rows: Sequence[list[str]] = ()  # of data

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
        if self.is_empty and not self.names:
            raise ValueError(f"the table is empty, so there is no column {quoted(wanted)}")
        shown = [*map(quoted, self.names[:NAMES_SHOWN])]
        if len(self.names) > NAMES_SHOWN:
            shown.append("and more")
        by_number = f"by number 1 to {self.width}"
        known = ", ".join([*shown, f"or {by_number}"]) if shown else by_number
        raise ValueError(f"there is no column {quoted(wanted)}; the columns are {known}")

    def has_column(self, name: str) -> bool:
        return _key(name) in map(_key, self.names)

    def first_cells(self, column: int) -> list[str]:
        return [row[column] for row in self.first_rows if column < len(row) and row[column]]

    def title(self, column: int) -> str:
        named = column < len(self.names) and self.names[column][:LONGEST_TITLE]
        return named or f"column {column + 1}"


class _Sample:
    def __init__(self, table: TableFile, delimiter: str | None, reader: Reader) -> None:
        self.delimiter = delimiter
        self.rows: list[list[str]] = []
        characters = 0
        with suppress(ValueError):  # the right delimiter meets the same fault again later
            for text, _, cells in islice(table.rows(delimiter), SAMPLE_ROWS):
                self.rows.append([readable(cell).strip() for cell in cells])
                if (characters := characters + len(text)) > SAMPLE_CHARACTERS:
                    break
        fits = reader.in_order(None).orders_that_fit
        self.dated = [
            [i for i, c in enumerate(row[:SAMPLE_COLUMNS]) if fits(c)] for row in self.rows
        ]
        widths = Counter(len(row) for row in self.rows if any(row))
        self.width = max(widths, key=lambda width: (widths[width], width), default=1)
        self._even_rows = widths[self.width]

    @property
    def merit(self) -> tuple[int, int, int]:
        """Even rows outrank many dates, since one cell can hold a list of dates."""
        if dated_rows := sum(map(bool, self.dated)):
            return dated_rows, self._even_rows, sum(map(len, self.dated))
        return 0, 0, self.width

    def header(self, wanted: Sequence[str]) -> int | None:
        for index, row in enumerate(self.rows):
            if wanted and {_key(name) for name in wanted} <= {_key(cell) for cell in row}:
                return index
        # A title has fewer cells than the header, even when a date is among them.
        fullest = max((_filled(row) for row in self.rows), default=0)
        above: list[int] = []
        for index, row in enumerate(self.rows):
            if self.dated[index] and (above or 2 * _filled(row) > fullest) and self._is_data(index):
                break
            if not self.dated[index] and _is_wordy(row):
                above.append(index)
        return max(above, key=self._likeness_to_header, default=None)

    def _is_data(self, index: int) -> bool:
        following = self.rows[index + 1 : index + 3]
        return not any(
            _filled(row) > _filled(self.rows[index]) and _is_wordy(row) and not dated
            for row, dated in zip(following, self.dated[index + 1 :], strict=False)
        )

    def _likeness_to_header(self, index: int) -> tuple[int, bool, bool, int]:
        row = self.rows[index]
        stands_apart = index + 1 < len(self.rows) and not any(self.rows[index + 1])
        return _filled(row), not stands_apart, "date" in map(_key, row), -index


def find_structure(table: TableFile, wanted: Sequence[str], reader: Reader) -> Structure:
    """`wanted` are the columns that the user named."""
    delimiters = [table.delimiter] if table.delimiter else DELIMITERS
    sample = max((_Sample(table, each, reader) for each in delimiters), key=lambda s: s.merit)
    header = sample.header([name for name in wanted if not name.isdecimal()])
    first_row, names = (0, []) if header is None else (header + 1, sample.rows[header])
    dated = sorted({column for row in sample.dated[first_row:] for column in row})
    width = max(map(len, [names, *sample.rows[first_row:]]))
    data = islice(table.rows(sample.delimiter), first_row, None)
    is_empty = not any(text.strip(blanks(sample.delimiter)) for text, _, _ in data)
    return Structure(
        sample.delimiter, first_row, names, dated, max(width, 1), is_empty, sample.rows[first_row:]
    )


def blanks(delimiter: str | None) -> str:
    """A row with only these characters is blank."""
    return " \t" + (delimiter or "")


def _key(name: str) -> str:
    return " ".join(name.strip('"').casefold().split())


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _is_wordy(row: list[str]) -> bool:
    """Names have more letters than digits, which tells them from dates gone wrong."""
    cells = [cell for cell in row if cell]
    wordy = [c for c in cells if sum(map(str.isalpha, c)) > sum(map(str.isdigit, c))]
    return 2 * len(wordy) > len(cells)
