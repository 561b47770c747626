"""What a player types on the Dates page. While a text makes no sense, its last good value holds."""

from collections.abc import Callable
from datetime import date

from fourfall.dates import places
from fourfall.dates.amounts import Amount
from fourfall.dates.errors import DateError
from fourfall.dates.gregorian import in_words
from fourfall.dates.parsing import ORDERS, Reader
from fourfall.dates.workdays import WorkingWeek
from fourfall.play.dates.office import HolidayCalendar, for_saving
from fourfall.play.dates.today import read_typed
from fourfall.play.editor import Editor
from fourfall.play.profile import Profile
from fourfall.storage.settings import LONGEST_LINE


def sentence(error: Exception) -> str:
    """The text is in view, and a screen has no flags to offer."""
    reason = error.reason if isinstance(error, DateError) else str(error)
    return f"{reason[:1].upper()}{reason[1:]}{'' if reason.endswith('?') else '.'}"


class DateField:
    def __init__(self, name: str, day: date, read: Callable[[str], date]) -> None:
        self.name, self.editor, self._read = name, Editor(), read
        self.pick(day)

    def pick(self, day: date) -> None:
        self.day, self.error = day, ""
        self.editor.set(in_words(day, weekday=False))

    def step(self, amount: str) -> None:
        self.pick(Amount.parse(amount).added_to(self.day))

    def tidy(self) -> None:
        if not self.error:
            self.pick(self.day)

    def read(self) -> None:
        try:
            self.day, self.error = self._read(self.editor.text), ""
        except ValueError as error:
            self.error = sentence(error)


class HolidayField:
    """Places and files, with commas between them. The commands use them as a saved default."""

    name = "Holidays"

    def __init__(self, profile: Profile) -> None:
        self._profile, self.editor = profile, Editor(longest=LONGEST_LINE)
        order = profile.settings.date_order
        self._reader = Reader(order if order in ORDERS else None)
        self.office, self.error = HolidayCalendar((), "", self._reader), ""
        self.suggestions: list[tuple[str, str]] = []
        self.editor.set(", ".join(profile.settings.date_holidays))
        self.apply()

    @property
    def week(self) -> WorkingWeek:
        return self.office.week

    def read_date(self, text: str) -> date:
        return read_typed(text, self._reader, lambda: self.week)

    def suggest(self) -> None:
        typed = self.editor.text.rpartition(",")[2].strip()
        self.suggestions, self.error = places.suggestions(typed) if typed else [], ""
        if not self.editor.text.strip():
            self.apply()

    def choose(self, code: str) -> None:
        before, comma, _ = self.editor.text.rpartition(",")
        self.editor.set(f"{before}{comma} {code}".strip())
        self.apply()

    def apply(self) -> None:
        names = [name.strip() for name in self.editor.text.split(",") if name.strip()]
        try:
            office = HolidayCalendar(
                names, self._profile.settings.date_weekend, Reader(), self._reader.order or ""
            )
            self._profile.change(date_holidays=tuple(map(for_saving, names)))
        except (ValueError, OSError) as error:
            self.error, self.suggestions = sentence(error), []
        else:
            self.office, self.error, self.suggestions = office, "", []
