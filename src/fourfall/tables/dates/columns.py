"""A column of dates. All of its cells together settle whether the day or the month is first."""

import re
from collections.abc import Callable, Iterable
from datetime import date
from functools import lru_cache

from fourfall._support.checks import quoted
from fourfall.dates.errors import AmbiguousDateError, InvalidDateError
from fourfall.dates.fields import DAY_FIRST, MONTH_FIRST, SETTLED
from fourfall.dates.parsing import USUAL_ORDERS, DateReader
from fourfall.dates.spellings import QuickReader
from fourfall.tables.cells import cell_fault

ORDER_WORDS = {MONTH_FIRST: "month first", DAY_FIRST: "day first"}
REMEMBERED_CELLS = 16_384  # Real tables repeat their dates, and this is about 45 years of them.
# Only these two numbers say anything about the order, and they have few values.
DAY_AND_MONTH = re.compile(r"(?<![\d:])\d\d?[^\w:]{1,5}\d\d?[^\w:]")
ZERO_DATE = date(1899, 12, 30)
_START = len("25/12/")

Proofs = dict[str, str]
"""For each order, where the first date is that only it fits."""


class DateColumn:
    def __init__(self, index: int, title: str, reader: DateReader) -> None:
        self.index, self.title, self._reader = index, title, reader
        self.proofs: Proofs = {}
        self._unsettled: dict[str, tuple[int, str]] = {}  # the first such cell, by its separator
        self._seen: set[str] = set()
        self.read = _cell_reader(reader)

    def observe(self, cells: Iterable[tuple[int, str]]) -> None:
        """Each cell comes with its row's number."""
        seen, search = self._seen, DAY_AND_MONTH.search
        for number, cell in cells:
            if cell[:_START] in seen or cell[:4].isdigit():  # A year first says nothing.
                continue
            if (numbers := search(cell)) and numbers[0] not in seen:
                self._weigh(number, cell, numbers[0])

    def _weigh(self, number: int, cell: str, numbers: str) -> None:
        orders = self._reader.orders_that_fit(cell)
        if orders and len(self._seen) < REMEMBERED_CELLS:
            self._seen.add(numbers)
        if len(orders) > 1:
            fields, _ = self._reader.fields_of(cell)
            self._unsettled.setdefault(fields.separator, (number, cell))
        elif orders and orders[0] != SETTLED:
            self.proofs.setdefault(orders[0], f"row {number} ({quoted(cell)})")

    def settle(self, elsewhere: Callable[[], Proofs], saved: str) -> str:
        """Its own cells come first, then other dates, and then a saved order.

        It says in a sentence what settled the order, if any cell depends on that.
        """
        if self._reader.order:
            return ""
        if len(self.proofs) > 1:
            raise AmbiguousDateError(f"in {self.title}, {both(self.proofs)}; mend one of them")
        proofs = self.proofs or (elsewhere() if self._unsettled else {})
        if not proofs and saved:
            proofs = {saved: "your saved default"}
        if len(proofs) != 1:
            self._refuse_unsettled(proofs)
            return ""
        [(order, proof)] = proofs.items()
        self.read = _cell_reader(self._reader.in_order(order))
        settled = f"Reading {self.title} {ORDER_WORDS[order]}, as {proof} shows."
        return settled if self._unsettled else ""

    def _refuse_unsettled(self, proofs: Proofs) -> None:
        for separator, (number, cell) in self._unsettled.items():
            if proofs or separator not in USUAL_ORDERS:
                others = f", and the other dates disagree: {both(proofs)}" if proofs else ""
                raise AmbiguousDateError(
                    f"nothing in {self.title} shows whether the day or the month is first in row "
                    f"{number} ({quoted(cell)}){others}; pass --order dmy or --order mdy"
                )


def _cell_reader(reader: DateReader) -> Callable[[str], date | None]:
    """It gives None for a blank cell."""
    read = QuickReader(reader).read

    @lru_cache(REMEMBERED_CELLS)
    def read_cell(cell: str) -> date | None:
        try:
            day = read(cell) if cell.strip() else None
        except InvalidDateError:
            if fault := cell_fault(cell):
                raise InvalidDateError(fault) from None
            raise
        if day == ZERO_DATE:
            raise InvalidDateError(f"{quoted(cell)} is how a spreadsheet shows an empty date")
        return day

    return read_cell


def both(proofs: Proofs) -> str:
    return " but ".join(f"{cell} is {ORDER_WORDS[order]}" for order, cell in proofs.items())
