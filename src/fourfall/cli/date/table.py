"""`fourfall date table`: add columns to a file of dates."""

import gc
import sys
from contextlib import nullcontext, suppress
from functools import cache
from itertools import chain
from pathlib import Path

import click

from fourfall._drafts import replacing
from fourfall.cli.date import options
from fourfall.cli.date.options import DateContext, ReadingOptions, WeekOptions
from fourfall.cli.output import Failures, is_terminal, note
from fourfall.cli.usage import bundled
from fourfall.dates.formats import COUNTS, EXCEL, EXCEL_1904
from fourfall.dates.parsing import Reader
from fourfall.play.dates.today import read_typed
from fourfall.tables import workbooks as workbook
from fourfall.tables import writing as text_output
from fourfall.tables.dates.additions import Planner, Wanted
from fourfall.tables.dates.table import DateTable
from fourfall.tables.layout import find_structure
from fourfall.tables.reading import TableFile, readable, refuse_other_formats
from fourfall.tables.results import refuse_overwriting

YOUNG_OBJECTS = 20_000  # More than a block of rows has, so no time goes on searching those.

wanted_options = bundled(
    "wanted",
    Wanted,
    click.option(
        "--column",
        metavar="NAME",
        multiple=True,
        help="The dates, by name or number.  [default: found]",
    ),
    click.option("--weekday", is_flag=True, help="Add their weekday. This is the default."),
    click.option("--week", is_flag=True, help="Add their ISO week number."),
    click.option(
        "--add",
        metavar="AMOUNT",
        multiple=True,
        help='Add them shifted: by such as 90d, or by a column, as in "Terms days".',
    ),
    click.option(
        "--diff",
        nargs=2,
        metavar="FROM TO",
        multiple=True,
        help="Add the days between two columns, or a column and a date such as today.",
    ),
    click.option("--workdays", is_flag=True, help="With --diff, add the working days too."),
    options.inclusive_option,
    options.roll_option,
    options.format_option,
)


@click.command("table")
@click.argument("file")
@wanted_options
@options.week_options
@options.reading_options
@click.option("--sheet", "sheet_name", metavar="NAME", help="The sheet of a workbook.")
@click.option("--output", type=click.Path(path_type=Path), help="Write to this .csv or .xlsx file.")
def table(
    file: str,
    wanted: Wanted,
    working: WeekOptions,
    reading: ReadingOptions,
    sheet_name: str | None,
    output: Path | None,
) -> None:
    """Add columns of dates or days to a CSV file or a workbook.

    FILE is never changed; - is standard input. Repeat --column, --add or --diff for more columns.
    """
    _refuse_idle_flags(wanted)
    refuse_other_formats(output)
    gc.set_threshold(YOUNG_OBJECTS)
    desk, failures = DateContext(reading, working), Failures()
    for source_name in (file, *desk.holiday_names):
        refuse_overwriting(source_name, output)
    desk.check_flags()
    wanted = wanted._replace(workdays=wanted.workdays or any(working))
    with workbook.open_source(file, sheet_name) as (source, sheet):
        reader = desk.reader
        if sheet and sheet.has_siblings and sheet_name is None:
            note(f"Using the sheet {sheet.title!r}; --sheet picks another.")
        if sheet and reader.input_format == EXCEL and sheet.epoch.date() == COUNTS[EXCEL_1904][0]:
            reader = Reader(*reading._replace(input_format=EXCEL_1904))
        structure = find_structure(source, _column_names(wanted), reader)
        additions = Planner(structure, wanted, desk.week, desk.read, cache(note)).additions()
        dates = DateTable(source, structure, additions, reader, desk.saved.order)
        if structure.is_empty:
            note("The table is empty: it has no rows of dates.")
        for remark in dates.notes:
            note(remark)
        if output and output.suffix.lower() in workbook.SUFFIXES:
            _write_workbook(dates, sheet, output, failures)
        else:
            is_csv = (
                any(str(name).lower().endswith(".csv") for name in (file, output))
                and not dates.has_bare_commas
            )
            _write_text(dates, source, "," if is_csv else "\t", output, failures)
    desk.warn()
    failures.finish()


def _refuse_idle_flags(wanted: Wanted) -> None:
    shifts = wanted.add or wanted.roll
    if not wanted.diff and (wanted.workdays or wanted.inclusive):
        raise click.UsageError("--workdays and --inclusive need --diff FROM TO.")
    if wanted.pattern and not shifts:
        raise click.UsageError('--format is for shifted dates. To rewrite a date, add "--add 0d".')


def _column_names(wanted: Wanted) -> list[str]:
    """Those that help to find the header. A side of --diff may be a date instead."""
    names = list(wanted.column)
    for name in chain.from_iterable(wanted.diff):
        with suppress(ValueError):
            read_typed(name, Reader())
            continue
        names.append(name)
    return names


def _write_workbook(
    dates: DateTable, sheet: workbook.Sheet | None, output: Path, failures: Failures
) -> None:
    has_macros = sheet is not None and any(
        "vbaProject" in name for name in sheet.archive.namelist()
    )
    if output.suffix.lower() != (suffix := workbook.SUFFIXES[has_macros]):
        raise ValueError(
            f"a workbook {'with' if has_macros else 'without'} macros must end in {suffix}"
        )
    blocks = dates.blocks(failures.add)
    with replacing(output) as file:
        if sheet is None:
            workbook.write_new(
                file, chain([dates.top()], blocks), dates.width, dates.structure.delimiter
            )
            return
        from fourfall.tables.sheet_xml import SheetEditor

        editor = SheetEditor(sheet)
        for remark in editor.notes:
            note(remark)
        editor.write(file, dates.top(), blocks)


def _write_text(
    dates: DateTable, source: TableFile, delimiter: str, output: Path | None, failures: Failures
) -> None:
    """In the encoding that came in, except on a terminal."""
    if source.delimiter:
        note("Text holds only this sheet's values. To keep all, give an --output in .xlsx.")
    blocks = dates.blocks(failures.add)
    pieces = text_output.pieces(dates, blocks, dates.structure.delimiter or delimiter)
    if output is None and is_terminal(sys.stdout):
        sys.stdout.writelines(map(readable, pieces))
        return
    with replacing(output) if output else nullcontext(sys.stdout.buffer) as stream:
        stream.write(source.encoding.mark)
        stream.writelines(piece.encode(source.encoding.name, source.errors) for piece in pieces)
