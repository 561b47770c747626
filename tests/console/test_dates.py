import datetime
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import shared

SAMPLE_INPUT = "10 28 1929 1 2 3 5 11 1 2004 6 0 7 4 2076 6 5 11 1 2004 4 11 1 2004 9"


def squeezed(text):
    return "\n".join(line.strip() for line in text.splitlines() if line.strip())


def listing(first, count, step):
    days = (first + datetime.timedelta(step * offset) for offset in range(count))
    return "\n".join(f"{day.month}/{day.day}/{day.year}" for day in days)


def test_the_whole_sample_run(fourfall):
    assignment = shared("../spec/assignments/board-and-date.txt").read_text("utf-8")
    start = assignment.index("Welcome to the date calculator")
    sample = assignment[start : assignment.index("Submission", start)]
    sample = sample.replace("<Menu Here>", re.search(r"\(0\).*?Quit", sample, re.S)[0])
    for ends, whole in [
        ("10/31/2004.*?10/29/1929", listing(datetime.date(2004, 10, 31), 27_397, -1)),
        ("11/2/2004.*?7/4/2076", listing(datetime.date(2004, 11, 2), 26_178, 1)),
    ]:
        sample = re.sub(ends, whole, sample, count=1, flags=re.S)
    done = fourfall("date", typed="\n".join(SAMPLE_INPUT.split()))
    assert (done.status, squeezed(done.out)) == (0, squeezed(sample))


def test_the_menu_gives_reasons_and_asks_again(fourfall):
    done = fourfall("date", typed="13\n2\n30\n29\n1900\n2000\n7\nx\n0\n31 Dec 9999\n2\n9\n")
    for reason in (
        "The month must be",
        "February has at most 29 days",
        "February 1900 has 28 days",
        "There is no option 7",
        "'x' is not a whole number",
        "12/31/9999 is the last day",
    ):
        assert reason in done.out


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=200)
@given(st.dates())
def test_the_mental_method_agrees_with_datetime(fourfall, day):
    assert fourfall("date", "weekday", day, "--explain").out.endswith(f" is {day:%A}\n")


def test_the_quiz_shows_the_working_after_a_miss(fourfall):
    arguments = ["date", "quiz", "--seed", 1, "--rounds", 1]
    missed = fourfall(*arguments, typed="s\nsun\n").out
    assert "does not name one day" in missed
    assert "0 of 1 right" in missed
    answer = re.search(r"No, it is a (\w+):\n  Century", missed)[1]
    assert "1 of 1 right" in fourfall(*arguments, typed=answer).out


def test_the_calendar_marks_today(fourfall):
    assert f"[{datetime.date.today().day:2}]" in fourfall("date", "calendar").out


def test_the_menu_puts_the_month_first(fourfall):
    fourfall("date", "defaults", "--order", "dmy")
    assert "1/2/2027 is a Saturday" in fourfall("date", typed="01/02/2027\n6\n9\n").out


def test_a_week_of_another_year_is_named_with_it(fourfall):
    assert "Week 53 is of 2026." in fourfall("date", "calendar", "jan", 2027).out
    assert "week 53 of 2026" in fourfall("date", "weekday", "2027-01-01").out
    assert "week 1 of 2027" in fourfall("date", "weekday", "2027-01-04").out


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("diff 1 Jan 2024 5 Feb 2024", "in quotes"),
        ("weekday 03042021", "YYYYMMDD"),
        ("calendar 2024 3", "the month first"),
        ("diff 2024-03-28 2024-04-02 --holidays UK", "GB-ENG"),
        ("add today 5", "'5' is not an amount"),
        ("add today 5d --wekend fri", "No such option"),
    ],
)
def test_advice(fourfall, line, advice):
    assert advice in fourfall("date", *line.split()).err
