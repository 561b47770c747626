import datetime
import warnings

import holidays
import pytest

from fourfall.dates import Date
from fourfall.dates.workdays import WorkingWeek

DAY = datetime.timedelta(1)
COUNTRIES = holidays.list_supported_countries(include_aliases=False)
ONLY_REGIONAL = ("AU", "BA", "BQ", "CA", "CH", "GB", "MY", "SH")


def assert_year_agrees(country, region, year):
    place = f"{country}-{region}" if region else country
    categories = ("public", "de_facto") if country in ("SE", "CH") else None
    reference = holidays.country_holidays(country, subdiv=region, categories=categories)
    first, last = datetime.date(year, 1, 1), datetime.date(year, 12, 31)
    days = [first + offset * DAY for offset in range((last - first).days + 1)]
    expected = [day for day in days if reference.is_working_day(day)]
    week = WorkingWeek(holidays=place.swapcase())
    assert [day for day in days if week.count(day, day, inclusive=True)] == expected, place
    assert week.count(first, last, inclusive=True) == len(expected), place
    assert week.shift(expected[0], len(expected) - 1) == expected[-1], place
    assert week.shift(expected[-1], 1 - len(expected)) == expected[0], place


def test_a_whole_year_agrees_with_the_package_in_every_country_and_region():
    for country, regions in COUNTRIES.items():
        for region in regions if country in ONLY_REGIONAL else [None, *regions]:
            assert_year_agrees(country, region, 2025)


@pytest.mark.parametrize(
    ("country", "region", "year"),
    [
        ("CN", None, 2011),  # its last day made up for a holiday of the next year
        ("HU", None, 2019),
        ("SA", None, 2013),  # the weekend moved in June
        ("TW", None, 1999),  # every other Saturday was off
        ("MY", "01", 2024),
    ],
)
def test_years_with_make_up_days_or_a_changing_weekend(country, region, year):
    assert_year_agrees(country, region, year)


def test_make_up_days_count_with_any_weekend():
    start, end = Date(4, 28, 2019), Date(5, 5, 2019)
    assert start.working_days(end, holidays="CN", inclusive=True) == 4
    assert start.working_days(end, holidays="CN", weekend="sat,sun", inclusive=True) == 4


def test_a_place_brings_its_weekend_unless_one_is_given():
    thursday = Date(7, 4, 2024)
    assert thursday.plus("1wd", holidays="IL") == Date(7, 7, 2024)
    assert thursday.plus("1wd", holidays="IL", weekend="sat,sun") == Date(7, 5, 2024)
    assert Date(7, 1, 2021).plus("1wd", holidays="AE") == Date(7, 4, 2021)
    assert Date(6, 30, 2022).plus("2wd", holidays="AE") == Date(7, 4, 2022)


def test_a_day_is_off_if_any_place_has_it_off():
    assert Date(12, 18, 2026).plus("10wd", holidays=["GB-ENG", "US"]) == Date(1, 6, 2027)
    assert Date(7, 11, 2024).plus("1wd", holidays=["IL", "US"]) == Date(7, 15, 2024)
    assert Date(4, 26, 2019).plus("1wd", holidays=["CN", "US"]) == Date(4, 29, 2019)


def test_every_name_of_a_region_works_in_any_letter_case():
    start, end = Date(1, 1, 2025), Date(12, 31, 2025)
    for country in ("DE", "NZ", "PT"):
        for name, code in holidays.country_holidays(country).subdivisions_aliases.items():
            expected = start.working_days(end, holidays=f"{country}-{code}")
            for spelling in (name, name.upper(), name.lower()):
                assert start.working_days(end, holidays=f"{country}-{spelling}") == expected
    assert Date(8, 7, 2025).plus("1wd", holidays="de-AUGSBURG") == Date(8, 11, 2025)


@pytest.mark.parametrize(
    ("place", "year"),
    [("IN", 2040), ("IND", 2000), ("IN-MH", 2036), ("NP", 2033), ("MU", 2000), ("NZ-AUK", 2053)],
)
def test_years_with_festivals_missing_are_refused_without_a_warning(place, year):
    with warnings.catch_warnings(action="error"), pytest.raises(ValueError, match=f"not in {year}"):
        Date(3, 1, year).plus("1wd", holidays=place)


def test_a_year_that_the_package_warns_of_is_refused(monkeypatch):
    real = holidays.country_holidays

    def warning_of_2099(country, **options):
        if options["years"] == 2099:
            warnings.warn("only up to 2098", UserWarning, stacklevel=1)
        return real(country, **options)

    monkeypatch.setattr(holidays, "country_holidays", warning_of_2099)
    with pytest.raises(ValueError, match="only up to 2098"):
        Date(3, 1, 2099).plus("1wd", holidays="IS")


def test_days_that_are_off_in_fact_count():
    assert Date(12, 23, 2026).plus("1wd", holidays="SE") == Date(12, 28, 2026)


@pytest.mark.parametrize("place", ["CN", "RU", "BY", "HU", "AR", "VN", "SSE"])
def test_a_year_with_no_decree_is_refused(place):
    assert Date(3, 3, 2026).plus("1wd", holidays=place) == Date(3, 4, 2026)
    with pytest.raises(ValueError, match="not in 2060"):
        Date(3, 1, 2060).plus("1wd", holidays=place)


def test_a_country_with_no_nationwide_calendar_answers_only_where_its_regions_agree():
    before_easter = Date(3, 25, 2027)
    with pytest.raises(ValueError, match=r"Easter Monday.*GB-ENG, GB-NIR, GB-SCT, GB-WLS"):
        before_easter.plus("1wd", holidays="UK")
    assert before_easter.plus("1wd", holidays=["UK", "DE"]) == Date(3, 30, 2027)
    assert Date(12, 24, 2027).plus("1wd", holidays="UK") == Date(12, 29, 2027)
    with pytest.raises(ValueError, match="CA-ON"):
        Date(5, 21, 2027).plus("1wd", holidays="CA")


@pytest.mark.parametrize("market", ["NYSE", "xnys", "NASDAQ", "New York Stock Exchange"])
def test_a_market_closes_on_its_own_days(market):
    assert Date(3, 25, 2027).plus("1wd", holidays=market) == Date(3, 29, 2027)
    assert Date(10, 8, 2027).plus("1wd", holidays=market) == Date(10, 11, 2027)
