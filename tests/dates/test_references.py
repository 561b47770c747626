"""Own holidays, schedules, phrases and languages, against NumPy, dateutil and Babel."""

import random
from datetime import date, datetime, timedelta

import numpy as np
import pytest
from babel.dates import format_date
from dateutil import rrule
from hypothesis import given, settings
from hypothesis import strategies as st

from fourfall.dates import AmbiguousDateError, Date, InvalidDateError
from fourfall.dates.gregorian import WEEKDAYS
from fourfall.dates.languages import LANGUAGES
from fourfall.dates.parsing import DateReader
from fourfall.dates.phrases import read_phrase
from fourfall.dates.schedules import Schedule
from fourfall.dates.spellings import QuickReader
from fourfall.dates.workdays import WorkingWeek

DAYS = st.dates(date(2023, 11, 1), date(2024, 3, 31))
WEEKENDS = st.sets(st.integers(0, 6), max_size=4)
FRIDAY = date(2026, 12, 25)


@given(DAYS, DAYS, st.integers(-60, 60), st.lists(DAYS, max_size=40), WEEKENDS)
def test_working_days_agree_with_numpy(start, end, count, holidays, weekend):
    theirs = {"holidays": holidays, "weekmask": [day not in weekend for day in range(7)]}
    ours = {"holidays": holidays, "weekend": ",".join(WEEKDAYS[day] for day in weekend) or "none"}
    (early, late), day, one = sorted((start, end)), Date.from_date(start), timedelta(1)
    counted = (
        np.busday_count(early + one, late + one, **theirs)
        if start <= end
        else -np.busday_count(early, late, **theirs)
    )
    assert day.working_days(Date.from_date(end), **ours) == counted
    if count:
        shifted = np.busday_offset(start, count, "backward" if count > 0 else "forward", **theirs)
        assert day.plus(f"{count} workdays", **ours).to_date() == shifted
    for roll, their_roll in (("forward", "forward"), ("back", "backward")):
        rolled = np.busday_offset(start + timedelta(count), 0, their_roll, **theirs)
        assert day.plus(f"{count}d", roll=roll, **ours).to_date() == rolled


def test_own_dates_join_a_place():
    eve = Date(12, 24, 2026)
    assert Date(12, 23, 2026).plus("1wd", holidays=["US", eve]) == Date(12, 28, 2026)
    assert Date(12, 23, 2026).plus("1wd", holidays=eve) == Date(12, 25, 2026)


WORKING = (rrule.MO, rrule.TU, rrule.WE, rrule.TH, rrule.FR)
RULES = {
    "2w": {"freq": rrule.WEEKLY, "interval": 2},
    "10 days": {"freq": rrule.DAILY, "interval": 10},
    "tuesday": {"freq": rrule.WEEKLY, "byweekday": rrule.TU},
    "1 workday": {"freq": rrule.DAILY, "byweekday": WORKING},
    "third monday": {"freq": rrule.MONTHLY, "byweekday": rrule.MO(3)},
    "fifth Friday of the month": {"freq": rrule.MONTHLY, "byweekday": rrule.FR(5)},
    "last friday": {"freq": rrule.MONTHLY, "byweekday": rrule.FR(-1)},
    "end of month": {"freq": rrule.MONTHLY, "bymonthday": -1},
    "15th": {"freq": rrule.MONTHLY, "bymonthday": 15},
    "last working day": {"freq": rrule.MONTHLY, "byweekday": WORKING, "bysetpos": -1},
    "30th": {"freq": rrule.MONTHLY, "bymonthday": (28, 29, 30), "bysetpos": -1},
    "biweekly": {"freq": rrule.WEEKLY, "interval": 2},
    "every other day": {"freq": rrule.DAILY, "interval": 2},
    "end of quarter": {"freq": rrule.MONTHLY, "bymonth": (3, 6, 9, 12), "bymonthday": -1},
    "first monday of the year": {"freq": rrule.YEARLY, "byweekday": rrule.MO(1)},
    "month": {"freq": rrule.MONTHLY, "bysetpos": -1},
    "quarter": {"freq": rrule.MONTHLY, "interval": 3, "bysetpos": -1},
}


