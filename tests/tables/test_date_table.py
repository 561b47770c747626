import io
import os
import stat
import sys
import tracemalloc
from types import SimpleNamespace

import pytest
from support import posix_only

from fourfall.cli import run

TABLE = (
    "Holiday plan;;\r\n\r\n"
    "Name;START;End\r\n"
    '"Café; ""Süd""\r\nside";25/12/2021;03/01/2022\r\n'
    "\r\n"
    " Bo ;01/02/2021\r\n"
)
ADDED = (
    "Holiday plan;;\r\n\r\n"
    "Name;START;End;weekday;days;working days\r\n"
    '"Café; ""Süd""\r\nside";25/12/2021;03/01/2022;Saturday;9;6\r\n'
    "\r\n"
    " Bo ;01/02/2021;;Monday;;\r\n"
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_other_cell_comes_out_as_it_went_in(fourfall, encoding):
    options = ["--column", "Start", "--weekday", "--diff", "start", "END", "--workdays"]
    done = fourfall("date", "table", "-", *options, typed=TABLE.encode(encoding))
    assert (done.status, done.raw) == (0, ADDED.encode(encoding))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("October 28, 1929\n\n2004-11-01", "October 28, 1929\tMonday\n\n2004-11-01\tMonday"),
        ("date\n2004-11-01\n", "date\tweekday\n2004-11-01\tMonday\n"),
        ("a\t2004-11-01\n", "a\t2004-11-01\tMonday\n"),
        ("a|date\nx|2020-01-01\n", "a|date|weekday\nx|2020-01-01|Wednesday\n"),
        (
            "due,past\n2020-01-01,x|2019-01-01|2018-01-01\n",
            "due,past,weekday\n2020-01-01,x|2019-01-01|2018-01-01,Wednesday\n",
        ),
        ('id,when\n1,"Oct 28, 1929"\n', 'id,when,weekday\n1,"Oct 28, 1929",Monday\n'),
        (
            "Made,2020-01-01\nid,when,note\n1,2004-11-01,x\n",
            "Made,2020-01-01\nid,when,note,weekday\n1,2004-11-01,x,Monday\n",
        ),
    ],
)
def test_layouts(fourfall, typed, expected):
    assert fourfall("date", "table", "-", typed=typed)[:2] == (0, expected)


def test_a_bad_cell_is_reported_and_left_empty(fourfall):
    done = fourfall("date", "table", "-", "--add", "-1d", typed="2021-02-30\n2021-03-01\n")
    assert (done.status, done.out) == (1, "2021-02-30\t\n2021-03-01\t2021-02-28\n")
    assert "row 1" in done.err


@pytest.mark.parametrize(
    ("table", "flags", "cells"),
    [
        ("n,Due\n1,25/01/2027\n2,13/01/2027", "--diff Due 01/03/2027", ["35", "47"]),
        ("n,Due\n1,01/02/2027", "--diff Due 25/02/2027", ["24"]),
        ("time,count\n2027-01-15 09:30:00,2", "--add 30d", ["2027-02-14"]),
        (
            "No,Date\n2027-001,2027-03-15\n2027-002,2027-03-16",
            "--add 30d",
            ["2027-04-14", "2027-04-15"],
        ),
        ("Ref,Date\n20270115,2027-03-15", "--add 1d", ["2027-03-16"]),
        ("Version,Date\n1.10.2,2027-03-15", "--add 1d", ["2027-03-16"]),
        ("Ref,Name\n20270115,x", "--add 1d", ["2027-01-16"]),
        ("Born,n\n2000-02-29,1\n2000-03-01,2", "--diff Born 2027-02-28 --years", ["27", "26"]),
        (
            "Report date:,2027-03-31\nInv,Due\n1,2027-01-15",
            "--add 1d",
            ["plus 1 day", "2027-01-16"],
        ),
        ("Day,n\n2027-01-01,1", "--week", ["2026"]),
        ("Day,n\n2027-01-15,1", "--add EOM", ["2027-01-31"]),
    ],
)
def test_the_last_new_column(fourfall, table, flags, cells):
    done = fourfall("date", "table", "-", *flags.split(), typed=table)
    assert (done.status, [row.split(",")[-1] for row in done.out.splitlines()[1:]]) == (0, cells)


