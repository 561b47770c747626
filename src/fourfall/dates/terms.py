"""Terms of payment or delivery, such as "Net 30 EOM", and the day on which they fall due."""

import re
from datetime import date
from typing import NamedTuple

from fourfall._checks import quoted
from fourfall.dates.amounts import Amount
from fourfall.dates.cleaning import normalised
from fourfall.dates.formats import NUMBER
from fourfall.dates.gregorian import month_length
from fourfall.dates.phrases import Week

_AT_ONCE = re.compile(
    r"cod|c\.o\.d\.?|cash(?: on delivery)?|(?:due |payable )?(?:(?:up)?on receipt|immediate(?:ly)?)"
)
_MONTH_END = r"(?:eom|end of (?:the )?month)"
_DISCOUNT = r"(?:\d+(?:\.\d+)?(?:%? ?/ ?|% )\d+,? ?)"  # as in 2/10, which moves no due date
_DAYS = r"(?: ?d| days?)?"
_NET = re.compile(
    rf"(?:{_DISCOUNT}*(?:net|n/?) ?|(?=.*{_MONTH_END}))(?P<days>\d{{1,4}}){_DAYS}"
    rf"(?P<month_end>,? (?:from |after )?{_MONTH_END})?"
    rf"|(?:net )?(?P<month_end_first>{_MONTH_END})(?: ?\+ ?(?P<days_after>\d{{1,4}}){_DAYS})?"
)
_WHOLE_NUMBER = re.compile(r"(-?\d+)(?:[.,]00?)?")  # Many programs write 30 as 30.0.


class Terms(NamedTuple):
    amount: Amount
    is_from_month_end: bool = False

    @classmethod
    def parse(cls, text: str) -> "Terms":
        """Any amount will do too."""
        if _AT_ONCE.fullmatch(words := normalised(text)):
            return cls(Amount())
        if net := _NET.fullmatch(words):
            days = int(net["days"] or net["days_after"] or 0)
            return cls(Amount(days=days), bool(net["month_end"] or net["month_end_first"]))
        return cls(Amount.parse(text))

    @classmethod
    def of_cell(cls, cell: str, unit: str) -> "Terms":
        """A bare number has the `unit`. A dash between amounts makes a range, and is no minus."""
        if NUMBER.fullmatch(words := normalised(cell)):
            if not unit or not (whole := _WHOLE_NUMBER.fullmatch(words)):
                raise ValueError(f"{quoted(cell)} is not a whole number with a unit")
            return cls(Amount.parse(f"{whole[1]} {unit}"))
        if re.search(r"\d.*-.*\d", words):
            raise ValueError(f"{quoted(cell)} is a range, and not one amount")
        try:
            return cls.parse(cell)
        except ValueError:
            raise ValueError(
                f"{quoted(cell)} is neither an amount such as 2 weeks, nor terms such as Net 30 EOM"
            ) from None

    def due(self, start: date, week: Week, roll: str | None) -> date:
        if self.is_from_month_end:
            start = start.replace(day=month_length(start.month, start.year))
        return self.amount.added_to(start, week, roll)

    def __str__(self) -> str:
        if not self.is_from_month_end:
            return str(self.amount)
        return f"end of month {self.amount}" if any(self.amount) else "end of month"
