"""`date table` on workbooks."""

import csv
import shutil
import subprocess
import zipfile
from datetime import date, datetime

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font, PatternFill
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from support import COMMAND, posix_only

FLAGS = ["--sheet", "invoices", "--add", "Terms days", "--diff", "Sent", "2027-03-01", "--weekday"]


@pytest.fixture
def book(tmp_path):
    made = openpyxl.Workbook()
    made.epoch, made.active.title = CALENDAR_MAC_1904, "Summary"
    made.active.append(["Total", "=SUM(Invoices!D4:D6)"])
    sheet = made.create_sheet("Invoices")
    for row in (
        ["Invoices, first quarter"],
        [],
        ["Client", "Sent", "Terms", "Amount", "Gross"],
        ["A & <B>", date(2027, 1, 31), 30, 100.5, "=D4*2"],
        ["two\nlines", "25/02/2027", 14, 20, "=D5*2"],
        ["none", None, 7, 1, "=D6*2"],
    ):
        sheet.append(row)
    sheet["B4"].number_format = "dd\\.mm\\.yyyy"
    sheet["E3"].font = Font(bold=True)
    sheet["G4"].fill = sheet["K4"].fill = PatternFill("solid", "FFFF00")
    (chart := BarChart()).add_data(Reference(sheet, 4, 4, 4, 6))
    sheet.add_chart(chart, "A9")
    made.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


def test_new_cells_are_real_and_all_else_is_kept(fourfall, book, tmp_path):
    done = fourfall("date", "table", book, *FLAGS, "--output", tmp_path / "out.xlsx")
    assert (done.status, "No result is stored for 3 formulas" in done.err) == (0, True)
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx")["Invoices"]
    assert [[cell.value for cell in row] for row in sheet["E3:H6"]] == [
        ["Gross", "weekday", "plus Terms", "days"],
        ["=D4*2", "Sunday", datetime(2027, 3, 2), 29],
        ["=D5*2", "Thursday", datetime(2027, 3, 11), 4],
        ["=D6*2", None, None, None],
    ]
    assert (sheet["H3"].font.bold, sheet["K4"].fill.fill_type) == (True, "solid")
    with zipfile.ZipFile(book) as before, zipfile.ZipFile(tmp_path / "out.xlsx") as after:
        changed = [name for name in before.namelist() if before.read(name) != after.read(name)]
    assert changed == ["xl/worksheets/sheet2.xml", "xl/styles.xml"]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_workbook_from_libreoffice_opens_there_again(fourfall, book, tmp_path):
    def convert(kind, *files):
        profile = f"-env:UserInstallation={(tmp_path / 'office').as_uri()}"
        command = [
            "soffice",
            profile,
            "--headless",
            "--convert-to",
            kind,
            "--outdir",
            saved,
            *files,
        ]
        subprocess.run(command, check=True, capture_output=True)

    def shown(name):
        with (saved / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.reader(file))

    saved = tmp_path / "saved"
    convert("xlsx", book)
    assert openpyxl.load_workbook(saved / "book.xlsx").epoch == CALENDAR_MAC_1904
    done = fourfall("date", "table", saved / "book.xlsx", *FLAGS, "--output", saved / "out.xlsx")
    assert (done.status, "formulas" in done.err) == (0, False)
    convert(
        "csv:Text - txt - csv (StarCalc):44,34,76,1,,1033,false,true,true,false,false,-1",
        saved / "book.xlsx",
        saved / "out.xlsx",
    )
    assert shown("out-Summary") == shown("book-Summary") == [["Total", "121.5"]]
    assert [row[:5] for row in shown("out-Invoices")] == [row[:5] for row in shown("book-Invoices")]
    assert shown("out-Invoices")[3][5:8] == ["Sunday", "02.03.2027", "29"]


def test_text_never_turns_into_a_formula(fourfall, tmp_path, book):
    output, flags = tmp_path / "out.xlsx", ["--add", "1d", "--format", "=%Y"]
    fourfall(
        "date",
        "table",
        "-",
        "--add",
        "1d",
        "--output",
        output,
        typed="a,b,c,d\n=1+1,007,2.5,2027-01-01\n",
    )
    cells = openpyxl.load_workbook(output).active[2]
    assert [(cell.value, cell.data_type) for cell in cells] == [
        ("=1+1", "s"),
        ("007", "s"),
        (2.5, "n"),
        ("2027-01-01", "s"),
        (datetime(2027, 1, 2), "d"),
    ]
    fourfall("date", "table", book, "--sheet", "Invoices", *flags, "--output", output)
    cell = openpyxl.load_workbook(output)["Invoices"]["F4"]
    assert (cell.value, cell.data_type) == ("=2027", "s")


def test_refusals(fourfall, book, tmp_path):
    before = book.read_bytes()
    assert (
        "the sheets are 'Summary', 'Invoices'"
        in fourfall("date", "table", book, "--sheet", "x").err
    )
    assert "never overwritten" in fourfall("date", "table", book, *FLAGS, "--output", book).err
    assert "damaged spreadsheet" in fourfall("date", "table", "-", typed=before[:-99]).err
    assert (
        "must end in .xlsx"
        in fourfall("date", "table", book, *FLAGS, "--output", tmp_path / "a.xlsm").err
    )
    assert book.read_bytes() == before


@posix_only
def test_a_workbook_past_the_limit_is_refused_within_little_memory(book):
    import resource

    archive = zipfile.ZipFile(book, "a", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open("xl/sharedStrings2.xml", "w") as part:
        part.writelines([bytes(1_000_000)] * 501)
    done = subprocess.run(
        [*COMMAND, "date", "table", book],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (100 << 20,) * 2),
    )
    assert done.stderr == b"fourfall: the workbook is larger than the limit of 500 MB unpacked\n"
