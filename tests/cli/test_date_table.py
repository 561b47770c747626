import pytest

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
    options = ["--weekday", "--diff", "start", "END", "--workdays"]
    done = fourfall("date", "table", "-", *options, typed=TABLE.encode(encoding))
    assert (done.status, done.raw) == (0, ADDED.encode(encoding))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("October 28, 1929\n\n2004-11-01", "October 28, 1929\tMonday\n\n2004-11-01\tMonday"),
        ("date\n2004-11-01\n", "date\tweekday\n2004-11-01\tMonday\n"),
        ("a\t2004-11-01\n", "a\t2004-11-01\tMonday\n"),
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


def test_an_unsettled_order_is_noted(fourfall):
    done = fourfall("date", "table", "-", typed="01/02/2020\n")
    assert (done.out, "--order" in done.err) == ("01/02/2020\tThursday\n", True)


@pytest.mark.parametrize(
    ("typed", "options", "message"),
    [
        ("25/12/2021\n12/25/2021\n", [], "row 1 ('25/12/2021') is day first but row 2"),
        ("a,b\n1,2020-01-01\n", ["--column", "c"], "the columns are 'a', 'b'"),
        ('a,b\n1,2020-01-01\n"2,2020-01-02\n', [], "row 3: a quotation mark is never closed"),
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
