"""`fourfall date table`: add columns to a file of dates."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from fourfall.cli.date.options import (
    ReadingOptions,
    WeekOptions,
    inclusive_option,
    reading_options,
    week_options,
)
from fourfall.cli.output import Failures, is_terminal, note
from fourfall.cli.usage import bundled
from fourfall.dates.amounts import Amount
from fourfall.dates.gregorian import WEEKDAYS
from fourfall.dates.parsing import Reader
from fourfall.dates.spans import days_between

if TYPE_CHECKING:
    from fourfall.batch.date_table import Addition
    from fourfall.batch.table_file import TableFile
    from fourfall.batch.table_layout import Layout

ROWS_PER_WRITE = 2_000


class Wanted(NamedTuple):
    column: str | None
    weekday: bool
    add: str | None
    diff: tuple[str, str] | None
    workdays: bool
    inclusive: bool


wanted_options = bundled(
    "wanted",
    Wanted,
    click.option(
        "--column", metavar="NAME", help="The dates, by name or number.  [default: found]"
    ),
    click.option("--weekday", is_flag=True, help="Add their weekday. This is the default."),
    click.option("--add", metavar="AMOUNT", help="Add them shifted, by such as 90d or -2w."),
    click.option("--diff", nargs=2, metavar="FROM TO", help="Add the days between two columns."),
    click.option("--workdays", is_flag=True, help="With --diff, add the working days too."),
    inclusive_option,
)


@click.command()
@click.argument("file")
@wanted_options
@week_options
@reading_options
@click.option("--output", type=click.Path(path_type=Path), help="Write to this file.")
def table(
    file: str, wanted: Wanted, working: WeekOptions, reading: ReadingOptions, output: Path | None
) -> None:
    """Add a weekday, a difference or a shifted date to each row of a CSV, a TSV or a list.

    FILE is never changed; - is standard input.
    """
    from fourfall.batch.date_table import DateTable
    from fourfall.batch.results import refuse_overwriting
    from fourfall.batch.table_file import open_table
    from fourfall.batch.table_layout import find_layout

    if not wanted.diff and (wanted.workdays or wanted.inclusive):
        raise click.UsageError("--workdays and --inclusive need --diff FROM TO.")
    refuse_overwriting(file, output)
    failures = Failures()
    with open_table(file) as source:
        layout = find_layout(
            source, [name for name in (wanted.column, *(wanted.diff or ())) if name]
        )
        dates = DateTable(
            source, layout, list(_additions(layout, wanted, working)), Reader(*reading)
        )
        for remark in dates.notes:
            note(remark)
        is_csv = file.lower().endswith(".csv") and not dates.has_bare_commas
        _write(
            dates.lines(layout.delimiter or ("," if is_csv else "\t"), failures.add), source, output
        )
    failures.finish()


def _additions(layout: "Layout", wanted: Wanted, working: WeekOptions) -> Iterator["Addition"]:
    from fourfall.batch.date_table import Addition

    week, inclusive = working.week(), wanted.inclusive
    if wanted.weekday or not (wanted.add or wanted.diff):
        column = _date_column(layout, wanted.column)
        yield Addition("weekday", (column,), lambda day: WEEKDAYS[day.weekday()])
    if wanted.add:
        amount, column = Amount.parse(wanted.add), _date_column(layout, wanted.column)
        yield Addition(str(amount).replace(",", ""), (column,), partial(amount.added_to, week=week))
    if wanted.diff:
        columns = tuple(map(layout.column, wanted.diff))
        yield Addition("days", columns, partial(days_between, inclusive=inclusive))
        if wanted.workdays or any(working):
            yield Addition("working days", columns, partial(week.count, inclusive=inclusive))


def _date_column(layout: "Layout", name: str | None) -> int:
    if name is not None:
        return layout.column(name)
    if not layout.date_columns and layout.width > 1:
        raise ValueError("found no column of dates in the first rows; name it with --column")
    if len(layout.date_columns) > 1:
        note(f"Using the dates in {layout.title(layout.date_columns[0])}; --column picks another.")
    return next(iter(layout.date_columns), 0)


def _write(lines: Iterable[str], source: "TableFile", output: Path | None) -> None:
    """In the encoding that came in, except on a terminal."""
    from fourfall.batch.table_file import readable
    from fourfall.storage.files import replacing

    rows = iter(lines)
    pieces = iter(lambda: "".join(islice(rows, ROWS_PER_WRITE)), "")
    if output is None and is_terminal(sys.stdout):
        sys.stdout.writelines(map(readable, pieces))
        return
    with replacing(output) if output else nullcontext(sys.stdout.buffer) as stream:
        stream.write(source.encoding.mark)
        stream.writelines(piece.encode(source.encoding.name, source.errors) for piece in pieces)
