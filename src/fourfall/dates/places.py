"""The days off of a country or a region, as the `holidays` package gives them."""

import re
import warnings
from collections.abc import Iterable, Mapping
from datetime import MAXYEAR, MINYEAR, date
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from fourfall._checks import quoted
from fourfall.dates.cleaning import LONGEST_TEXT, normalised
from fourfall.dates.gregorian import days_of_year

if TYPE_CHECKING:
    from holidays import HolidayBase

REGIONS_SHOWN, MOST_SUGGESTIONS, LONGEST_CODE = 4, 3, 3
# Some festivals are looked up in tables that span fewer years than the package claims to cover.
# Outside these years it leaves them out.
_HINDU_TABLES = (2001, 2035)
_COMPLETE_YEARS = dict.fromkeys(("BT", "FJ", "GY", "IN", "MU", "SR"), _HINDU_TABLES) | {
    "NP": (2001, 2032),
    "NZ": (MINYEAR, 2052),
}


class Place:
    """A country, such as "US", or a region, such as "DE-BY" or "DE-Bayern", in any letter case."""

    def __init__(self, name: str) -> None:
        if not isinstance(name, str):
            raise ValueError(_unknown(name, []))
        country, _, region = normalised(_code_of(name)).partition("-")
        try:
            whole = _calendar(country.upper(), None, None)
            self._country = getattr(whole, "country", None) or country.upper()  # UK becomes GB
            self._region = _region_named(whole, region) if region else None
            calendar = _calendar(self._country, self._region, None)
        except (NotImplementedError, TypeError):
            raise ValueError(_unknown(name, suggestions(name))) from None
        self.name = f"{self._country}-{self._region}" if region else self._country
        self._regions = () if region else whole.subdivisions
        first, last = _COMPLETE_YEARS.get(self._country, (MINYEAR, MAXYEAR))
        self._years = range(max(first, calendar.start_year), min(last, calendar.end_year) + 1)

    def holidays_in(self, year: int) -> Mapping[date, str]:
        return self._calendar_of(year)

    def is_weekend(self, day: date) -> bool:
        return self._calendar_of(day.year).is_weekend(day)

    def days_off(self, year: int, weekend: set[int] | None) -> set[date]:
        """Holidays and weekends, less make-up working days. With no `weekend`, it uses its own."""
        calendar = self._calendar_of(year)
        off = {day for day in days_of_year(year) if not calendar.is_working_day(day)}
        if weekend is None:
            return off
        make_up_days = calendar.weekend_workdays - off
        resting = {day for day in days_of_year(year) if day.weekday() in weekend or day in calendar}
        return resting - make_up_days

    def regions_with_more(self, years: Iterable[int]) -> list[str]:
        """A few of a country's regions that add holidays of their own in any of these years."""
        for year in years:
            national = self.holidays_in(year).keys()
            adding = (
                f"{self._country}-{region}"
                for region in self._regions
                if _calendar(self._country, region, year).keys() - national
            )
            if examples := list(islice(adding, REGIONS_SHOWN)):
                return examples
        return []

    def _calendar_of(self, year: int) -> "HolidayBase":
        if year not in self._years:  # the package would answer with too few holidays, or none
            raise ValueError(
                f"the holidays of {self.name} are known from {self._years[0]} "
                f"to {self._years[-1]}, not in {year}"
            )
        return _calendar(self._country, self._region, year)


def countries() -> dict[str, str]:
    """Their names, by code."""
    from holidays.registry import COUNTRIES

    names = {
        codes[1]: re.sub(r"(?<=[a-z])(?=[A-Z])", " ", codes[0]) for codes in COUNTRIES.values()
    }
    return {code: re.sub(r" (?:And|Of|The)(?= )", _lowered, names[code]) for code in sorted(names)}


def regions_of(country: str) -> dict[str, str]:
    """Their names, by full code. A region with no name goes by its code."""
    calendar = _calendar(country, None, None)
    names = {code: name for name, code in reversed(calendar.subdivisions_aliases.items())}
    return {f"{country}-{code}": names.get(code, code) for code in calendar.subdivisions}


def suggestions(text: str) -> list[tuple[str, str]]:
    """The codes and names of the places that may be meant, the likeliest first."""
    from difflib import get_close_matches

    typed, places = normalised(text[:LONGEST_TEXT]), countries()
    country, dash, region = typed.partition("-")
    if dash and country.upper() in places:
        typed, places = region, regions_of(country.upper())
    else:
        places |= regions_of("GB")  # Its parts are countries to most people.
    keys = {
        key.lower(): code for code, name in places.items() for key in (code.split("-")[-1], name)
    }
    starting = sorted((key for key in keys if key.startswith(typed)), key=lambda key: key != typed)
    codes = dict.fromkeys(keys[key] for key in starting or get_close_matches(typed, keys))
    return [(code, places[code]) for code in codes][:MOST_SUGGESTIONS]


def _code_of(name: str) -> str:
    """A country's whole name will do for its code."""
    is_code = len(name.partition("-")[0].strip()) <= LONGEST_CODE
    exact = [] if is_code else [c for c, t in suggestions(name) if t.lower() == normalised(name)]
    return exact[0] if exact else name


def _lowered(word: re.Match[str]) -> str:
    return word[0].lower()


def _unknown(name: object, close: list[tuple[str, str]]) -> str:
    meant = " or ".join(f"{code} ({title})" for code, title in close)
    advice = f"did you mean {meant}?" if meant else "write such as US, GB-ENG or DE-BY"
    return f"no holidays are known for {quoted(name)}; {advice}"


def _region_named(country: "HolidayBase", name: str) -> str:
    """The package's own spelling of a region's code, name or former code."""
    former = getattr(country, "_deprecated_subdivisions", ())
    known = (*country.subdivisions, *country.subdivisions_aliases, *former)
    matches = (region for region in known if normalised(region).casefold() == name.casefold())
    return next(matches, name.upper())


@lru_cache(maxsize=512)
def _calendar(country: str, region: str | None, year: int | None) -> "HolidayBase":
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        from holidays import country_holidays

        warnings.simplefilter("error", UserWarning)  # its way to say that a year is incomplete
        try:
            return country_holidays(country, subdiv=region, years=year, language="en_US")
        except UserWarning as reason:
            raise ValueError(
                f"the holidays of {country} in {year} are not all known: {reason}"
            ) from None
