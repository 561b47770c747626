"""A date calculator with a menu. Run it with: python date.py"""

import sys

FIRST_YEAR = 1
LAST_YEAR = 9999
JANUARY = 1
FEBRUARY = 2
DECEMBER = 12
MONTH_LENGTHS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
YEARS_BETWEEN_LEAPS = 4
CENTURY = 100
YEARS_BETWEEN_LEAP_CENTURIES = 400
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
YEAR_THAT_BEGAN_ON_A_MONDAY = 2001

NEW_DATE = 0
PRINT = 1
FORWARD = 2
BACKWARD = 3
DIFFERENCE = 4
TRACED_DIFFERENCE = 5
WEEKDAY = 6
QUIT = 9
MENU = {
    NEW_DATE: "Enter a new date of interest",
    PRINT: "Print the current date of interest",
    FORWARD: "Move one day forward in time",
    BACKWARD: "Move one day backward in time",
    DIFFERENCE: "Day difference finder",
    TRACED_DIFFERENCE: "Day difference finder (with debugging)",
    WEEKDAY: "Find the day of the week",
    QUIT: "Quit",
}
RULE = "+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-"


class Date:
    """A day of the years 1 to 9999. An impossible date raises a ValueError."""

    def __init__(self, month: int, day: int, year: int) -> None:
        self._month = month
        self._day = day
        self._year = year
        has_real_month = FIRST_YEAR <= year <= LAST_YEAR and JANUARY <= month <= DECEMBER
        if not has_real_month or not 1 <= day <= self._month_length():
            raise ValueError(f"there is no such date as {self}")

    def is_leap_year(self) -> bool:
        if self._year % CENTURY == 0:
            return self._year % YEARS_BETWEEN_LEAP_CENTURIES == 0
        return self._year % YEARS_BETWEEN_LEAPS == 0

    def _month_length(self) -> int:
        length = MONTH_LENGTHS[self._month - JANUARY]
        if self._month == FEBRUARY and self.is_leap_year():
            length += 1
        return length

    def tomorrow(self) -> None:
        """Move one day forward."""
        if self._day < self._month_length():
            self._day += 1
            return
        if self._month < DECEMBER:
            self._month += 1
        elif self._year < LAST_YEAR:
            self._month = JANUARY
            self._year += 1
        else:
            raise ValueError(f"{self} is the last day of the calendar")
        self._day = 1

    def yesterday(self) -> None:
        """Move one day back."""
        if self._day > 1:
            self._day -= 1
            return
        if self._month > JANUARY:
            self._month -= 1
        elif self._year > FIRST_YEAR:
            self._month = DECEMBER
            self._year -= 1
        else:
            raise ValueError(f"{self} is the first day of the calendar")
        self._day = self._month_length()

    def is_before(self, other: "Date") -> bool:
        if self._year != other._year:
            return self._year < other._year
        if self._month != other._month:
            return self._month < other._month
        return self._day < other._day

    def is_after(self, other: "Date") -> bool:
        return other.is_before(self)

    def diff(self, other: "Date", trace: bool = False) -> int:
        """The days from this date to the other. With `trace`, print the dates on the way."""
        walker = Date(other._month, other._day, other._year)  # a copy, so neither date changes
        days = 0
        while self.is_before(walker):
            walker.yesterday()
            days += 1
            if trace and self.is_before(walker):  # The earlier of the two is never printed.
                walker.print()
        while self.is_after(walker):
            walker.tomorrow()
            days -= 1
            if trace:
                walker.print()
        return days

    def day_of_week(self) -> str:
        monday = Date(JANUARY, 1, YEAR_THAT_BEGAN_ON_A_MONDAY)
        return WEEKDAYS[monday.diff(self) % len(WEEKDAYS)]

    def print(self) -> None:
        print(self)

    def __str__(self) -> str:
        return f"{self._month}/{self._day}/{self._year}"


def ask_for_number(prompt: str) -> int:
    while True:
        answer = input(prompt)
        if not sys.stdin.isatty():  # Show piped input, as a keyboard would have.
            print(answer)
        if answer.strip().isdecimal():
            return int(answer)
        print("Please enter a whole number.")


def ask_for_date(heading: str) -> Date:
    print(heading)
    while True:
        month = ask_for_number(f"  Enter a month ({JANUARY}-{DECEMBER}): ")
        day = ask_for_number("  Enter a legal day (of that month): ")
        year = ask_for_number("  Enter a year: ")
        try:
            return Date(month, day, year)
        except ValueError as error:
            print(f"Sorry, {error}.")


def print_menu(date: Date) -> None:
    print(f"\n{RULE}\n\nThe date under consideration is {date}\n")
    for number, description in MENU.items():
        print(f"  ({number}) {description}")
    print()


def print_difference(date: Date, other: Date, trace: bool) -> None:
    days = date.diff(other, trace)
    print(f"\nBetween {date} and {other} there are {days} days.")


def use_date(date: Date, choice: int) -> None:
    """Carry out an option that needs no more input. The menu prints the date in any case."""
    try:
        if choice == FORWARD:
            date.tomorrow()
        elif choice == BACKWARD:
            date.yesterday()
        elif choice == WEEKDAY:
            print(f"\nThe date {date} is a {date.day_of_week()}.")
    except ValueError as error:
        print(f"\n{error}.")


def ask_for_choice(date: Date) -> int:
    print_menu(date)
    while True:
        choice = ask_for_number("Your choice: ")
        if choice in MENU:
            return choice
        print(f"There is no option {choice}.")


def main() -> None:
    print("Welcome to the date calculator...\n")
    date = ask_for_date("Enter a date you're interested in.")
    choice = ask_for_choice(date)
    while choice != QUIT:
        if choice == NEW_DATE:
            date = ask_for_date("\nEnter a new date of interest:")
        elif choice in (DIFFERENCE, TRACED_DIFFERENCE):
            other = ask_for_date("\nEnter another valid date:")
            print_difference(date, other, choice == TRACED_DIFFERENCE)
        else:
            use_date(date, choice)
        choice = ask_for_choice(date)


if __name__ == "__main__":
    try:
        main()
    except (EOFError, KeyboardInterrupt):
        sys.exit("\nGoodbye.")
