"""The date commands that answer one question."""

import re
from collections.abc import Sequence
from datetime import date

import click

from fourfall._checks import quoted, whole_number
from fourfall.cli.date.options import (
    DateContext,
    ReadingOptions,
    WeekOptions,
    as_record,
    format_option,
    holiday_records,
    holidays_option,
    inclusive_option,
    print_skipped,
    reading_options,
    roll_option,
    week_options,
)
from fourfall.cli.output import json_option, note, print_json
from fourfall.dates import gregorian, mental
from fourfall.dates.amounts import Amount
from fourfall.dates.difference import Difference
from fourfall.dates.fields import DAY_FIRST, MONTH_FIRST
from fourfall.dates.formats import formatted
from fourfall.dates.gregorian import MONTH_NUMBERS, WEEKDAYS, YEAR_MONTHS, in_words
from fourfall.dates.parsing import Reader
from fourfall.play.dates.office import skipped_by


@click.command(context_settings={"allow_extra_args": True})
@click.argument("start", metavar="A")
@click.argument("end", metavar="B")
@inclusive_option
@week_options
@reading_options
@json_option
@click.pass_context
def diff(
    context: click.Context,
    start: str,
    end: str,
    inclusive: bool,
    working: WeekOptions,
    reading: ReadingOptions,
    as_json: bool,
) -> None:
    """How far it is from one date to another."""
    if context.args:
        raise click.UsageError('Give just two dates. Put one with spaces in quotes: "1 Jan 2024".')
    desk = DateContext(reading, working)
    first, last = desk.read(start), desk.read(end)
    if not (desk.reader.order or desk.saved.order):
        _warn_of_mixed_orders(start, end, desk.reader)
    difference = Difference.of(first, last, desk.week(), inclusive)
    skipped = desk.week().skipped(first, last, inclusive)
    desk.warn()
    if as_json:
        figures = difference._asdict() | {"span": difference.span._asdict()}
        print_json(
            {"start": str(first), "end": str(last), **figures, "holidays": holiday_records(skipped)}
        )
        return
    print(f"From {in_words(first)} to {in_words(last)}{', counting both' if inclusive else ''}:")
    for line in dict.fromkeys(difference.in_words().values()):
        print(f"  {line}")
    print_skipped(skipped)


# click would find the flag -h in "-1month".
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("start", metavar="DATE")
@click.argument("amounts", metavar="AMOUNT...", nargs=-1)
@roll_option
@week_options
@reading_options
@format_option
@json_option
def add(
    start: str,
    amounts: Sequence[str],
    roll: str | None,
    working: WeekOptions,
    reading: ReadingOptions,
    pattern: str | None,
    as_json: bool,
) -> None:
    """Add such as 90d, -2w, 1y 6m, 3 months or 10 workdays to a date."""
    if "-h" in (start, *amounts):
        print(click.get_current_context().get_help())
        return
    if not amounts:
        raise click.UsageError("Missing argument 'AMOUNT...'.")
    for word in (start, *amounts):  # negative amounts pass for options, so click checks none
        if re.match(r"--?[a-zA-Z]", word):
            raise click.UsageError(f"No such option: {word}")
    desk = DateContext(reading, working)
    first, amount = desk.read(start), Amount.parse(" ".join(amounts))
    desk.check_flags()
    unrolled, result = (amount.added_to(first, desk.week, way) for way in (None, roll))
    skipped = skipped_by(amount, first, roll, desk.week()) if amount.working_days or roll else {}
    desk.warn()
    if as_json:
        print_json({"start": str(first), **as_record(result), "holidays": holiday_records(skipped)})
    elif pattern:
        print(formatted(result, pattern))
    else:
        rolled = f"{in_words(unrolled)}, which rolls {roll} to " if result != unrolled else ""
        print(f"{in_words(first)} {amount} is {rolled}{in_words(result)} ({result}).")
        print_skipped(skipped)


@click.command()
@click.argument("words", metavar="DATE", nargs=-1, required=True)
@click.option("--explain", is_flag=True, help="Show how to work it out in your head.")
@reading_options
@format_option
@json_option
def weekday(
    words: Sequence[str], explain: bool, reading: ReadingOptions, pattern: str | None, as_json: bool
) -> None:
    """The day of the week, the ISO week and the day of the year."""
    day = DateContext(reading, WeekOptions()).read(" ".join(words))
    if as_json:
        print_json(as_record(day) | ({"steps": dict(mental.explain(day))} if explain else {}))
    elif pattern:
        print(formatted(day, pattern))
    else:
        print(f"{in_words(day, weekday=False)} is a {WEEKDAYS[day.weekday()]}.")
        print(f"That is {gregorian.place_in_year(day)} of the year.")
        if explain:
            print(f"\n{mental.working(day)}")


@click.command()
@click.argument("month", required=False)
@click.argument("year", type=int, required=False)
@click.option("--first-weekday", default="monday", show_default=True, metavar="DAY")
@holidays_option
def calendar(
    month: str | None, year: int | None, first_weekday: str, holidays: tuple[str, ...]
) -> None:
    """A month, or with only a year, all twelve. Today is in brackets."""
    from fourfall.console import calendar as pages

    today = date.today()
    if year is None and month and month.isdecimal() and (len(month) > 2 or int(month) > 31):
        year, months = int(month), list(range(1, YEAR_MONTHS + 1))
    else:
        months = [today.month if month is None else _month_number(month)]
    year = gregorian.check_year(today.year if year is None else year)
    desk = DateContext(ReadingOptions(), WeekOptions(holidays=holidays))
    marked = desk.week().holidays_in(year)
    desk.warn([year])
    print(pages.draw(year, months, gregorian.weekday_named(first_weekday), today, marked))


@click.command()
@click.option("--rounds", default=5, show_default=True, metavar="N")
@click.option("--from-year", default=mental.QUIZ_YEARS[0], show_default=True, metavar="YEAR")
@click.option("--to-year", default=mental.QUIZ_YEARS[1], show_default=True, metavar="YEAR")
@click.option("--seed", type=int, metavar="N", help="Ask the same dates each time.")
def quiz(rounds: int, from_year: int, to_year: int, seed: int | None) -> None:
    """Practise finding weekdays in your head, against the clock."""
    from fourfall.console import quiz as practice

    if gregorian.check_year(from_year) > gregorian.check_year(to_year):
        raise ValueError(f"--from-year {from_year} is after --to-year {to_year}")
    practice.run(whole_number("--rounds", rounds, 1), from_year, to_year, seed)


def _warn_of_mixed_orders(one: str, other: str, reader: Reader) -> None:
    """Each date is read on its own, which may not be what was meant."""
    fits = reader.orders_that_fit
    for proof, doubtful in ((one, other), (other, one)):
        if (orders := fits(proof)) in ([DAY_FIRST], [MONTH_FIRST]) and len(fits(doubtful)) > 1:
            alike = reader.in_order(orders[0]).read(doubtful)
            if alike != reader.read(doubtful):
                note(
                    f"The two dates were read in opposite orders. If {doubtful} is "
                    f"{in_words(alike, weekday=False)}, pass --order {orders[0]}."
                )


def _month_number(text: str) -> int:
    if text.isdecimal() and len(text) > 2:
        raise ValueError(f"{text} is not a month; give the month first, and then the year")
    if text.isdecimal():
        return gregorian.check_month(int(text))
    if text.lower() not in MONTH_NUMBERS:
        raise ValueError(f"{quoted(text)} is not a month; write such as 3, mar or March")
    return MONTH_NUMBERS[text.lower()]
