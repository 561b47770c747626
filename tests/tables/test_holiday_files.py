"""Holidays of your own, from a list, a table or a workbook."""

import pytest

EVENT = "BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMMARY:Shut\n{}\nEND:VEVENT\nEND:VCALENDAR\n"


@pytest.fixture
def days_off(tmp_path):
    def write(text):
        (tmp_path / "days off.txt").write_text(text, "utf-8")
        return tmp_path / "days off.txt"

    return write


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-04 Shut\n# a comment\n\n2027-01-05: Shut\n",
        "4 January 2027 - Shut\nJan 5, 2027 Shut\n",
        "Our holidays\n\nDate;Name\n04/01/2027;Shut\n05/01/2027;Shut\n25/12/2028;Later\n",
        "Made,2027-01-06\n\nName,From,To\nShut,2027-01-04,2027-01-05\n",
        EVENT.format("DTSTART;VALUE=DATE:20270104\nDTEND;VALUE=DATE:20270106"),
        EVENT.format("DTSTART:20200104T000000Z\nDURATION:P2D\nRRULE:FREQ=YEARLY"),
        EVENT.format(
            "DTSTART;VALUE=DATE:20270104\nRRULE:FREQ=DAILY;UNTIL=20270106\nEXDATE;VALUE=DATE:20270106"
        ),
    ],
)
def test_a_file_of_holidays_is_skipped_and_named(fourfall, days_off, text):
    done = fourfall("date", "add", "2027-01-01", "1wd", "--holidays", days_off(text))
    assert done.out.splitlines() == [
        "Friday 1 January 2027 plus 1 working day is Wednesday 6 January 2027 (2027-01-06).",
        "Holidays skipped:",
        "  Monday 4 January 2027: Shut",
        "  Tuesday 5 January 2027: Shut",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2027-02-30 Shut\n2027-03-01\n", "row 1"),
        ("2027-01-04\nsoon\n", "row 2"),
        ("25/12/2027\n12/26/2027\n", "day first but"),
        ("2027-01-04,2027-01-08\n", "several dates"),
        ("From,To,Name\n2026-12-24,2026-12-32,Shut\n", "December has 31 days"),
        ("nothing\n", "no dates"),
        (EVENT.format("DTSTART:never"), "days off.txt: "),
        (EVENT.format("DTSTART:20270104T000000\nRRULE:FREQ=SECONDLY"), "without end"),
        (EVENT.format("DTSTART;VALUE=DATE:20270104\nDURATION:P999999D"), "100,000 days"),
    ],
)
def test_a_faulty_file_of_holidays_is_refused_whole(fourfall, days_off, text, cause):
    done = fourfall("date", "add", "2027-01-01", "1wd", "--holidays", days_off(text))
    assert (done.status, done.out, cause in done.err) == (1, "", True)
