"""Take pictures of the web page. With a folder it takes every screen; without, the manual's."""

import os
import sys
import tempfile
from datetime import date
from functools import partial
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from browser import DESKTOP, PHONE, Person, chromium  # noqa: E402
from net_support import serving  # noqa: E402

from fourfall.connect4.coaching.puzzles import daily_puzzle  # noqa: E402

SHARP_PHONE, COMPILING_MS = {**PHONE, "device_scale_factor": 1.5}, 180_000
STARS = {"beginner": 3, "novice": 2}
TRAP = {"starter": 1, "moves": [3, 3, 2], "isHelped": True}
LOST = {"starter": 1, "moves": [3, 3, 2, 2, 4, 5, 1]}
MOVES, LAST_MOVE, STILL_MS = "4453366425", 5, 900
IN_THE_MANUAL = ("home-phone", "hint-phone", "review-phone")


def shoot_into(folder: Path, wanted: tuple[str, ...], name: str, person: Person) -> None:
    if not wanted or name in wanted:
        person.page.wait_for_timeout(STILL_MS)
        person.page.screenshot(path=folder / f"web-{name}.png")


def tour_alone(browser, address, shoot, size: str, device: dict) -> None:
    def store(key: str, value: dict) -> None:
        child.page.evaluate("([k, v]) => localStorage.setItem(k, JSON.stringify(v))", [key, value])

    child = Person(browser, address, **device)
    store("stars", STARS)
    child.page.reload()
    child.page.set_default_timeout(COMPILING_MS)
    child.page.emulate_media(reduced_motion="reduce")
    child.sees("Try next")
    shoot(f"home-{size}", child)
    store("game-casual", TRAP)
    child.follow("Casual")
    child.press("Hint")
    child.sees("Show me")
    shoot(f"hint-{size}", child)
    child.press("Show me")
    shoot(f"answer-{size}", child)
    child.page.go_back()
    store("game-strong", LOST)
    child.sees("Continue")
    child.page.goto(f"{address}#strong")
    child.sees("Strong wins")
    shoot(f"lost-{size}", child)
    child.press("Review")
    child.sees("Key moment:")
    shoot(f"review-{size}", child)
    child.page.go_back()
    child.page.get_by_role("switch").click()
    shoot(f"dark-{size}", child)
    child.follow("Daily puzzle")
    child.column(1)
    right = daily_puzzle(date.today()).line[0]
    child.column(1 + min(set(child.position().legal_moves) - {right})).click()
    child.sees("Try again")
    shoot(f"puzzle-{size}", child)


def tour_with_a_friend(browser, address, shoot) -> None:
    red = Person(browser, address, **SHARP_PHONE)
    link = red.start("Red")
    shoot("invite-phone", red)
    yellow = Person(browser, link, **DESKTOP)
    for ply, column in enumerate(MOVES[:-1]):
        (red, yellow)[ply % 2].column(column).click()
    yellow.column(MOVES[-1]).hover()
    shoot("game-desktop", yellow)
    yellow.column(7).click()
    red.column(LAST_MOVE)
    shoot("game-phone", red)
    for person, column in ((red, 1), (yellow, 7), (red, 5), (yellow, 7), (red, 1), (yellow, 7)):
        person.column(column).click()
    yellow.press("Rematch")
    shoot("end-phone", red)
    shoot("end-desktop", yellow)
    large = Person(browser, address, **SHARP_PHONE)
    Person(browser, large.start("<b>x</b>", columns=15, rows=15), **DESKTOP)
    large.column(8).tap()
    shoot("large-phone", large)


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "images"
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOURFALL_HOME"] = home
        with serving() as address, chromium() as browser:
            shoot = partial(shoot_into, folder, () if sys.argv[1:] else IN_THE_MANUAL)
            tour_alone(browser, address, shoot, "phone", SHARP_PHONE)
            if sys.argv[1:]:
                tour_alone(browser, address, shoot, "desktop", DESKTOP)
                tour_with_a_friend(browser, address, shoot)


if __name__ == "__main__":
    main()
