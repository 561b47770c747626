"""Photograph the real window for the docs, or with --all, every screen at three sizes."""

import argparse
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path

import pygame
from tetris_tours import practice_tour, tetris_tour, versus_tour
from touring import FRAME_MS, press, think, wait

from fourfall._support.levels import HUMAN, Controller, Level
from fourfall.connect4 import Computer, Position, Rules
from fourfall.net.links import Link
from fourfall.net.protocol import new_token
from fourfall.screens.connect4.game import Connect4Page, analysis_page
from fourfall.screens.connect4.learn import LearnPage
from fourfall.screens.connect4.match import TWO_PEOPLE, Lineup
from fourfall.screens.connect4.puzzles.menu import DailyPuzzlePage
from fourfall.screens.connect4.tree import GameNode
from fourfall.screens.home import HomePage
from fourfall.screens.inputs import CLICK, Input, Stroke
from fourfall.screens.online import SeatRequest
from fourfall.screens.profile import Profile
from fourfall.window.app import App

IMAGES = Path(__file__).parent.parent / "docs" / "images"
IN_THE_DOCS = (
    "home",
    "tetris",
    "versus",
    "tetris-review",
    "dates",
    "connect4",
    "connect4-review",
    "connect4-why",
)
USUAL_SIZE = (1280, 800)
ALL_SIZES = ((800, 600), USUAL_SIZE, (2560, 1600))


def home_tour(app: App) -> Iterator[str]:
    yield "home"
    press(app, "Settings")
    app.stage.profile.change(keys_hold=["c", "x"])
    yield "settings"
    press(app, "Keys for two people")
    yield "settings-two"
    press(app, "Back", "Handling", "Try it")
    for key in ("space", "left", "left", "x"):
        app.stage.handle(Input(key, Stroke.TAP))
    wait(app, 400)
    yield "settings-handling"


def open_connect4(app: App, moves: str, rules: Rules, yellow: Controller = Level.CASUAL) -> None:
    position, lineup = Position.parse(moves, rules), Lineup.of(HUMAN, yellow)
    app.stage.open(Connect4Page.starting(app.stage, position, lineup))


def played(plies: int, seed: int) -> str:
    computer, position = Computer("strong", seed=seed), Position()
    while position.ply < plies and not (after := position.play(computer.choose(position))).outcome:
        position = after
    return str(position) if position.ply % 2 == 0 else str(position)[:-1]


def connect4_tour(app: App) -> Iterator[str]:
    press(app, "Connect Four")
    yield "connect4-menu"
    open_connect4(app, played(18, seed=5), Rules())
    press(app, "Analysis")
    think(app)
    app.stage.page.column_cursor.aim(5)
    yield "connect4"
    press(app, "Analysis")
    app.stage.page.session.drop(5)
    wait(app, 200)
    yield "connect4-drop"
    app.stage.page.close()
    open_connect4(app, played(22, seed=8), Rules(), HUMAN)
    while not app.stage.page.session.is_finished:
        app.stage.page.session.drop(app.stage.page.session.position.legal_moves[0])
    wait(app, 900)
    yield "connect4-won"
    press(app, "Review")
    think(app)
    press(app, "Turning point")
    think(app)
    yield "connect4-review"
    press(app, "Back")
    app.stage.handle(Input("n"))
    wait(app, 380)
    yield "connect4-clearing"
    press(app, "Back", "Your games")
    yield "connect4-past"
    press(app, "Back", "How to play")
    yield "connect4-help"


def coach_tour(app: App) -> Iterator[str]:
    cursor = GameNode.leading_to(Position.parse("4444453333525"))
    for line in ("4444462", "44444533331", "444445333325"):
        cursor.root.play_all(Position.parse(line).moves)
    app.stage.open(analysis_page(app.stage, cursor.root.play_all((3, 3, 3, 3, 3, 5)), TWO_PEOPLE))
    think(app)
    yield "analysis"
    press(app, "Play from here")
    yield "analysis-opponent"
    for index, moves in enumerate(("2252576253462244111563", "5455174361263362", "44455554221")):
        app.stage.open(
            analysis_page(app.stage, GameNode.leading_to(Position.parse(moves)), TWO_PEOPLE)
        )
        press(app, "Why?")
        think(app)
        app.stage.toast("")
        yield f"why-{index}" if index else "connect4-why"
    press(app, "Edit")
    app.stage.handle(Input(CLICK, cell=(6, 3)))
    yield "editor"
    open_connect4(app, "4455", Rules())
    press(app, "Hint", "Hint")
    think(app)
    yield "hint"


def wait_for_coach(app: App) -> None:
    for _ in ("the judgement", "the reply"):
        think(app)
        wait(app, 1500)


