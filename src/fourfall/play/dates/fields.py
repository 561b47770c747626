"""What a player types on the Dates page. While a text makes no sense, its last good value holds."""

from collections.abc import Callable
from datetime import date

from fourfall.dates import places
from fourfall.dates.errors import DateError
from fourfall.dates.gregorian import in_words
from fourfall.dates.parsing import Reader
from fourfall.dates.phrases import Week
from fourfall.dates.workdays import WorkingWeek
from fourfall.play.dates.holiday_calendar import HolidayCalendar, for_saving, is_file
from fourfall.play.dates.today import in_both_orders, read_typed
from fourfall.play.editor import Editor
from fourfall.play.profile import Profile
from fourfall.storage import date_defaults
from fourfall.storage.date_defaults import NO_FILE_OPTIONS, DateDefaults
from fourfall.storage.settings import LONGEST_LINE


def sentence(error: Exception) -> str:
    """The text is in view, and a screen has no flags to offer."""
    reason = error.reason if isinstance(error, DateError) else str(error)
    return f"{reason[:1].upper()}{reason[1:]}{'' if reason.endswith('?') else '.'}"


class DateField:
    """While its order is all that is in doubt, `choices` holds its date in each order."""

    def __init__(self, name: str, day: date, on_change: Callable[[], None]) -> None:
        self.name, self.editor, self.on_change = name, Editor(), on_change
        self.show(day)

    def show(self, day: date) -> None:
        self.day, self.error = day, ""
        self.choices: dict[str, date] = {}
        self.editor.set(in_words(day, weekday=False))

    def pick(self, day: date) -> None:
        self.show(day)
        self.on_change()

    def tidy(self) -> None:
        if not self.error:
            self.show(self.day)

    def read(self, reader: Reader, week: Week) -> None:
        try:
            self.day = read_typed(self.editor.text, reader, week)
            self.error, self.choices = "", {}
        except ValueError as error:
            self.error, self.choices = sentence(error), in_both_orders(self.editor.text, reader)


class HolidayField:
    """Places and files, with commas between them. The commands use them as a saved default."""

    name = "Holidays"

    def __init__(self, profile: Profile) -> None:
        self._profile, self.editor = profile, Editor(longest=LONGEST_LINE)
        self._week, self.error = WorkingWeek(), ""
        self.suggestions: list[tuple[str, str]] = []
        self.editor.set(", ".join(profile.settings.date_holidays))
        self.apply()
        try:
            date_defaults.read(profile.settings_path)
        except (ValueError, OSError) as error:
            self.error = f"Mend the settings. {error}."

    def week(self) -> WorkingWeek:
        """Working days are never counted without holidays that were asked for."""
        if self.error:
            raise ValueError("mend the holidays to count working days")
        return self._week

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
        saved = DateDefaults.of(self._profile.settings)
        try:
            holidays = {
                name: saved.file_options if name in saved.holidays else NO_FILE_OPTIONS
                for name in map(for_saving, names)
            }
            reader = Reader(years_from=saved.years_from)
            calendar = HolidayCalendar(holidays, saved.weekend, reader, saved.order)
            self._save(saved, tuple(holidays))
        except (ValueError, OSError) as error:
            self.error, self.suggestions = sentence(error), []
        else:
            self._week, self.error, self.suggestions = calendar.week, "", []

    def _save(self, saved: DateDefaults, names: tuple[str, ...]) -> None:
        """The options for reading the saved files go when those files do."""
        is_kept = any(is_file(name) for name in names if name in saved.holidays)
        options = saved.file_options if is_kept else NO_FILE_OPTIONS
        before = saved.as_settings()
        after = saved._replace(holidays=names, file_options=options).as_settings()
        self._profile.change(**{name: new for name, new in after.items() if new != before[name]})
