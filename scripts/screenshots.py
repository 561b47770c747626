"""Photograph the real window for the docs, or with --all, every screen at three sizes."""

import argparse
import os
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import pygame

from fourfall.play.profile import Profile
from fourfall.play.tetris.session import Choice, Session
from fourfall.tetris import Action
from fourfall.window.app import App
from fourfall.window.home import Home
from fourfall.window.tetris.game import TetrisScreen

IMAGES = Path(__file__).parent.parent / "docs" / "images"
IN_THE_DOCS = ("home", "tetris", "dates")
USUAL_SIZE = (1280, 800)
ALL_SIZES = ((800, 600), USUAL_SIZE, (2560, 1600))
FRAME_MS = 10


def wait(app: App, milliseconds: int) -> None:
    for _ in range(milliseconds // FRAME_MS):
        app.screen.update(FRAME_MS)
    app.draw()


def press(app: App, *names: str) -> None:
    for name in names:
        app.draw()
        app.screen.form.widgets[name].activate()
    app.draw()


def play_tetris(app: App, pieces: int) -> None:
    game = app.screen.session.game
    for index in range(pieces):
        wait(app, 400)
        for action in [(Action.LEFT, Action.RIGHT)[index % 2]] * (index % 5) + [Action.HARD_DROP]:
            game.tap(action)
    wait(app, 60)


def tetris_tour(app: App) -> Iterator[str]:
    press(app, "Tetris", "Play")
    yield "tetris-countdown"
    wait(app, 1500)
    play_tetris(app, 60)
    wait(app, 800)
    yield "tetris-results"
    press(app, "Replay")
    wait(app, 6000)
    yield "tetris-replay"
    press(app, "Back", "Leave", "Records")
    yield "tetris-records"
    press(app, "Back")
    app.open(TetrisScreen(app, Session(app.profile, Choice(seed=3))))
    wait(app, 1500)
    app.screen.session.game.tap(Action.HOLD)
    play_tetris(app, 12)
    yield "tetris"
    press(app, "Pause")
    wait(app, FRAME_MS)
    yield "tetris-pause"
    press(app, "How to play")
    yield "tetris-help"
    press(app, "Got it", "Save and leave")
    yield "tetris-setup"


def home_tour(app: App) -> Iterator[str]:
    yield "home"
    press(app, "Settings")
    app.profile.change(keys_hold=["c", "x"])
    yield "settings"


def dates_tour(app: App) -> Iterator[str]:
    press(app, "Dates")
    for field, text in (("To", "1 Nov 2004"), ("From", "10/28/1929")):
        app.screen.form.widgets[field].typed(text)
    yield "dates"
    app.screen.form.widgets["To"].typed("03-04-2020")
    yield "dates-ambiguous"


TOURS: dict[str, Callable[[App], Iterator[str]]] = {
    "home": home_tour,
    "tetris": tetris_tour,
    "dates": dates_tour,
}


def photographs(tour: str, size: tuple[int, int]) -> Iterator[tuple[str, pygame.Surface]]:
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOURFALL_HOME"] = home
        with Profile() as profile:
            app = App(profile, size)
            app.open(Home(app))
            for name in TOURS[tour](app):
                app.draw()
                yield name, app.canvas.surface
            app.shut_down()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER", help="where to put them all")
    parser.add_argument("--tour", choices=TOURS, action="append", help="only these screens")
    options = parser.parse_args()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    folder = options.all or IMAGES
    folder.mkdir(parents=True, exist_ok=True)
    for size in ALL_SIZES if options.all else [USUAL_SIZE]:
        for tour in options.tour or TOURS:
            for name, surface in photographs(tour, size):
                if options.all:
                    pygame.image.save(surface, folder / f"{name}-{size[0]}.png")
                elif name in IN_THE_DOCS:
                    pygame.image.save(surface, folder / f"{name}.png")


if __name__ == "__main__":
    main()
