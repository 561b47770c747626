import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import shared

from fourfall.dates import AmbiguousDateError, Date, InvalidDateError


def reading(text, **options):
    try:
        return Date.parse(text, **options).isoformat()
    except AmbiguousDateError:
        return "AMBIGUOUS"
    except InvalidDateError:
        return "INVALID"


def test_reference_spellings():
    lines = shared("dates/typed-dates.tsv").read_text("utf-8").splitlines()[1:]
    rows = [line.split("\t")[:2] for line in lines]
    assert [[text, reading(text)] for text, _ in rows] == rows


@pytest.mark.parametrize(
    "text",
    [
        "Oct 28,1929",
        "OCTOBER 28TH 1929.",
        "28. Oct. 1929",
        "1929 Oct 28",
        "1929-oct-28",
        "28th of October, 1929 (Monday)",
        "Monday the 28th of October 1929",
        "Mon. 28.10.1929",
        "\ufeff“28/10/1929”",
        '="1929-10-28"',
        "1929. 10. 28.",
        "1929년 10월 28일",
        "1929_10_28",
        "1929:10:28 13:45:10",
        "19291028T134510Z",
        "1929-10-28T13",
        "1929-10-28t13:45+0100",
        "1929W441",
        "Mon Oct 28 08:00:00 UTC 1929",
        "Mon Oct 28 1929 08:00:00 GMT+0100 (Central European Time)",
        "28/Oct/1929:13:55:36 -0700",
        "28OCT1929:13:45:10",
        "October 28, 1929 at 3 p.m.",
        "10/28/1929, 12:00 AM EST",
        "13:45 28.10.1929",
        "1929\u221210\u221228",
    ],
)
def test_other_spellings(text):
    assert reading(text) == "1929-10-28"


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("2013-02-30", {}, "INVALID"),
        ("32 DEC 10", {}, "INVALID"),
        ("1995-02-03", {"order": "dmy"}, "1995-02-03"),
        ("04.03.2020", {}, "2020-03-04"),
        ("04.03.2020", {"order": "mdy"}, "2020-04-03"),
        ("10/28/1929", {"order": "dmy"}, "INVALID"),
        ("7/14/49", {"years_from": 1950}, "2049-07-14"),
        ("4 Jul '50", {"years_from": 1950}, "1950-07-04"),
        ("2/29/00", {"years_from": 1850}, "INVALID"),
        ("2/29/21", {}, "INVALID"),
        ("Friday 03-04-2020", {}, "AMBIGUOUS"),
        ("Saturday 01/02/2020", {}, "AMBIGUOUS"),
        ("Saturday 01/02/2020", {"order": "mdy"}, "INVALID"),
        ("01/02/2027", {}, "AMBIGUOUS"),
        ("1 2 2027", {}, "AMBIGUOUS"),
        ("2O/11/2021", {}, "INVALID"),
        ("2O Nov 2021", {}, "INVALID"),
        ("2e/11/2021", {}, "INVALID"),
        ("25/1r/2021", {}, "INVALID"),
        ("1º de mayo de 2027", {}, "2027-05-01"),
        ("25.12.2021 r.", {}, "2021-12-25"),
        ("2020-01-01 13:00 pm", {}, "INVALID"),
        ("2020-01-01 10:60", {}, "INVALID"),
        ("2020-02-30 24:00", {}, "INVALID"),
        ("2020-01-01 tea", {}, "INVALID"),
        ("1 March May 2020", {}, "INVALID"),
        ("2020060", {}, "AMBIGUOUS"),
        ("43831.5", {}, "AMBIGUOUS"),
        ("today", {}, "INVALID"),
    ],
)
def test_rules(text, options, expected):
    assert reading(text, **options) == expected


def test_a_refusal_gives_the_readings_and_the_flag():
    with pytest.raises(AmbiguousDateError, match=r"4 March 2020 \(--order mdy\) or 3 April 2020"):
        Date.parse("03-04-2020")
    with pytest.raises(InvalidDateError, match="April has 30 days"):
        Date.parse("31/4/2020")


PIECES = [*"0123456789/-.: ,'TWz年月日²٣", "2020", "9999", "0000", "Feb", "mon", "pm", "th", "of"]


@settings(max_examples=1500)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_parses_or_raises_one_of_the_two_errors(text):
    result = reading(text)
    assert result in ("AMBIGUOUS", "INVALID") or reading(result) == result
