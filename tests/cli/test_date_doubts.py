"""What the date commands do when a date, a setting or a calendar leaves room for doubt."""

import json
import shlex

import openpyxl
import pytest


@pytest.fixture
def date(fourfall, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: fourfall("date", *shlex.split(line))


@pytest.fixture
def settings(home):
    def write(text, encoding="utf-8"):
        home.mkdir(exist_ok=True)
        (home / "settings.toml").write_text(text, encoding)

    return write


def refusal(done):
    assert (done.status != 0, done.out) == (True, "")
    return done.err


def test_the_flag_then_the_other_date_then_the_default_settle_the_order(date):
    assert "  24 days" in date("diff 01/02/2027 25/02/2027").out
    date("defaults --order mdy")
    assert "  24 days" in date("diff 01/02/2027 25/02/2027").out
    assert date("list 01/02/2027 25/02/2027").out.startswith("2027-02-01")
    assert "  1 day" in date("diff 01/02/2027 01/03/2027").out
    assert "  28 days" in date("diff 01/02/2027 01/03/2027 --order dmy").out
    assert "25 December" in date("weekday 25/12/2027").out


@pytest.mark.parametrize("command", ["diff", "list"])
def test_dates_that_prove_opposite_orders_are_refused(date, command):
    assert "day first but" in refusal(date(f"{command} 25/01/2027 02/26/2027"))


@pytest.mark.parametrize("line", ["diff 01/02/2027 today", "add 1-2-2027 9d", "weekday 1 2 2027"])
def test_sentences_give_both_answers_and_data_gives_none(date, line):
    done = date(line)
    assert done.status == 0
    for words in ("1 February 2027", "2 January 2027", "date defaults --order"):
        assert words in done.out
    assert "--order" in refusal(date(f"{line} --json"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("add 01/02/2027 10wd --holidays GB-ENG --format %F", "--order"),
        ("list 01/02/2027 01/03/2027", "--order"),
        ("weekday Mon 01/02/2027", "--order"),
        ("weekday 01/02/27", "--years-from"),
        ("weekday 2O/11/2021", "not a date"),
        ("diff 01/02/2027 soon", "'soon' is not a date"),
        ("holidays UK 2027", "GB-SCT"),
        ("calendar aug 2027 --holidays UK", "GB-SCT"),
        ("list 2026-01-01 2060-01-01 --every 'last working day' --holidays CN", "are known"),
        ("list 2027-01-01 2028-01-01 --every bimonthly", "more than one schedule"),
        ("list 2027-01-01 2028-01-01 --every 32nd", "no month has"),
        ("add today 1d --sheet Days", "for a file"),
    ],
)
def test_other_doubts_are_refused(date, line, cause):
    assert cause in refusal(date(line))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "date_order = dmy",
        'date_order = "ymd"',
        "date_order: dmy",
        'date_ordr = "dmy"',
        'Date-Order = "dmy"',
        'holidays = ["US"]',
        'date_weekend = "frday"',
        'date_years_from = "soon"',
        'date_holidays = ["US"',
        '[dates]\norder = "dmy"',
        'date_order = "dmy"\ndate_order = ""',
    ],
)
def test_a_setting_that_cannot_be_read_stops_the_command(date, settings, text, encoding):
    settings(f"volume = 10\n{text}\n", encoding)
    assert "line 2" in refusal(date("weekday 2027-01-01"))


def test_other_settings_stop_nothing_and_saving_mends_a_line(date, settings):
    settings('volume = loud\n# date_order = x\nplayer_name = "date"\ndate_order = dmy\n')
    assert date("defaults --order dmy").status == 0
    assert date("weekday 01/02/2027 --format %F").out == "2027-02-01\n"


def test_saved_years(date):
    assert "years from: 1950" in date("defaults --years-from 1950").out
    done = date("weekday 4 Jul 76 --format %F")
    assert (done.out, "--years-from 1950" in done.err) == ("1976-07-04\n", True)
    assert date("weekday 4 Jul 76 --years-from 2000 --format %F")[1:3] == ("2076-07-04\n", "")
    date("defaults --clear")
    assert "--years-from" in refusal(date("weekday 4 Jul 76"))


