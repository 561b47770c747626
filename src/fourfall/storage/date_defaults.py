"""The saved defaults of the date commands, which cannot wait for all the settings to be loaded."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from fourfall.storage.settings import Settings

_READ_BYTES = 1 << 20
# A line that gives a value to a name which is about dates, even if that name is misspelt.
_ABOUT_DATES = re.compile(
    r"^(?=[^#=\n]*(?:(?<![a-z])(?:dat[ae]|order)|holi?day|weekend|years?.?from))"
    r"""(?![^#=\n]*=[ \t]*(?:""|''|\[[ \t]*\]|0)[ \t\r]*(?:#|$))""",
    re.IGNORECASE | re.MULTILINE,
)

FileOptions = tuple[str | None, str | None, str | None]
"""The sheet, the delimiter and the encoding of a holiday file."""
NO_FILE_OPTIONS = (None, None, None)


class DateDefaults(NamedTuple):
    order: str = ""
    years_from: int | None = None
    holidays: tuple[str, ...] = ()
    weekend: str = ""
    file_options: FileOptions = NO_FILE_OPTIONS

    @classmethod
    def of(cls, saved: "Settings") -> "DateDefaults":
        file_options = (
            saved.date_holidays_sheet or None,
            saved.date_holidays_delimiter or None,
            saved.date_holidays_encoding or None,
        )
        years_from = saved.date_years_from or None
        return cls(
            saved.date_order, years_from, saved.date_holidays, saved.date_weekend, file_options
        )

    def as_settings(self) -> dict[str, object]:
        sheet, delimiter, encoding = (option or "" for option in self.file_options)
        return {
            "date_order": self.order,
            "date_years_from": self.years_from or 0,
            "date_holidays": self.holidays,
            "date_holidays_sheet": sheet,
            "date_holidays_delimiter": delimiter,
            "date_holidays_encoding": encoding,
            "date_weekend": self.weekend,
        }


def read(path: Path) -> DateDefaults:
    """A line about dates that cannot be read is refused, since ignoring it could change answers.

    Most people have no such line, which a glance at the file shows.
    """
    if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises in a closed folder.
        return DateDefaults()
    with path.open("rb") as file:
        glance = file.read(_READ_BYTES).replace(b"\0", b"")  # UTF-16 has those zeros.
    if not _ABOUT_DATES.search(glance.decode("ascii", errors="ignore")):
        return DateDefaults()
    from fourfall.storage import settings_file

    return DateDefaults.of(settings_file.read_strictly(path, _ABOUT_DATES.match))
