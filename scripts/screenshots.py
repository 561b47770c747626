"""Photograph the real window for the docs, or with --all, every screen at three sizes."""

import argparse
import os
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import pygame

from fourfall.connect4 import Computer, Position, Rules
from fourfall.play.connect4.games import Seats
from fourfall.play.connect4.session import Session as Connect4Session
from fourfall.play.profile import Profile
from fourfall.play.tetris.session import Choice, Session
from fourfall.storage.settings import Seat
from fourfall.tetris import Bot, Game
from fourfall.tetris.game import engine_of
from fourfall.window.app import App
from fourfall.window.connect4.game import Connect4Screen
from fourfall.window.home import Home
from fourfall.window.tetris.game import TetrisScreen

IMAGES = Path(__file__).parent.parent / "docs" / "images"
IN_THE_DOCS = ("home", "tetris", "dates", "connect4", "connect4-review")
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


def play_tetris(app: App, until: Callable[[Game], object]) -> None:
    game, bot = app.screen.session.game, Bot()
    while not until(game):
        app.screen.update(250)
        app.screen.update(210)
        for action in bot.plan(game):
            game.tap(action)
    wait(app, FRAME_MS)


def has_just_spun(game: Game) -> bool:
    clears = [event.clear for event in engine_of(game).events if event.clear]
    return bool(
        clears
        and clears[-1].spin != "none"
        and clears[-1].back_to_back
        and len(game.stack) > 4
        and game.lines > 20
    )


def tetris_tour(app: App) -> Iterator[str]:
    press(app, "Tetris", "Sprint", "Play")
    yield "tetris-countdown"
    wait(app, 1500)
    play_tetris(app, lambda game: game.over)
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
    play_tetris(app, has_just_spun)
    wait(app, 60)
    yield "tetris-clear"
    wait(app, 1000)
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


def think(app: App) -> None:
    while app.screen.session.job:
        wait(app, FRAME_MS)


def open_connect4(app: App, moves: str, rules: Rules) -> None:
    position, seats = Position.parse(moves, rules), Seats(Seat.HUMAN, Seat.CASUAL)
    app.open(Connect4Screen(app, Connect4Session(app.profile, position, seats)))


def played(plies: int, seed: int) -> str:
    computer, position = Computer("strong", seed=seed), Position()
    while position.ply < plies and not (after := position.play(computer.choose(position))).outcome:
        position = after
    return str(position) if position.ply % 2 == 0 else str(position)[:-1]


def connect4_tour(app: App) -> Iterator[str]:
    press(app, "Connect Four")
    yield "connect4-setup"
    open_connect4(app, played(18, seed=5), Rules())
    press(app, "Show analysis")
    think(app)
    app.screen.form.widgets["Board"].on_aim(5)
    yield "connect4"
    press(app, "Hide analysis", "Board")
    wait(app, 200)
    yield "connect4-drop"
    app.close(app.screen)
    open_connect4(app, played(22, seed=8), Rules())
    app.screen.session.seats = Seats(Seat.HUMAN, Seat.HUMAN)
    while not app.screen.session.is_over:
        app.screen.session.play(app.screen.session.position.legal_moves[0])
    wait(app, 900)
    yield "connect4-won"
    press(app, "Review")
    think(app)
    press(app, "Turning point")
    yield "connect4-review"
    app.screen.session.rematch()
    wait(app, 380)
    yield "connect4-clearing"
    press(app, "Back", "Past games")
    yield "connect4-past"


def connect4_sizes_tour(app: App) -> Iterator[str]:
    app.profile.change(connect4_analysis=True)
    for columns, rows, moves in (
        (4, 4, "bc"),
        (15, 15, "hhiigj"),
        (15, 4, "hhii"),
        (4, 15, "bbcc"),
    ):
        open_connect4(app, moves, Rules(columns=columns, rows=rows))
        while app.screen.session.job and app.screen.session.job.seconds < 1:
            wait(app, FRAME_MS)
        yield f"connect4-{columns}x{rows}"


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
    "connect4": connect4_tour,
    "sizes": connect4_sizes_tour,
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
    parser.add_argument("--widest", type=int, default=ALL_SIZES[-1][0], metavar="PIXELS")
    options = parser.parse_args()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    folder = options.all or IMAGES
    folder.mkdir(parents=True, exist_ok=True)
    for size in [s for s in ALL_SIZES if s[0] <= options.widest] if options.all else [USUAL_SIZE]:
        for tour in options.tour or TOURS:
            for name, surface in photographs(tour, size):
                if options.all:
                    pygame.image.save(surface, folder / f"{name}-{size[0]}.png")
                elif name in IN_THE_DOCS:
                    pygame.image.save(surface, folder / f"{name}.png")


if __name__ == "__main__":
    main()
