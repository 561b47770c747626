import copy
import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import shared

from fourfall.dates import Date, InvalidDateError

DAY = datetime.timedelta(1)
inner_dates = st.dates(datetime.date(2, 1, 1), datetime.date(9998, 1, 1))


@given(inner_dates)
def test_stepping_through_a_year_agrees_with_datetime(start):
    date = Date.from_date(start)
    for step, days in [(date.tomorrow, range(1, 367)), (date.yesterday, range(365, -1, -1))]:
        for offset in days:
            step()
            assert date.to_date() == start + offset * DAY


@given(st.dates(), st.dates())
def test_differences_order_and_weekdays_agree_with_datetime(start, end):
    one, other = Date.from_date(start), Date.from_date(end)
    assert one.diff(other) == (end - start).days
    assert (one.is_before(other), one.is_after(other)) == (start < end, start > end)
    assert (one < other, one == other) == (start < end, start == end)
    assert one.day_of_week() == f"{start:%A}"
    assert one.plus("{}y {}m {}d".format(*one.span(other))) == other


@pytest.mark.parametrize("days", [-400, -1, 0, 1, 400])
def test_the_walk_agrees_with_the_sum_and_changes_neither_date(days, capsys):
    one = Date(2, 28, 2000)
    other = one.plus(f"{days}d")
    assert one.diff(other, trace=True) == one.diff(other) == days
    assert len(capsys.readouterr().out.split()) == abs(days) - (days > 0)
    assert one == Date(2, 28, 2000)


def test_the_ends_of_the_calendar():
    first, last = Date(1, 1, 1), Date(12, 31, 9999)
    for step in (
        first.yesterday,
        last.tomorrow,
        lambda: last.plus("1wd"),
        lambda: first.plus("-1m"),
    ):
        with pytest.raises(InvalidDateError):
            step()
    assert (str(first), str(last)) == ("1/1/1", "12/31/9999")


def test_it_copies_and_is_not_hashable():
    date = Date(2, 28, 1900)
    twin = copy.copy(date)
    twin.tomorrow()
    assert (str(date), str(twin), date.is_leap_year()) == ("2/28/1900", "3/1/1900", False)
    with pytest.raises(TypeError):
        hash(date)


def test_reference_spans():
    for line in shared("dates/spans.tsv").read_text().splitlines()[1:]:
        start, end, *figures = line.split("\t")
        one, other = Date.parse(start), Date.parse(end)
        assert [one.diff(other), *one.span(other)] == list(map(int, figures)), line


@pytest.mark.parametrize(
    ("amount", "expected"),
    [
        ("1 month", "2020-02-29"),
        ("1y1m", "2021-02-28"),
        ("-1y6m", "2018-07-31"),
        ("-1y 6m", "2019-07-31"),
        ("2 weeks, 3 days", "2020-02-17"),
        ("1 working day", "2020-02-03"),
    ],
)
def test_amounts(amount, expected):
    assert Date(1, 31, 2020).plus(amount).isoformat() == expected


@given(inner_dates, st.integers(-40, 40), st.sampled_from(["sat,sun", "fri", "none"]))
def test_working_days_agree_with_counting_them(start, days, weekend):
    step = -1 if days < 0 else 1
    passed = [start + offset * DAY for offset in range(step, days + step, step)]
    expected = step * sum(f"{day:%a}".lower() not in weekend for day in passed)
    date = Date.from_date(start)
    assert date.working_days(date.plus(f"{days}d"), weekend=weekend) == expected
    assert date.working_days(date.plus(f"{days}wd", weekend=weekend), weekend=weekend) == days


def test_holidays():
    start, end = Date(12, 23, 2021), Date(1, 7, 2022)
    assert start.working_days(end, holidays="US") == 9  # New Year's Day is kept on December 31
    assert start.working_days(end, holidays="DE-BY", inclusive=True) == 11
    with pytest.raises(ValueError, match="not in 2101"):
        start.working_days(Date(1, 5, 2101), holidays="US")
    with pytest.raises(ValueError, match="no holidays are known"):
        start.working_days(end, holidays="US-ZZ")