@pytest.mark.parametrize(
    ("terms", "due"),
    [
        ("Net 30 EOM", "2027-03-02"),
        ("30 days end of month", "2027-03-02"),
        ("EOM", "2027-01-31"),
        ("2/10 Net 30", "2027-02-14"),
        ("2% 10 net 30", "2027-02-14"),
        ("n/45", "2027-03-01"),
        ("Net-30", "2027-02-14"),
        ("30 days net", "2027-02-14"),
        ("Net 10 working days", "2027-01-29"),
        ("1 month EOM", "2027-02-28"),
        ("30 days 60 days", ""),
        ("Net", ""),
        ("COD", "2027-01-15"),
        ("Due on receipt", "2027-01-15"),
        ("-2w", "2027-01-01"),
        ("3d-5d", ""),
        ("2 days - 1 week", ""),
        ("3–5 days", ""),
        ("#N/A", ""),
    ],
)
def test_terms_in_a_column(fourfall, terms, due):
    done = fourfall("date", "table", "-", "--add", "Lead", typed=f"Day,Lead\n2027-01-15,{terms}")
    assert (done.status, done.out.split(",")[-1]) == (0 if due else 1, due)


def test_a_row_with_a_stray_delimiter_is_not_read_from_the_wrong_column(fourfall):
    table = "Name,Sent,Due\nLee,2027-01-01,2027-02-01\nLee, Jo,2027-01-01,2027-02-01\n"
    done = fourfall("date", "table", "-", "--column", "Due", typed=table)
    assert (done.status, done.out.count("day\n"), "row 3" in done.err) == (1, 2, True)


def test_a_bad_first_row_is_not_taken_for_a_header(fourfall):
    done = fourfall("date", "table", "-", typed="Jo,Lee,31/02/2027\nAl,Ng,25/02/2027\n")
    assert (done.status, "row 1" in done.err) == (1, True)


def test_the_delimiter_and_the_encoding_can_be_named(fourfall):
    flags = ["--delimiter", ":", "--encoding", "cp850", "--column", "é"]
    done = fourfall("date", "table", "-", *flags, typed="n:é\n1:2027-01-01".encode("cp850"))
    assert done.raw.decode("cp850") == "n:é:weekday\n1:2027-01-01:Friday"


def test_a_character_with_two_spellings_keeps_its_own(fourfall):
    rows = [
        "氏名,日付".encode("cp932"),
        b"\xfb\xfc" + "橋さんのお名前です,2027-01-01".encode("cp932"),
    ]
    done = fourfall("date", "table", "-", typed=b"\r\n".join(rows))
    assert done.raw == rows[0] + b",weekday\r\n" + rows[1] + b",Friday"


@pytest.mark.parametrize(
    ("typed", "name", "written"),
    [
        (
            'a,day\r\n"x,\ty",2027-01-01\r\n',
            "o.tsv",
            'a\tday\tweekday\r\n"x,\ty"\t2027-01-01\tFriday\r\n',
        ),
        ("a\tday\nx,y\t2027-01-01\n", "o.csv", 'a,day,weekday\n"x,y",2027-01-01,Friday\n'),
        ("a;day\nx,y;2027-01-01\n", "o.csv", "a;day;weekday\nx,y;2027-01-01;Friday\n"),
        ("Jan 1, 2027\n", "o.csv", '"Jan 1, 2027",Friday\n'),
    ],
)
def test_the_output_is_what_its_name_says(fourfall, tmp_path, typed, name, written):
    assert fourfall("date", "table", "-", "--output", tmp_path / name, typed=typed).status == 0
    assert (tmp_path / name).read_bytes().decode() == written


