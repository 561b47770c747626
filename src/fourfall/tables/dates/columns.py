"""A column of dates. All of its cells together settle whether the day or the month is first."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from functools import lru_cache

from fourfall._checks import quoted
from fourfall.dates.cleaning import LONGEST_TEXT
from fourfall.dates.errors import AmbiguousDateError
from fourfall.dates.fields import DAY_FIRST, MONTH_FIRST, SETTLED
from fourfall.dates.parsing import Reader
from fourfall.dates.spellings import QuickReader
from fourfall.tables.reading import readable

ORDER_WORDS = {MONTH_FIRST: "month first", DAY_FIRST: "day first"}
REMEMBERED_CELLS = 16_384  # Real tables repeat their dates, and this is about 45 years of them.
# Only these two numbers say anything about the order, and they have few values.
DAY_AND_MONTH = re.compile(r"(?<![\d:])\d\d?[^\w:]{1,5}\d\d?[^\w:]")
_START = len("25/12/")

Proofs = dict[str, str]
"""For each order, where the first cell is that only it fits."""


class DateColumn:
    def __init__(self, index: int, title: str, reader: Reader) -> None:
        self.index, self.title, self._reader = index, title, reader
        self.proofs: Proofs = {}
        self.needs_order = False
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
        orders = self._reader.orders_that_fit(readable(cell))
        if orders and len(self._seen) < REMEMBERED_CELLS:
            self._seen.add(numbers)
        if len(orders) > 1:
            self.needs_order = True
        elif orders and orders[0] != SETTLED:
            self.proofs.setdefault(orders[0], f"row {number} ({quoted(cell)})")

    def settle(self, elsewhere: Callable[[], Proofs], saved: str) -> str:
        """Its own cells come first, then other dates, and then a saved order. Returns a note."""
        if self._reader.order:
            return ""
        if len(self.proofs) > 1:
            raise AmbiguousDateError(
                f"in {self.title}, {_both(self.proofs)}; mend one, or pass --order"
            )
        proofs = self.proofs or (elsewhere() if self.needs_order else {})
        if len(proofs) != 1 and saved:
            proofs = {saved: "your saved default"}
        order = next(iter(proofs)) if len(proofs) == 1 else None
        self.read = _cell_reader(self._reader.in_order(order))
        return _order_note(self.title, proofs) if self.needs_order else ""


def _cell_reader(reader: Reader) -> Callable[[str], date | None]:
    """It gives None for a blank cell."""
    read = QuickReader(reader).read

    @lru_cache(REMEMBERED_CELLS)
    def read_cell(cell: str) -> date | None:
        return read(cell if cell.isascii() else readable(cell)) if cell.strip(' \t"') else None

    return read_cell


def order_prover(reader: Reader) -> Callable[[str], str | None]:
    """Only a whole date proves anything. A version number such as 1.13.20 does not."""

    @lru_cache(REMEMBERED_CELLS)
    def proved(cell: str) -> str | None:
        orders = reader.orders_that_fit(cell)
        if orders in ([DAY_FIRST], [MONTH_FIRST]):
            with suppress(ValueError):
                reader.read(cell)
                return orders[0]
        return None

    return lambda cell: proved(readable(cell)) if len(cell) <= LONGEST_TEXT else None


def _order_note(title: str, proofs: Proofs) -> str:
    if len(proofs) == 1:
        [(order, proof)] = proofs.items()
        return f"Reading {title} {ORDER_WORDS[order]}, as {proof} shows."
    disagreement = f", and the other dates disagree: {_both(proofs)}" if proofs else ""
    return (
        f"Nothing in {title} shows whether the day or the month is first{disagreement}. "
        "Slashes are read month first and dots day first, unless you pass --order."
    )


def _both(proofs: Proofs) -> str:
    return " but ".join(f"{cell} is {ORDER_WORDS[order]}" for order, cell in proofs.items())
