"""The rows and cells that the reader gives and the writer takes."""

import re
from datetime import date
from typing import NamedTuple

Row = tuple[str, str, list[str]]
"""A row's text as it was written, its line end, and its cells."""

Value = date | int | float | str | None
"""What a new cell holds. None is an empty cell."""

NO_RESULT = "#NO RESULT!"  # It stands for a formula whose result the workbook does not hold.
# Such as #N/A, #REF!, #NAME? and ########, in any language, and LibreOffice's Err:502.
_ERROR = re.compile(r"#(?:N/?[AVDB]|[^\W\da-z][^\Wa-z]*(?:[/ ][^\Wa-z]+)?[!?]|##+)|Err:5\d\d")


class RowBlock(NamedTuple):
    """Some rows, and for each new column their values."""

    rows: list[Row]
    columns: list[list[Value]]


def cell_fault(cell: str) -> str | None:
    """Why a cell holds nothing that can be used, if a spreadsheet left it so."""
    if (cell := cell.strip()) == NO_RESULT:
        return "its formula has no stored result; open the workbook in a spreadsheet and save it"
    is_error = _ERROR.fullmatch(cell.replace("¡", "").replace("¿", ""))
    return f"it holds the spreadsheet error {cell[:20]}" if is_error else None


def is_blank(cells: list[str]) -> bool:
    return not "".join(cells).strip()