def test_an_escape_code_in_a_header_does_not_reach_a_terminal(fourfall, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    done = fourfall("date", "table", "-", typed="n,\x1b[2JDay\n1,25/01/2027\n2,01/02/2027\n3,x")
    assert ("\x1b" in done.out + done.err, "\\x1b[2JDay,weekday" in done.out) == (False, True)


@pytest.mark.parametrize(
    ("typed", "options", "message"),
    [
        ("25/12/2021\n12/25/2021\n", [], "row 1 ('25/12/2021') is day first but row 2"),
        ("a,b\n1,2020-01-01\n", ["--column", "c"], "the columns are 'a', 'b'"),
        ('a,b\n1,2020-01-01\n"2,2020-01-02\n', [], "row 3: a quotation mark is never closed"),
        ("01/02/2020\n", [], "pass --order dmy or --order mdy"),
        ("a,b\n01/25/2027,\n25/01/2027,05/02/2027", ["--column", "b"], "other dates disagree"),
        ("a,b\n2020-01-01,2020-01-02\n", [], "dates in 'a', 'b'; name the column"),
        ("a,b\n" + "2020-01-01,\n" * 200 + "2020-01-01,2020-01-02", [], "dates in 'a', 'b'"),
        ("a,b\n1,12/25/99\n", [], "--years-from"),
        ('a,b\n"x,2020-01-01\n"y,2020-01-02\n', [], "row 2: a quotation mark is never closed"),
        ("a,b\n1,2020-01-01\n", ["--encoding", "rot13"], "is not an encoding"),
        ("PK\x03\x04", [], "spreadsheet"),
    ],
)
def test_refusals_write_nothing(fourfall, typed, options, message):
    done = fourfall("date", "table", "-", *options, typed=typed)
    assert (done.status, done.out, message in done.err) == (1, "", True)


def test_the_input_is_never_overwritten(fourfall, tmp_path):
    source = tmp_path / "dates.csv"
    source.write_text("2004-11-01\n")
    assert "never overwritten" in fourfall("date", "table", source, "--output", source).err
    assert fourfall("date", "table", source, "--output", tmp_path / "new.csv").status == 0
    assert (source.read_text(), (tmp_path / "new.csv").read_text()) == (
        "2004-11-01\n",
        "2004-11-01,Monday\n",
    )


@pytest.mark.parametrize(
    ("rows", "expected", "remark"),
    [
        ("Ada,25/01/2027,05/02/2027", "2027-02-12", "day first, as row 2 of Start"),
        ("Al,,\n" * 70 + "Bo,25/01/2027,\nAda,,05/02/2027", "2027-02-12", "row 72 of Start"),
        ("Ada,01/25/2027,05.02.2027", "2027-05-09", "month first"),
        ("Bo,01/25/2027,13/02/2027\nAda,,05/02/2027", "2027-02-12", "as row 2 ("),
        ("Ada,1.13.20,05.02.2027", "2027-02-12", ""),
    ],
    ids=["beside", "far down", "month first", "its own wins", "not a date"],
)
def test_other_date_columns_settle_the_order(fourfall, rows, expected, remark):
    table = f"Name,Start,End\n{rows}"
    done = fourfall("date", "table", "-", "--column", "End", "--add", "1w", typed=table)
    assert (done.status, done.out.split(",")[-1], remark in done.err) == (0, expected, True)


@pytest.mark.parametrize(
    ("options", "titles", "cells"),
    [
        ("--column a --add 30d --add 60d", "plus 30 days,plus 60 days", "2020-01-31,2020-03-01"),
        ("--column a --column é", "weekday (a),weekday (é)", "Wednesday,Friday"),
        ("--diff a é --diff é a", "days (a to é),days (é to a)", "2,-2"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_repeated_flag_adds_more_columns(fourfall, options, titles, cells, encoding):
    table = "a,é\n2020-01-01,2020-01-03\n".encode(encoding)
    done = fourfall("date", "table", "-", "--encoding", encoding, *options.split(), typed=table)
    assert done.raw.decode(encoding) == f"a,é,{titles}\n2020-01-01,2020-01-03,{cells}\n"


@pytest.mark.parametrize("name", ["OUT.XLS", "out.ods", "out.csv.gz", "out.pdf"])
def test_text_is_not_written_under_another_format_s_name(fourfall, tmp_path, name):
    done = fourfall("date", "table", "-", "--output", tmp_path / name, typed="2020-01-01\n")
    assert (done.status, ".csv" in done.err, (tmp_path / name).exists()) == (1, True, False)


@pytest.mark.parametrize("wide_row", [1, 2, 1_000])
def test_one_very_wide_row_is_refused_and_named(fourfall, wide_row):
    rows = ["id,date"] + ["1,2020-01-01"] * 2_000
    rows[wide_row - 1] += "," * 100_000
    done = fourfall("date", "table", "-", typed="\n".join(rows))
    assert (done.status, len(done.out)) == (1, 0)
    assert f"row {wide_row} has 100,002 cells" in done.err


@pytest.mark.parametrize("row", ["2020-01-01,{:x>50000}\n", "{:x>50000},1\n"], ids=["text", "date"])
def test_large_cells_are_not_held_in_memory(fourfall, tmp_path, row):
    source, output = tmp_path / "large.csv", tmp_path / "out.csv"
    source.write_text("date,note\n2020-01-01,x\n" + "".join(map(row.format, range(400))))
    fourfall("date", "table", "-", typed="2020-01-01,x")  # loads the names of months
    tracemalloc.start()
    try:
        fourfall("date", "table", source, "--output", output)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert 2 * peak < source.stat().st_size < output.stat().st_size


@posix_only
def test_the_output_keeps_its_mode(fourfall, tmp_path):
    output = tmp_path / "private.csv"
    output.touch(0o600)
    assert fourfall("date", "table", "-", "--output", output, typed="2020-01-01\n").status == 0
    assert stat.S_IMODE(output.stat().st_mode) == 0o600


def test_the_output_can_be_thrown_away(fourfall, monkeypatch):
    monkeypatch.setattr(os, "replace", None)  # a fault must not replace the real device
    done = fourfall("date", "table", "-", "--output", os.devnull, typed="2020-01-01\n")
    assert done[:3] == (0, "", "")


@pytest.mark.parametrize("typed", ["", "\n \n", "date\n", "name,date\n,\n"])
@pytest.mark.parametrize("options", [[], ["--column", "date"]])
def test_an_empty_table_says_so(fourfall, typed, options):
    assert "table is empty" in fourfall("date", "table", "-", *options, typed=typed).err


class WindowsPipe(io.BufferedReader):
    """It claims to be seekable, and seeking does nothing."""

    def seekable(self):
        return True

    def seek(self, *_):
        return 0

    def tell(self):
        return 0


def test_a_pipe_that_claims_to_be_seekable_is_read_whole(monkeypatch, capsys):
    reading, writing = os.pipe()
    os.write(writing, b"2020-01-01\n")
    os.close(writing)
    with WindowsPipe(io.FileIO(reading)) as pipe:
        monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=pipe, fileno=pipe.fileno))
        assert run(["date", "table", "-"]) == 0
    assert capsys.readouterr().out == "2020-01-01\tWednesday\n"


def test_days_overdue_from_terms_take_one_command(fourfall):
    flags = ["--add", "Terms", "--format", "%d.%m.", "--diff", "plus Terms", "2027-03-01"]
    done = fourfall(
        "date", "table", "-", *flags, typed="Sent,Terms\n2027-01-15,Net 30\n2027-01-15,"
    )
    assert done.out.splitlines()[1:] == ["2027-01-15,Net 30,14.02.,15", "2027-01-15,,,"]


def test_a_spreadsheet_s_empty_date_is_a_bad_cell(fourfall):
    done = fourfall("date", "table", "-", typed="n,Paid\n1,12/30/1899\n")
    assert (done.status, "shows an empty date" in done.err) == (1, True)


def test_a_single_sum_takes_terms_too(fourfall):
    assert "(2027-03-02)" in fourfall("date", "add", "2027-01-15", "Net 30 EOM").out
