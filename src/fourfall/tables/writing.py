"""A table with its new columns, as text. Every old row comes out exactly as it went in."""

import re
from collections.abc import Iterator

from fourfall.tables.dates.table import Block, DateTable, Value
from fourfall.tables.layout import blanks
from fourfall.tables.reading import encoded_like

_NEEDS_QUOTES = re.compile(r'[,;|\t"\r\n]')


def pieces(table: DateTable, blocks: Iterator[Block], delimiter: str) -> Iterator[str]:
    above, titles = table.top()
    for text, end, _ in above[:-1]:
        yield text + end
    for text, end, cells in above[-1:]:
        new = "".join(delimiter + _as_cell(column[-1]) for column in titles)
        yield text + delimiter * (table.width - len(cells)) + encoded_like(text, new) + end
    width, blank = table.width, blanks(table.structure.delimiter)
    for rows, columns in blocks:
        added = map(delimiter.join, zip(*map(_as_cells, columns), strict=True))
        yield "".join(
            [
                f"{text}{delimiter * (1 + width - len(cells))}{new}{end}"
                if text.strip(blank)
                else text + end
                for (text, end, cells), new in zip(rows, added, strict=True)
            ]
        )


def _as_cells(values: list[Value]) -> list[str]:
    cells = ["" if value is None else str(value) for value in values]
    return list(map(_as_cell, cells)) if _NEEDS_QUOTES.search("".join(cells)) else cells


def _as_cell(value: Value) -> str:
    text = str(value)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
