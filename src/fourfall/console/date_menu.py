"""The course's date menu, which here also takes a whole date as people write it."""

from fourfall.classic import date as classic
from fourfall.console.prompt import ask, number_in
from fourfall.dates import Date
from fourfall.dates.fields import MONTH_FIRST
from fourfall.dates.gregorian import YEAR_MONTHS, check_day, check_month
from fourfall.dates.parsing import DateReader
from fourfall.screens.dates.context import read_typed, settled


def run() -> None:
    print("Welcome to the date calculator...\n")
    date = _ask_date("Enter a date you're interested in.")
    while (choice := _ask_choice(date)) != classic.QUIT:
        if choice == classic.NEW_DATE:
            date = _ask_date("\nEnter a new date of interest:")
        elif choice in (classic.DIFFERENCE, classic.TRACED_DIFFERENCE):
            other = _ask_date("\nEnter another valid date:")
            classic.print_difference(date, other, choice == classic.TRACED_DIFFERENCE)
        else:
            classic.use_date(date, choice)


def _ask_choice(date: Date) -> int:
    classic.print_menu(date)
    return ask("Your choice: ", _read_choice)


def _read_choice(text: str) -> int:
    options = f"{classic.NEW_DATE} to {classic.WEEKDAY}, or {classic.QUIT} to quit"
    if (choice := number_in(text, options)) not in classic.MENU:
        raise ValueError(f"there is no option {choice}; please enter {options}")
    return choice


def _ask_date(heading: str) -> Date:
    print(heading)
    month = ask(f"  Enter a month (1-{YEAR_MONTHS}): ", _read_month_or_date)
    if isinstance(month, Date):
        return month
    day = ask(
        "  Enter a legal day (of that month): ",
        lambda text: check_day(month, number_in(text, "a day")),
    )
    return ask("  Enter a year: ", lambda text: Date(month, day, number_in(text, "a year")))


def _read_month_or_date(text: str) -> int | Date:
    if len(text) >= len("1/1/1"):
        return Date.from_date(read_typed(text, settled(DateReader(), [text], MONTH_FIRST)))
    return check_month(number_in(text, "a month's number, or a whole date"))
