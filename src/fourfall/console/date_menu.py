"""The classic date calculator: a menu around one date of interest."""

from fourfall.console.prompt import ask, number_in
from fourfall.dates import Date
from fourfall.dates.fields import MONTH_FIRST
from fourfall.dates.gregorian import YEAR_MONTHS, check_day, check_month
from fourfall.dates.parsing import DateReader
from fourfall.screens.dates.context import read_typed, settled

RULE = "+-" * 28
NEW, PRINT, FORWARD, BACKWARD, DIFFERENCE, TRACED_DIFFERENCE, WEEKDAY, QUIT = 0, 1, 2, 3, 4, 5, 6, 9
MENU = {
    NEW: "Enter a new date of interest",
    PRINT: "Print the current date of interest",
    FORWARD: "Move one day forward in time",
    BACKWARD: "Move one day backward in time",
    DIFFERENCE: "Day difference finder",
    TRACED_DIFFERENCE: "Day difference finder (with debugging)",
    WEEKDAY: "Find the day of the week",
    QUIT: "Quit",
}


def run() -> None:
    print("Welcome to the date calculator...\n")
    date = _ask_date("Enter a date you're interested in.")
    while (choice := _ask_choice(date)) != QUIT:
        if choice == NEW:
            date = _ask_date("\nEnter a new date of interest:")
        elif choice in (FORWARD, BACKWARD):
            _step(date, choice)
        elif choice in (DIFFERENCE, TRACED_DIFFERENCE):
            other = _ask_date("\nEnter another valid date:")
            days = date.diff(other, trace=choice == TRACED_DIFFERENCE)
            print(f"\nBetween {date} and {other} there are {days} days.")
        elif choice == WEEKDAY:
            print(f"\nThe date {date} is a {date.day_of_week()}.")


def _step(date: Date, choice: int) -> None:
    try:
        date.tomorrow() if choice == FORWARD else date.yesterday()
    except ValueError as error:
        print(f"\n{error}.")


def _ask_choice(date: Date) -> int:
    print(f"\n{RULE}\n\nThe date under consideration is {date}\n")
    for number, words in MENU.items():
        print(f"  ({number}) {words}")
    print()
    return ask("Your choice: ", _read_choice)


def _read_choice(text: str) -> int:
    options = f"{NEW} to {WEEKDAY}, or {QUIT} to quit"
    if (choice := number_in(text, options)) not in MENU:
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
