"""The date commands that answer one question."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date

import click

from fourfall._support.checks import quoted, whole_number
from fourfall.cli.date.options import (
    DateContext,
    ReadingOptions,
    WeekOptions,
    as_record,
    format_option,
    holiday_records,
    holidays_option,
    inclusive_option,
    reading_options,
    roll_option,
    skipped_lines,
    week_options,
)
from fourfall.cli.output import json_option, print_json
from fourfall.cli.usage import table_options
from fourfall.dates import gregorian, mental
from fourfall.dates.fields import SETTLED
from fourfall.dates.formats import formatted
from fourfall.dates.gregorian import MONTH_NUMBERS, WEEKDAYS, YEAR_MONTHS, in_words, month_length
from fourfall.dates.parsing import ORDER_NAMES
from fourfall.dates.spans import AGE, Difference
from fourfall.dates.terms import Terms
from fourfall.dates.workdays import NO_WEEKEND
from fourfall.screens.dates.context import skipped_by
from fourfall.storage.date_defaults import FileOptions

HOW_TO_SETTLE = (
    "For one answer, pass --order dmy (day first) or --order mdy (month first).\n"
    "To settle it for good, run: fourfall date defaults --order dmy (or mdy)"
)


@click.command(context_settings={"allow_extra_args": True})
@click.argument("start", metavar="A")
@click.argument("end", metavar="B")
@inclusive_option
@week_options
@reading_options
@table_options
@json_option
@click.pass_context
def diff(
    invocation: click.Context,
    start: str,
    end: str,
    inclusive: bool,
    working: WeekOptions,
    reading: ReadingOptions,
    source: FileOptions,
    as_json: bool,
) -> None:
    """How far it is from one date to another, or how old someone is."""
    if invocation.args:
        raise click.UsageError('Give just two dates. Put one with spaces in quotes: "1 Jan 2024".')
    context = DateContext(reading, working, source)
    context.check_flags()

    def measured(first: date, last: date) -> tuple[Difference, dict[date, str]]:
        week = context.week()
        return Difference.of(first, last, week, inclusive), week.skipped(first, last, inclusive)

    def sentences(first: date, last: date) -> list[str]:
        difference, skipped = measured(first, last)
        words = difference.in_words()
        if AGE in words:
            words[AGE] = f"{words[AGE]}, as an age"
        return [
            f"From {in_words(first)} to {in_words(last)}{', counting both' if inclusive else ''}:",
            *(f"  {line}" for line in dict.fromkeys(words.values())),
            *skipped_lines(skipped),
        ]

    if as_json:
        first, last = context.read_together([start, end])
        difference, skipped = measured(first, last)
        figures = difference._asdict() | {"span": difference.span._asdict()}
        print_json(
            {"start": str(first), "end": str(last), **figures, "holidays": holiday_records(skipped)}
        )
    else:
        _print_answers(context.readings([start, end]), sentences)
    context.warn()


# click would find the flag -h in "-1month".
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("start", metavar="DATE")
@click.argument("amounts", metavar="AMOUNT...", nargs=-1)
@roll_option
@week_options
@reading_options
@table_options
@format_option
@json_option
def add(
    start: str,
    amounts: Sequence[str],
    roll: str | None,
    working: WeekOptions,
    reading: ReadingOptions,
    source: FileOptions,
    pattern: str | None,
    as_json: bool,
) -> None:
    """Add such as 90d, -2w, 1y 6m, 10 workdays or Net 30 EOM to a date."""
    if "-h" in (start, *amounts):
        print(click.get_current_context().get_help())
        return
    if not amounts:
        raise click.UsageError("Missing argument 'AMOUNT...'.")
    for word in (start, *amounts):  # negative amounts pass for options, so click checks none
        if re.match(r"--?[a-zA-Z]", word):
            raise click.UsageError(f"No such option: {word}")
    context, terms = DateContext(reading, working, source), Terms.parse(" ".join(amounts))
    context.check_flags()

    def added(first: date) -> tuple[date, dict[date, str]]:
        result, amount = terms.due(first, context.week, roll), terms.amount
        skips = amount.working_days or roll
        return result, skipped_by(amount, terms.base(first), roll, context.week()) if skips else {}

    def sentences(first: date) -> list[str]:
        (result, skipped), unrolled = added(first), terms.due(first, context.week, None)
        rolled = f"{in_words(unrolled)}, which rolls {roll} to " if result != unrolled else ""
        answer = f"{in_words(first)} {terms} is {rolled}{in_words(result)} ({result})."
        return [answer, *skipped_lines(skipped)]

    if as_json:
        result, skipped = added(first := context.read(start))
        print_json({"start": str(first), **as_record(result), "holidays": holiday_records(skipped)})
    elif pattern:
        print(formatted(added(context.read(start))[0], pattern))
    else:
        _print_answers(context.readings([start]), sentences)
    context.warn()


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
    context, text = DateContext(reading, WeekOptions()), " ".join(words)

    def sentences(day: date) -> list[str]:
        return [
            f"{in_words(day, weekday=False)} is a {WEEKDAYS[day.weekday()]}.",
            f"That is {gregorian.place_in_year(day)} of the year.",
            *(["", *mental.working(day).splitlines()] if explain else []),
        ]

    if as_json:
        day = context.read(text)
        print_json(as_record(day) | ({"steps": dict(mental.explain(day))} if explain else {}))
    elif pattern:
        print(formatted(context.read(text), pattern))
    else:
        _print_answers(context.readings([text]), sentences)


@click.command()
@click.argument("month", required=False)
@click.argument("year", type=int, required=False)
@click.option("--first-weekday", default="monday", show_default=True, metavar="DAY")
@holidays_option
@reading_options
@table_options
def calendar(
    month: str | None,
    year: int | None,
    first_weekday: str,
    holidays: tuple[str, ...],
    reading: ReadingOptions,
    source: FileOptions,
) -> None:
    """A month, or with only a year, all twelve. Today is in brackets."""
    from fourfall.console import dates

    today = date.today()
    if year is None and month and month.isdecimal() and (len(month) > 2 or int(month) > 31):
        year, months = int(month), list(range(1, YEAR_MONTHS + 1))
    else:
        months = [today.month if month is None else _month_number(month)]
    year = gregorian.check_year(today.year if year is None else year)
    working = WeekOptions((NO_WEEKEND,), holidays)  # A holiday is marked in a weekend too.
    context = DateContext(reading, working, source, lists_holidays=True)
    last = date(year, months[-1], month_length(months[-1], year))
    context.week().check_known(date(year, months[0], 1), last)
    marked = context.week().holidays_in(year)
    context.warn([year])
    print(dates.draw_months(year, months, gregorian.weekday_named(first_weekday), today, marked))


@click.command()
@click.option("--rounds", default=5, show_default=True, metavar="N")
@click.option("--from-year", default=mental.QUIZ_YEARS[0], show_default=True, metavar="YEAR")
@click.option("--to-year", default=mental.QUIZ_YEARS[1], show_default=True, metavar="YEAR")
@click.option("--seed", type=int, metavar="N", help="Ask the same dates each time.")
def quiz(rounds: int, from_year: int, to_year: int, seed: int | None) -> None:
    """Practise finding weekdays in your head, against the clock."""
    from fourfall.console import dates

    if gregorian.check_year(from_year) > gregorian.check_year(to_year):
        raise ValueError(f"--from-year {from_year} is after --to-year {to_year}")
    dates.run_quiz(whole_number("--rounds", rounds, 1), from_year, to_year, seed)


def _print_answers(readings: Mapping[str, list[date]], answer: Callable[..., list[str]]) -> None:
    """One answer, or one for each order. All are worked out first, since any may be refused."""
    answers = {order: answer(*days) for order, days in readings.items()}
    if SETTLED in answers:
        print(*answers[SETTLED], sep="\n")
        return
    for order, lines in answers.items():
        print(f"{ORDER_NAMES[order]}:", *(f"  {line}".rstrip() for line in lines), "", sep="\n")
    print(HOW_TO_SETTLE)


def _month_number(text: str) -> int:
    if text.isdecimal() and len(text) > 2:
        raise ValueError(f"{text} is not a month; give the month first, and then the year")
    if text.isdecimal():
        return gregorian.check_month(int(text))
    if text.lower() not in MONTH_NUMBERS:
        raise ValueError(f"{quoted(text)} is not a month; write such as 3, mar or March")
    return MONTH_NUMBERS[text.lower()]
