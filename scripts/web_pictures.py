"""Take pictures of the web page. With a folder it takes every screen; without, the manual's."""

import os
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from browser import DESKTOP, PHONE, Person, chromium  # noqa: E402
from net_support import serving  # noqa: E402

MOVES, LAST_MOVE, STILL_MS = "4453366425", 5, 900
IN_THE_MANUAL = ("game-desktop", "game-phone")


def tour(browser, address, folder: Path, wanted: tuple[str, ...]) -> None:
    def shoot(name: str, person: Person) -> None:
        if not wanted or name in wanted:
            person.page.wait_for_timeout(STILL_MS)
            person.page.screenshot(path=folder / f"web-{name}.png")

    red = Person(browser, address, **PHONE, device_scale_factor=1.5)
    shoot("start-phone", red)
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
    large = Person(browser, address, **PHONE, device_scale_factor=1.5)
    Person(browser, large.start("<b>x</b>", columns=15, rows=15), **DESKTOP)
    large.column(8).tap()
    shoot("large-phone", large)


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "images"
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOURFALL_HOME"] = home
        with serving() as address, chromium() as browser:
            tour(browser, address, folder, () if sys.argv[1:] else IN_THE_MANUAL)


if __name__ == "__main__":
    main()