def puzzles_tour(app: App) -> Iterator[str]:
    app.stage.open(LearnPage(app.stage))
    press(app, "Start in the middle")
    for command in ("Next", "Back"):
        app.stage.page.play(3)
        press(app, command)
    press(app, "Win from the start")
    app.stage.page.play(1)
    wait_for_coach(app)
    yield "practice-stopped"
    press(app, "Back")
    yield "learn"
    press(app, "Puzzles by theme")
    yield "puzzle-themes"
    app.stage.open(page := DailyPuzzlePage(app.stage, date(2026, 3, 14)))
    yield "puzzle"
    page.play(min(set(page.position.legal_moves) - set(page.known_columns)))
    wait_for_coach(app)
    yield "puzzle-wrong"
    press(app, "Try again", "Hint", "Hint")
    wait_for_coach(app)
    yield "puzzle-hint"
    while not page.is_done:
        page.play(Computer(Level.BEST, seed=0).choose(page.position))
        wait_for_coach(app)
    yield "puzzle-solved"
    app.stage.handle(Input("?", Stroke.TAP))
    yield "puzzle-help"
    press(app, "Lessons", *["Skip lesson"] * 5)
    wait(app, 1500)
    yield "lesson"
    press(app, "Previous lesson")
    app.stage.page.play(1)
    wait(app, 1500)
    yield "lesson-step-done"


def connect4_sizes_tour(app: App) -> Iterator[str]:
    app.stage.profile.change(connect4_analysis=True)
    for columns, rows, moves in (
        (4, 4, "bc"),
        (15, 15, "hhiigj"),
        (15, 4, "hhii"),
        (4, 15, "bbcc"),
    ):
        open_connect4(app, moves, Rules(columns=columns, rows=rows))
        while not app.stage.page.scene().best:
            wait(app, FRAME_MS)
        yield f"connect4-{columns}x{rows}"
    large = Position.parse("hhiijgggfhjja", Rules(columns=15, rows=15))
    app.stage.open(analysis_page(app.stage, GameNode.leading_to(large), TWO_PEOPLE))
    yield "analysis-15x15"
    press(app, "Why?")
    while not app.stage.page.why:
        wait(app, FRAME_MS)
    yield "why-15x15"
    press(app, "Edit")
    app.stage.handle(Input(CLICK, cell=(3, 3)))
    yield "editor-15x15"


def friend_tour(app: App) -> Iterator[str]:
    app.stage.profile.change(network_address="127.0.0.1")
    for game, way in (("connect4", ["Connect Four"]), ("tetris", ["Tetris", "Versus"])):
        press(app, *way)
        yield f"{game}-before-inviting"
        press(app, *["With a friend"] * (game == "connect4"), "Invite a friend")
        lobby = app.stage.page
        while not lobby.link:
            wait(app, FRAME_MS)
        yield f"{game}-invitation"
        friend = SeatRequest(Link.parse(lobby.link), new_token(), "Your friend").connect()
        while app.stage.page is lobby:
            wait(app, FRAME_MS)
        yield f"{game}-with-friend"
        friend.close()
        time.sleep(0.2)
        wait(app, 2000)
        yield f"{game}-friend-left"
        while not isinstance(app.stage.page, HomePage):
            app.stage.page.close()
    press(app, "Join a friend")
    yield "join"


def dates_tour(app: App) -> Iterator[str]:
    press(app, "Dates")
    for field, text in (("To", "1 Nov 2004"), ("From", "10/28/1929")):
        app.form.widgets[field].typed(text)
    yield "dates-first"
    app.form.widgets["Holidays"].typed("eng")
    yield "dates-picking"
    press(app, "GB-ENG")
    for field, text in (("From", "14 Dec 2026"), ("To", "15 January 2027")):
        app.form.widgets[field].editor.selected = True
        app.form.widgets[field].typed(text)
    yield "dates"
    app.form.widgets["To"].typed("03-04-2020")
    yield "dates-ambiguous"
    press(app, "To: Day first")
    yield "dates-order-chosen"
    app.stage.page.options()[0].cycle()
    press(app)
    app.form.widgets["Amount"].typed("10 workdays")
    yield "dates-add"
    app.stage.page.options()[0].cycle()
    press(app, "Quiz me", "Monday")
    yield "dates-quiz"


TOURS: dict[str, Callable[[App], Iterator[str]]] = {
    "home": home_tour,
    "tetris": tetris_tour,
    "versus": versus_tour,
    "practice": practice_tour,
    "friend": friend_tour,
    "dates": dates_tour,
    "connect4": connect4_tour,
    "coach": coach_tour,
    "puzzles": puzzles_tour,
    "sizes": connect4_sizes_tour,
}


def photographs(tour: str, size: tuple[int, int]) -> Iterator[tuple[str, pygame.Surface]]:
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOURFALL_HOME"] = home
        with Profile() as profile:
            app = App(profile, size)
            app.stage.open(HomePage(app.stage))
            for name in TOURS[tour](app):
                app.draw()
                yield name, app.canvas.surface
            app.shut_down()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER", help="where to put them all")
    parser.add_argument("--tour", choices=TOURS, action="append", help="only these screens")
    parser.add_argument("--widest", type=int, default=ALL_SIZES[-1][0], metavar="PIXELS")
    parser.add_argument("--narrowest", type=int, default=0, metavar="PIXELS")
    options = parser.parse_args()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    folder = options.all or IMAGES
    folder.mkdir(parents=True, exist_ok=True)
    sizes = [size for size in ALL_SIZES if options.narrowest <= size[0] <= options.widest]
    for size in sizes if options.all else [USUAL_SIZE]:
        for tour in options.tour or TOURS:
            for name, surface in photographs(tour, size):
                if options.all:
                    pygame.image.save(surface, folder / f"{name}-{size[0]}.png")
                elif name in IN_THE_DOCS:
                    pygame.image.save(surface, folder / f"{name}.png")


if __name__ == "__main__":
    main()
