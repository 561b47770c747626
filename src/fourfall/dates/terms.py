"""Terms of payment or delivery, such as "Net 30 EOM", and the day on which they fall due."""

import re
from datetime import date
from typing import NamedTuple

from fourfall._support.checks import quoted
from fourfall.dates.amounts import Amount
from fourfall.dates.cleaning import normalised
from fourfall.dates.formats import NUMBER
from fourfall.dates.gregorian import month_length
from fourfall.dates.phrases import Week

_AT_ONCE = re.compile(
    r"cod|c\.o\.d\.?|cash(?: on delivery)?|prepaid"
    r"|(?:due |payable )?(?:(?:up)?on receipt|immediate(?:ly)?)"
)
_MONTH_END = re.compile(r",? ?(?:from |after )?\b(?:eom|end of (?:the )?month)\b(?: ?\+)?")
# An early payment's discount, as in 2/10, moves no due date.
_NET = re.compile(r"^(?:\d+(?:\.\d+)?(?:%? ?/ ?|% )\d+,? ?)*(?:net(?: ?- ?)?|n/?(?=\d))| net$")
_WHOLE_NUMBER = re.compile(r"(-?\d+)(?:[.,]00?)?")  # Many programs write 30 as 30.0.


class Terms(NamedTuple):
    amount: Amount
    is_from_month_end: bool = False

    @classmethod
    def parse(cls, text: str) -> "Terms":
        """Any amount will do too."""
        if _AT_ONCE.fullmatch(words := normalised(text)):
            return cls(Amount())
        rest, month_ends = _MONTH_END.subn("", words)
        rest = _NET.sub("", rest).strip()
        if rest == words:
            return cls(Amount.parse(text))
        is_days = rest.isdecimal() or (month_ends and not rest)
        return cls(Amount.parse(f"{rest or 0}d" if is_days else rest), bool(month_ends))

    @classmethod
    def of_cell(cls, cell: str, unit: str) -> "Terms":
        """A bare number has the `unit`. A dash between amounts makes a range, and is no minus."""
        if NUMBER.fullmatch(words := normalised(cell)):
            if not unit or not (whole := _WHOLE_NUMBER.fullmatch(words)):
                raise ValueError(f"{quoted(cell)} is not a whole number with a unit")
            return cls(Amount.parse(f"{whole[1]} {unit}"))
        units = re.findall(r"\d ?([a-z]+)", words)
        if re.search(r"\d.*-.*\d", _NET.sub("", words)) or len(set(units)) < len(units):
            raise ValueError(f"{quoted(cell)} is a range, and not one amount")
        try:
            return cls.parse(cell)
        except ValueError:
            raise ValueError(
                f"{quoted(cell)} is neither an amount such as 2 weeks, nor terms such as Net 30 EOM"
            ) from None

    def base(self, start: date) -> date:
        """The day that the amount counts from."""
        last_day = month_length(start.month, start.year) if self.is_from_month_end else 0
        return start.replace(day=last_day) if last_day else start

    def due(self, start: date, week: Week, roll: str | None) -> date:
        return self.amount.added_to(self.base(start), week, roll)

    def __str__(self) -> str:
        if not self.is_from_month_end:
            return str(self.amount)
        return f"at month end {self.amount}" if any(self.amount) else "at month end"
