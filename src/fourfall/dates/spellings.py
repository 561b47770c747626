"""Read many dates quickly, by learning where each spelling keeps its year, month and day.

Texts that differ only in their digits have one spelling. The full reader is shown two samples of a
new spelling. Whatever then fails to be a real date goes to the full reader too, which says why.
"""

import re
from datetime import date
from typing import NamedTuple

from fourfall.dates.cleaning import LONGEST_TEXT
from fourfall.dates.fields import SETTLED, YEAR_DIGITS
from fourfall.dates.parsing import USUAL_ORDERS, DateReader

MOST_SPELLINGS = 2_000
_SAMPLE_STARTS = (1, 5)  # The numbers in a sample count up from these.
_TO_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_NUMBERS = re.compile(rb"^0000(?=0000$)|(?<=^0000)00(?=00$)|0+")
# Only times that are certainly sound. Any other is left in the text, which then has no layout.
_TIME = re.compile(
    r"(?:(?<=\d)T|,? )(?:(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?"
    r"(?:Z| UTC| GMT| ?[+-][01]\d:?[0-5]\d)?|(?:0?[1-9]|1[0-2]):[0-5]\d(?::[0-5]\d)? ?[AaPp][Mm])",
    re.ASCII,
)
_LONGEST_HOUR, _ISO_LENGTH = len(", 23"), len("2004-11-01")


class DigitPlaces(NamedTuple):
    """The `month` is a number if the spelling has its name."""

    year: slice
    month: slice | int
    day: slice
    weekday: int | None


class QuickReader:
    """It gives exactly what its `DateReader` would."""

    def __init__(self, reader: DateReader) -> None:
        self._reader, self._is_plain = reader, not reader.input_format
        self._layouts: dict[bytes, DigitPlaces | None] = {}

    def read(self, text: str) -> date:
        body = text
        if ":" in text and (colon := text.find(":")) > _LONGEST_HOUR:
            time = _TIME.search(text, colon - _LONGEST_HOUR)
            body = text[: time.start()] if time and time.end() == len(text) else text
        try:
            if len(body) == _ISO_LENGTH and body[4] == body[7] == "-" and self._is_plain:
                return date.fromisoformat(body)
            data = body.encode()
            spelling = data.translate(_TO_ZEROS)
            if layout := self._layouts.get(spelling) or self._learn(spelling):
                years, months, days, weekday = layout
                year = int(digits := data[years])
                day = date(
                    year if len(digits) == YEAR_DIGITS else self._reader.year_of(digits.decode()),
                    months if isinstance(months, int) else int(data[months]),
                    int(data[days]),
                )
                if weekday is None or weekday == day.weekday():
                    return day
        except ValueError:
            pass
        return self._reader.read(text)

    def _learn(self, spelling: bytes) -> DigitPlaces | None:
        is_new = spelling not in self._layouts and len(self._layouts) < MOST_SPELLINGS
        if not is_new or len(spelling) > LONGEST_TEXT // 2 or not self._is_plain:
            return None
        self._layouts[spelling] = None
        numbers = [slice(*number.span()) for number in _NUMBERS.finditer(spelling)]
        if len(numbers) in (2, 3):
            one, other = (self._layout(spelling, numbers, start) for start in _SAMPLE_STARTS)
            self._layouts[spelling] = one if one == other else None
        return self._layouts[spelling]

    def _layout(self, spelling: bytes, numbers: list[slice], start: int) -> DigitPlaces | None:
        places, sample = dict(enumerate(numbers, start)), bytearray(spelling)
        for value, place in places.items():
            sample[place.stop - 1] = ord(str(value))
        fields, cleaned = self._reader.fields_of(sample.decode())
        order = self._reader.order or USUAL_ORDERS.get(fields.separator, SETTLED)
        month, day = fields.orders.get(SETTLED) or fields.orders.get(order, (0, 0))
        year_place, day_place = (places.pop(int(n or 0), None) for n in (fields.year, day))
        if not (year_place and day_place) or (places and month not in places):
            return None
        return DigitPlaces(year_place, places.get(month, month), day_place, cleaned.weekday)
