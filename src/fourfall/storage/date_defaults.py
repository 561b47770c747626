"""The saved defaults of the date commands, which cannot wait for all the settings to be loaded."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_READ_BYTES = 1 << 20
_SET = re.compile(rb"""date_(?:order|holidays|weekend)["']?\s*=(?!\s*(?:""|''|\[\s*\]))""")


class DateDefaults(NamedTuple):
    order: str = ""
    holidays: tuple[str, ...] = ()
    weekend: str = ""
    problems: tuple[str, ...] = ()


def read(path: Path) -> DateDefaults:
    """Most people have none, which a glance at the file shows."""
    with suppress(OSError), path.open("rb") as file:
        if _SET.search(file.read(_READ_BYTES).replace(b"\0", b"")):  # UTF-16 has those zeros.
            from fourfall.storage import settings_file

            saved, problems = settings_file.read(path)
            ours = tuple(problem for problem in problems if "date_" in problem)
            return DateDefaults(saved.date_order, saved.date_holidays, saved.date_weekend, ours)
    return DateDefaults()