@settings(max_examples=120)
@given(st.sampled_from(list(RULES)), DAYS | st.just(date(2024, 1, 31)), st.integers(0, 500))
def test_schedules_agree_with_rrule(rule, start, days):
    end, terms = start + timedelta(days), RULES[rule]
    if rule in ("month", "quarter"):  # the start's day, or the last that a month has before it
        terms = terms | {"bymonthday": range(1, start.day + 1)}
    expected = [each.date() for each in rrule.rrule(dtstart=start, until=end, **terms)]
    assert list(Schedule.parse(rule).between(start, end, WorkingWeek)) == expected


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("3 days ago", "2026-12-22"),
        ("In 2 weeks", "2027-01-08"),
        ("a month ago", "2026-11-25"),
        ("in 1 workday", "2026-12-28"),
        ("next friday", "2027-01-01"),
        ("last friday", "2026-12-18"),
        ("next sat", "2026-12-26"),
        ("last thursday", "2026-12-24"),
        ("end of month", "2026-12-31"),
        ("the end of next month", "2027-01-31"),
        ("end of quarter", "2026-12-31"),
        ("next quarter-end", "2027-03-31"),
        ("last working day of q3 2028", "2028-09-29"),
        ("end of 2028", "2028-12-31"),
        ("start of year", "2026-01-01"),
        ("last day of february 2028", "2028-02-29"),
        ("third monday of january 2027", "2027-01-18"),
        ("last working day of july 2027", "2027-07-30"),
        ("15th of next month", "2027-01-15"),
        ("4th of July 1976", "None"),
    ],
)
def test_phrases(phrase, expected):
    assert str(read_phrase(phrase, FRIDAY, WorkingWeek)) == expected


@pytest.mark.parametrize(
    ("phrase", "error"),
    [
        ("this friday", AmbiguousDateError),
        ("end of march", AmbiguousDateError),
        ("fifth monday of january 2027", InvalidDateError),
        ("in 9000 years", InvalidDateError),
    ],
)
def test_doubtful_phrases_are_refused(phrase, error):
    with pytest.raises(error, match=phrase):
        read_phrase(phrase, FRIDAY, WorkingWeek)


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_babel_writes_is_read_back_or_refused_as_ambiguous(language):
    for month in range(1, 13):
        for day in (date(2027, month, number) for number in (1, 13 - month, 27)):
            for form in ("medium", "long", "full"):
                text = format_date(day, form, locale=language)
                assert Date.parse(text, language=language).to_date() == day
                try:
                    read = Date.parse(text).to_date()
                except AmbiguousDateError:
                    read = day if language in ("cs", "hr", "pl") else None
                assert read == day, text


def test_a_name_with_two_meanings_needs_its_language():
    with pytest.raises(AmbiguousDateError, match=r"October in hr but November in .*--language"):
        Date.parse("5 listopada 2027")
    assert Date.parse("1er aout 2026") == Date.parse("1. AUGUST 2026") == Date(8, 1, 2026)
    with pytest.raises(InvalidDateError, match="not a Monday"):
        Date.parse("Montag, 3. März 2027")


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        ("45000.75", "excel", "2023-03-15"),
        ("59", "excel", "1900-02-28"),
        ("61", "excel", "1900-03-01"),
        ("0", "excel-1904", "1904-01-01"),
        ("-1", "unix", "1969-12-31"),
        ("1700000000000", "unix-ms", "2023-11-14"),
        ("02|03|2027", "%d|%m|%Y", "2027-03-02"),
        ("020376", "%d%m%y", "2076-03-02"),
    ],
)
def test_input_formats(text, kind, expected):
    assert Date.parse(text, input_format=kind, years_from=2000).isoformat() == expected


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("45000", None, "--input-format excel reads 45000 as 15 March 2023"),
        ("1700000000", None, "--input-format unix reads"),
        ("60", "excel", "not a real day"),
        ("1700000000000", "unix", "outside the years"),
        ("020376", "%d%m%y", "--years-from"),
        ("0203", "%d%m", "a year, a month and a day"),
    ],
)
def test_input_formats_never_guess(text, kind, cause):
    with pytest.raises(ValueError, match=cause):
        Date.parse(text, input_format=kind)


@pytest.mark.parametrize(
    "reader",
    [DateReader(), DateReader("dmy", 1950), DateReader("mdy")],
    ids=["usual", "dmy", "mdy"],
)
def test_the_quick_reader_gives_what_the_full_one_does(reader):
    def outcome(read, text):
        try:
            return read(text)
        except ValueError as error:
            return str(error)

    dates = "%F|%d/%m/%Y|%m-%d-%y|%d.%m.%Y|%Y%m%d|%d %B %Y|"
    dates += "%a, %b %d, %Y|%d%b%y|%Y-%j|%G-W%V-%u|%Y年%m月%d日|%d. März %Y"
    times = ["", "", " %T", "T%H:%M:%SZ", " %I:%M %p", " %I%p", " %H:%M +0100"]
    chance, quick = random.Random(1), QuickReader(reader)
    for _ in range(3_000):
        moment = datetime(1900, 1, 1) + chance.random() * timedelta(70_000)
        text = moment.strftime(chance.choice(dates.split("|")) + chance.choice(times))
        spoil = chance.choice([0, 0.15])
        text = "".join(
            chance.choice(["", *"0123456789"]) if c.isdigit() and chance.random() < spoil else c
            for c in text
        )
        assert outcome(quick.read, text) == outcome(reader.read, text), text
