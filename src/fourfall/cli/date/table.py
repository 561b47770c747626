"""`fourfall date table`: add columns to a file of dates."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from fourfall._drafts import replacing
from fourfall.cli.date.options import (
    ReadingOptions,
    WeekOptions,
    inclusive_option,
    note_regions,
    reading_options,
    week_options,
)
from fourfall.cli.output import Failures, is_terminal, note
from fourfall.cli.usage import bundled
from fourfall.dates.amounts import Amount
from fourfall.dates.gregorian import WEEKDAYS
from fourfall.dates.parsing import Reader
from fourfall.dates.spans import days_between
from fourfall.dates.workdays import WorkingWeek

if TYPE_CHECKING:
    from fourfall.batch.date_table import Addition
    from fourfall.batch.table_file import TableFile
    from fourfall.batch.table_structure import Structure

CHARACTERS_PER_WRITE = 1 << 16


class Wanted(NamedTuple):
    column: tuple[str, ...]
    weekday: bool
    add: tuple[str, ...]
    diff: tuple[tuple[str, str], ...]
    workdays: bool
    inclusive: bool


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
    click.option(
        "--add", metavar="AMOUNT", multiple=True, help="Add them shifted, by such as 90d or -2w."
    ),
    click.option(
        "--diff",
        nargs=2,
        metavar="FROM TO",
        multiple=True,
        help="Add the days between two columns.",
    ),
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

    FILE is never changed; - is standard input. Repeat --column, --add or --diff for more columns.
    """
    from fourfall.batch.date_table import DateTable
    from fourfall.batch.results import refuse_overwriting
    from fourfall.batch.table_file import open_table, refuse_other_formats
    from fourfall.batch.table_structure import find_structure

    if not wanted.diff and (wanted.workdays or wanted.inclusive):
        raise click.UsageError("--workdays and --inclusive need --diff FROM TO.")
    refuse_overwriting(file, output)
    refuse_other_formats(output)
    failures, week = Failures(), working.week()
    wanted = wanted._replace(workdays=wanted.workdays or any(working))
    with open_table(file) as source:
        structure = find_structure(source, [*wanted.column, *chain.from_iterable(wanted.diff)])
        additions = [
            *_from_one_date(structure, wanted, week),
            *_from_two_dates(structure, wanted, week),
        ]
        dates = DateTable(source, structure, additions, Reader(*reading))
        if structure.is_empty:
            note("The table is empty: it has no rows of dates.")
        for remark in dates.notes:
            note(remark)
        is_csv = file.lower().endswith(".csv") and not dates.has_bare_commas
        _write(
            dates.lines(structure.delimiter or ("," if is_csv else "\t"), failures.add),
            source,
            output,
        )
    note_regions(week)
    failures.finish()


def _from_one_date(
    structure: "Structure", wanted: Wanted, week: WorkingWeek
) -> Iterator["Addition"]:
    from fourfall.batch.date_table import Addition

    wants_weekday = wanted.weekday or not (wanted.add or wanted.diff)
    if not (wants_weekday or wanted.add):
        return
    columns = [*map(structure.column, wanted.column)] or [_date_column(structure)]
    for column in columns:
        whose = f" ({structure.title(column)})" if len(columns) > 1 else ""
        if wants_weekday:
            yield Addition(f"weekday{whose}", (column,), lambda day: WEEKDAYS[day.weekday()])
        for amount in map(Amount.parse, wanted.add):
            yield Addition(
                str(amount).replace(",", "") + whose, (column,), partial(amount.added_to, week=week)
            )


def _from_two_dates(
    structure: "Structure", wanted: Wanted, week: WorkingWeek
) -> Iterator["Addition"]:
    from fourfall.batch.date_table import Addition

    inclusive = wanted.inclusive
    for names in wanted.diff:
        columns = tuple(map(structure.column, names))
        whose = f" ({' to '.join(map(structure.title, columns))})" if len(wanted.diff) > 1 else ""
        yield Addition(f"days{whose}", columns, partial(days_between, inclusive=inclusive))
        if wanted.workdays:
            yield Addition(
                f"working days{whose}", columns, partial(week.count, inclusive=inclusive)
            )


def _date_column(structure: "Structure") -> int:
    if structure.is_empty and structure.width > 1:
        raise ValueError("the table is empty, so it has no column of dates")
    if not structure.date_columns and structure.width > 1:
        raise ValueError("found no column of dates in the first rows; name it with --column")
    if len(structure.date_columns) > 1:
        title = structure.title(structure.date_columns[0])
        note(f"Using the dates in {title}; --column picks another.")
    return next(iter(structure.date_columns), 0)


def _write(lines: Iterable[str], source: "TableFile", output: Path | None) -> None:
    """In the encoding that came in, except on a terminal."""
    from fourfall.batch.table_file import readable

    pieces = _joined(lines)
    if output is None and is_terminal(sys.stdout):
        sys.stdout.writelines(map(readable, pieces))
        return
    with replacing(output) if output else nullcontext(sys.stdout.buffer) as stream:
        stream.write(source.encoding.mark)
        stream.writelines(piece.encode(source.encoding.name, source.errors) for piece in pieces)


def _joined(lines: Iterable[str]) -> Iterator[str]:
    """Pieces that are large enough to write quickly, and small enough to hold."""
    waiting, length = [], 0
    for line in lines:
        waiting.append(line)
        if (length := length + len(line)) >= CHARACTERS_PER_WRITE:
            yield "".join(waiting)
            waiting, length = [], 0
    yield "".join(waiting)
