"""The date commands on an office's work: own calendars, schedules, formats and saved defaults."""

import json
from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st


@pytest.fixture
def days_off(tmp_path):
    def write(text):
        (tmp_path / "days off.txt").write_text(text, "utf-8")
        return tmp_path / "days off.txt"

    return write


@pytest.mark.parametrize(
    ("place", "advice"),
    [("Germny", "DE (Germany)"), ("GB-Scotlnd", "GB-SCT"), ("no.ics", "fourfall: no.ics: ")],
)
def test_a_mistyped_place_gets_a_suggestion(fourfall, place, advice):
    assert advice in fourfall("date", "holidays", place).err


def test_a_deadline_rolls(fourfall):
    done = fourfall(
        "date", "add", "2026-11-25", "30d", "--holidays", "US", "--roll", "forward", "--json"
    )
    answer = json.loads(done.out)
    assert (answer["date"], answer["holidays"]) == (
        "2026-12-28",
        [{"date": "2026-12-25", "name": "Christmas Day"}],
    )


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(day=st.dates() | st.dates(date(2020, 12, 28), date(2021, 1, 4)))
def test_weeks_agree_with_isocalendar(fourfall, day):
    answer = json.loads(fourfall("date", "weekday", day, "--json").out)
    assert (answer["iso_year"], answer["iso_week"]) == day.isocalendar()[:2]
    assert answer["day_of_year"] == (day - date(day.year, 1, 1)).days + 1
    assert fourfall("date", "weekday", day, "--format", "%F %-d").out == f"{day} {day.day}\n"


def test_a_schedule_s_calendar_file_can_be_read_back(fourfall, tmp_path):
    path, title = tmp_path / "pay.ics", "Pay; day,\nEND:VEVENT"
    fourfall(
        "date",
        "list",
        "2027-01-31",
        "2027-03-31",
        "--every",
        "1m",
        "--output",
        path,
        "--title",
        title,
    )
    listed = [
        json.loads(line)
        for line in fourfall("date", "holidays", path, 2027, "--json").out.splitlines()
    ]
    assert [each["date"] for each in listed] == ["2027-01-31", "2027-02-28", "2027-03-31"]
    assert listed[0]["name"] == "Pay; day, END:VEVENT"


@pytest.mark.parametrize("rule", ["0d", "-1w", "1m -31d", "sometimes"])
def test_a_rule_must_go_forward(fourfall, rule):
    assert fourfall("date", "list", "2027-01-01", "2027-02-01", "--every", rule)[:2] == (1, "")


def test_saved_defaults_are_named_when_used_and_flags_override_them(fourfall):
    def said(*words):
        return fourfall("date", *words, "--format", "%F")[1:3]

    fourfall("date", "defaults", "--order", "dmy", "--holidays", "PL", "--weekend", "sun")
    assert said("weekday", "01/02/2027") == (
        "2027-02-01\n",
        "Using the saved default --order dmy.\n",
    )
    assert said("weekday", "01/02/2027", "--order", "mdy") == ("2027-01-02\n", "")
    assert said("add", "2027-01-05", "1d") == ("2027-01-06\n", "")
    out, err = said("add", "2027-01-05", "3wd")
    assert (out, "--holidays PL" in err, "--weekend sun" in err) == ("2027-01-09\n", True, True)
    assert said("add", "2027-01-05", "1wd", "--holidays", "none", "--weekend", "sat") == (
        "2027-01-06\n",
        "",
    )
    assert "saved default" in fourfall("date", "table", "-", typed="01/02/2027\n").err
    assert "Saturday\n" in fourfall("date", "table", "-", typed="01/02/2027\n01/13/2027").out
    fourfall("date", "defaults", "--clear")
    assert said("weekday", "01/02/2027")[0] == ""


@pytest.mark.parametrize(
    ("flags", "titles", "cells"),
    [
        (["--diff", "Sent", "10 Jan 2027"], "days", "9"),
        (["--diff", "2026-12-30", "sent", "--workdays"], "days,working days", "2,2"),
        (["--add", "Terms"], "plus Terms", "2027-01-15"),
        (["--add", "net working days"], "plus Net", "2027-01-04"),
        (["--add", "Net days", "--roll", "back"], "plus Net rolled back", "2027-01-01"),
        (["--week"], "week,ISO year", "53,2026"),
        (["--add", "1d", "--format", "%b %d, %Y"], "plus 1 day", '"Jan 02, 2027"'),
        (["--column", "Serial", "--input-format", "excel"], "weekday", "Wednesday"),
    ],
)
def test_new_kinds_of_column(fourfall, flags, titles, cells):
    header, row = "Sent,Terms,Net,Serial", "2027-01-01,Net 14,1.0,45000"
    done = fourfall("date", "table", "-", *flags, typed=f"{header}\n{row}\n")
    assert (done.status, done.out) == (0, f"{header},{titles}\n{row},{cells}\n")


def test_days_overdue_count_to_today(fourfall):
    done = fourfall("date", "table", "-", "--diff", "due", "today", typed="due\n2020-01-01\n")
    assert done.out.split()[-1] == str((date.today() - date(2020, 1, 1)).days)


@pytest.mark.parametrize(
    ("typed", "flags", "cause"),
    [
        ("id,when\n1,45000\n", [], "--input-format excel"),
        ("1700000000\n", [], "--input-format unix"),
        ("sent,net\n2027-01-01,30\n", ["--add", "net"], '--add "net days"'),
        ("due\ntoday\n", ["--column", "due"], "is not a date"),
    ],
)
def test_a_table_is_never_guessed_at(fourfall, typed, flags, cause):
    done = fourfall("date", "table", "-", *flags, typed=typed)
    assert (done.status, cause in done.err) == (1, True)


def test_an_amount_that_holds_the_letter_of_a_flag(fourfall):
    assert "1 December 2025" in fourfall("date", "add", "2026-01-01", "-1month").out
    assert "Usage:" in fourfall("date", "add", "-h").out


def test_a_saved_file_of_holidays_is_never_overwritten(fourfall, days_off):
    path = days_off("2027-09-11 9/11 memorial\n")
    assert fourfall("date", "defaults", "--holidays", path).status == 0
    for command in (["table", "-"], ["list", "today", "today"]):
        assert "never overwritten" in fourfall("date", *command, "--output", path, typed="x").err


def test_rules_combine_and_a_place_goes_by_its_name(fourfall):
    rules = "--every", "15th", "--every", "end of month", "--every", "last sunday"
    done = fourfall(
        "date",
        "list",
        "2027-05-01",
        "2027-05-31",
        *rules,
        "--roll",
        "back",
        "--holidays",
        "England",
    )
    assert done.out.split() == ["2027-05-14", "2027-05-28"]