def test_a_file_adds_to_a_saved_place_and_a_place_replaces_it(date, tmp_path):
    (tmp_path / "own.txt").write_text("2027-07-06 Shut\n")
    date("defaults --holidays US")
    line = "add 2027-07-02 1wd --format %F --holidays"
    assert date(f"{line} own.txt").out == "2027-07-07\n"
    assert date(f"{line} PL").out == date(f"{line} none --holidays own.txt").out == "2027-07-05\n"
    assert date("holidays own.txt 2027 --format %F").out == "2027-07-06\n"


def test_some_calendar_must_cover_each_year(date, tmp_path):
    (tmp_path / "a.txt").write_text("2027-12-24\n")
    (tmp_path / "b.txt").write_text("2028-01-03\n")
    line = "add 2027-12-31 1wd --format %F --holidays a.txt"
    assert "2028" in refusal(date(line))
    assert "2028" in refusal(date("holidays a.txt 2028"))
    assert date(f"{line} --holidays b.txt")[1:3] == ("2028-01-04\n", "")
    assert date(f"{line} --holidays PL").out == "2028-01-03\n"


def test_a_holiday_file_takes_the_flags_that_its_refusal_advises(date, tmp_path):
    (tmp_path / "own.txt").write_text("01/02/27 Shut\n")
    flags = "--order dmy --years-from 2000"
    assert date(f"holidays own.txt 2027 {flags} --format %F").out == "2027-02-01\n"
    assert " 1*" in date(f"calendar feb 2027 --holidays own.txt {flags}").out


def test_the_sheet_of_a_holiday_file_is_chosen_and_saved(date, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["2027-01-04"])
    book.create_sheet("North").append(["2027-01-05"])
    book.save(tmp_path / "own.xlsx")
    flags = "--holidays own.xlsx --sheet North"
    assert date(f"add 2027-01-04 1wd --format %F {flags}").out == "2027-01-06\n"
    date(f"defaults {flags}")
    assert date("holidays 2027 --format %F").out == "2027-01-05\n"


@pytest.mark.parametrize(
    ("rule", "days"),
    [
        ("30th", "01-30 02-28 03-30"),
        ("monthly", "01-02 02-02 03-02 04-02"),
        ("quarterly", "01-02 04-02"),
        ("yearly", "01-02"),
        ("every other friday", "01-08 01-22 02-05 02-19 03-05 03-19 04-02"),
        ("quarter end", "03-31"),
    ],
)
def test_schedules_in_everyday_words(date, rule, days):
    done = date(f"list 2027-01-02 2027-04-02 --every '{rule}' --format %m-%d")
    assert done.out.split() == days.split()


def test_a_schedule_is_written_as_its_name_says(date, tmp_path):
    for name in ("a.csv", "a.tsv", "a.xlsx", "a.jsonl"):
        date(f"list 2027-01-01 2027-01-01 --output {name}")
    table = ["date,weekday,ISO year,ISO week,day of year", "2027-01-01,Friday,2026,53,1"]
    assert (tmp_path / "a.csv").read_text("utf-8-sig").splitlines() == table
    assert (tmp_path / "a.tsv").read_text("utf-8-sig").splitlines()[1].split("\t")[1] == "Friday"
    day, *rest = list(openpyxl.load_workbook(tmp_path / "a.xlsx").active.values)[1]
    assert (f"{day:%F}", rest) == ("2027-01-01", ["Friday", 2026, 53, 1])
    assert json.loads((tmp_path / "a.jsonl").read_text())["iso_year"] == 2026
    assert date("holidays a.csv 2027 --format %F").out == "2027-01-01\n"


def test_an_age_is_in_whole_years(date):
    assert "26 whole years" in date("diff 2000-03-02 2027-03-01 --inclusive").out
    assert json.loads(date("diff 2000-03-02 2027-03-02 --json").out)["whole_years"] == 27


@pytest.mark.parametrize(
    "line",
    [
        "holidays \x1b[2J.txt",
        "add today 1d --x\x1b[2J",
        "add today 1d --format %F\x1b[2J",
        "weekday 1 --input-format %F\x1b[2J",
        "list today today --output a.\x1b[2J",
    ],
)
def test_escape_codes_stay_text(date, line):
    assert "\x1b" not in refusal(date(line))
