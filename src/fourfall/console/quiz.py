"""Practise naming the weekday of a date in your head."""

import random
from datetime import date
from time import perf_counter

from fourfall._support.checks import quoted
from fourfall.console.prompt import ask
from fourfall.dates import mental
from fourfall.dates.gregorian import WEEKDAYS, in_words


def run(rounds: int, first_year: int, last_year: int, seed: int | None) -> None:
    chance = random.Random(seed)
    print("Name each weekday: mon, tu, Friday, or 0 for Sunday to 6 for Saturday.")
    results: list[tuple[bool, float]] = []
    try:
        for number in range(1, rounds + 1):
            day = mental.random_day(chance, first_year, last_year)
            results.append(_round(f"\n{number}/{rounds}  {in_words(day, weekday=False)}? ", day))
    finally:
        if results:
            right, seconds = map(sum, zip(*results, strict=True))
            print(f"\n{right} of {len(results)} right, in {seconds / len(results):.1f} s each.")


def _round(question: str, day: date) -> tuple[bool, float]:
    started = perf_counter()
    answer, weekday = ask(question, _read_weekday), WEEKDAYS[day.weekday()]
    seconds = perf_counter() - started
    if answer == weekday:
        print(f"Right, in {seconds:.1f} s.")
    else:
        print(f"No, it is a {weekday}:\n{mental.working(day)}")
    return answer == weekday, seconds


def _read_weekday(text: str) -> str:
    fitting = [
        name
        for number, name in enumerate(mental.FROM_SUNDAY)
        if text == str(number) or name.lower().startswith(text.lower())
    ]
    if len(fitting) != 1:
        raise ValueError(f"{quoted(text)} does not name one day; write such as tu, sat or 3")
    return fitting[0]
