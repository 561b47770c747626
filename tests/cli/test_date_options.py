import json

import pytest


def answer(fourfall, line):
    return json.loads(fourfall("date", *line.split(), "--json").out)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("2024-07-04 1 workday --holidays IL", "2024-07-07"),
        ("2024-07-04 1 workday --holidays IL --weekend sat,sun", "2024-07-05"),
        ("2024-07-04 1 workday --weekend sat --weekend fri", "2024-07-07"),
        ("2026-12-18 10 workdays --holidays GB-ENG --holidays US", "2027-01-06"),
        ("01/02/2020 0d --order dmy --order dmy", "2020-02-01"),
    ],
)
def test_weekends_places_and_repeated_flags(fourfall, line, expected):
    assert answer(fourfall, f"add {line}")["date"] == expected


def test_a_calendar_marks_the_holidays_of_every_place(fourfall):
    page = fourfall("date", "calendar", "jul", 2021, "--holidays", "US", "--holidays", "FR").out
    assert (" 4*" in page, "14*" in page) == (True, True)


def test_the_last_value_of_a_single_flag_overrides_an_earlier_one(fourfall):
    done = fourfall("date", "weekday", "01/02/2020", "--order", "mdy", "--order", "dmy")
    assert (done.status, "1 February" in done.out) == (0, True)


@pytest.mark.parametrize(
    "line",
    ["diff 2025-01-01 2025-03-01", "add 2025-01-01 9wd", "calendar 2025", "table - --add 9wd"],
)
@pytest.mark.parametrize(
    ("place", "hint"), [("DE", "DE-B"), ("USA", "US-"), ("CA-ON", ""), ("PL", "")]
)
def test_a_note_says_when_regions_add_holidays(fourfall, line, place, hint):
    done = fourfall("date", *line.split(), "--holidays", place, typed="2025-01-01\n")
    assert (done.status, hint in done.err, done.err.count("\n")) == (0, True, bool(hint))


def test_a_year_that_is_not_covered_gets_one_line(fourfall):
    done = fourfall("date", "diff", "2040-01-01", "2040-12-31", "--holidays", "IN")
    assert (done.status, done.out) == (1, "")
    assert done.err == "fourfall: the holidays of IN are known from 2001 to 2035, not in 2040\n"
