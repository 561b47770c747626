"""How quickly the window starts, draws and answers. Run it on a display, or under xvfb-run."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time

import pygame
from report import heading, percentile, row

from fourfall._support.levels import Level
from fourfall.connect4 import Position, Rules
from fourfall.screens.connect4.game import Connect4Page
from fourfall.screens.connect4.match import Lineup
from fourfall.screens.home import HomePage
from fourfall.screens.profile import Profile
from fourfall.screens.tetris.menu import page_for
from fourfall.screens.tetris.new_game import NewGame
from fourfall.screens.tetris.review import ReviewPage
from fourfall.tetris import Bot, Game, Mode, Replay
from fourfall.window.app import App

SIZE, FRAMES, FRAME_MS, STARTS, IDLE_SECONDS = (1280, 800), 4_000, 8, 7, 3
THINKING_MOVES = 8
KEYS = [pygame.K_LEFT, pygame.K_RIGHT] * 8 + [pygame.K_x, pygame.K_z] * 2 + [pygame.K_SPACE]
GAMES = {
    "Tetris": NewGame(mode=Mode.ZEN, seed=1),
    "Versus": NewGame(mode=Mode.VERSUS, opponent="best", first_to=5, seed=1),
}
REVIEWED_PIECES = 100
# Each ends its process as soon as a first frame is on screen.
OUR_START = """
import os, sys
from fourfall.cli import run
from fourfall.window.app import App
App.run = lambda app: (app.step(0, []), os._exit(0))
run([])
"""
BARE_START = """
import os, pygame
pygame.display.init()
window = pygame.Window(size=(1280, 800))
window.get_surface().fill("black"), window.flip(), os._exit(0)
"""


def start_seconds(program: str) -> float:
    times = []
    for _ in range(STARTS):
        started = time.perf_counter()
        subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def stroke(key: int) -> list[pygame.Event]:
    return [pygame.Event(kind, key=key, mod=0) for kind in (pygame.KEYDOWN, pygame.KEYUP)]


def tetris_frames(app: App, wanted: NewGame) -> tuple[list[float], int, int]:
    """The milliseconds of each frame; the keys that moved a piece, and those shown at once.

    The frames come in real time, so that an opponent thinks as much as it would in play. The
    pictures are compared after the timing, since copying them would empty the processor's cache.
    """
    app.stage.open(page := page_for(app.stage, wanted))
    while page.game.time < 0:
        app.step(FRAME_MS, [])
    rng, times, moved, shown = random.Random(1), [], 0, 0
    for frame in range(FRAMES):
        if page.dialog_title:
            page.restart()
        started = time.perf_counter()
        app.step(FRAME_MS, [] if frame % 4 else stroke(rng.choice(KEYS)))
        times.append(1000 * (time.perf_counter() - started))
        time.sleep(max(started + FRAME_MS / 1000 - time.perf_counter(), 0))
    for _ in range(FRAMES // 4):
        if page.dialog_title:
            page.restart()
        app.step(4 * FRAME_MS, [])
        cells, picture = page.game.piece.cells, app.canvas.surface.get_buffer().raw
        app.step(0, stroke(rng.choice(KEYS)))
        if page.game.piece.cells != cells:
            moved += 1
            shown += app.canvas.surface.get_buffer().raw != picture
    page.close()
    return times, moved, shown


def review_seconds(app: App) -> float:
    """Of a game in which every third piece is placed carelessly, with the worker newly started."""
    game, bot = Game(mode=Mode.ZEN, seed=1), Bot()
    while game.pieces < REVIEWED_PIECES:
        game.place(bot.rank(game)[0 if game.pieces % 3 else 4][0])
    app.stage.profile.worker.close()
    started = time.perf_counter()
    app.stage.open(page := ReviewPage(app.stage, Replay.of(game)))
    while not page.mistakes:
        app.step(0, [])
        time.sleep(FRAME_MS / 1000)
    page.close()
    return time.perf_counter() - started


def longest_gap_while_thinking(app: App) -> float:
    """Between frames, in milliseconds, as two computers play 9x7 with nothing compiled yet."""
    os.environ["NUMBA_CACHE_DIR"] = os.environ["FOURFALL_HOME"]
    start, lineup = Position(Rules(columns=9, rows=7)), Lineup.of(Level.BEST, Level.EXPERT)
    page = Connect4Page.starting(app.stage, start, lineup)
    app.stage.open(page)
    app.step(0, [])
    gaps, last = [], time.perf_counter()
    while page.session.position.ply < THINKING_MOVES:
        app.stage.is_stale = True
        app.step(round(gaps[-1]) if gaps else 0, pygame.event.get())
        time.sleep(max(last + 1 / 60 - time.perf_counter(), 0))
        gaps.append(1000 * (time.perf_counter() - last))
        last = time.perf_counter()
    app.stage.page.close()
    return max(gaps)


def idle_share(app: App) -> float:
    pygame.time.set_timer(pygame.QUIT, 1000 * IDLE_SECONDS, loops=1)
    started = time.process_time()
    app.run()
    return (time.process_time() - started) / IDLE_SECONDS


def main() -> None:
    heading("Measure", "fourfall", "An empty pygame window")
    row("First screen, s", f"{start_seconds(OUR_START):.2f}", f"{start_seconds(BARE_START):.2f}")
    with Profile() as profile:
        app = App(profile, SIZE)
        app.stage.open(HomePage(app.stage))
        bare = []
        for _ in range(FRAMES // 10):
            started = time.perf_counter()
            app.canvas.surface.fill("black")
            app.window.flip()
            bare.append(1000 * (time.perf_counter() - started))
        for game, wanted in GAMES.items():
            times, moved, shown = tetris_frames(app, wanted)
            for name, share in (("median", 0.5), ("99th percentile", 0.99)):
                figures = (f"{percentile(each, share):.1f}" for each in (times, bare))
                row(f"{game} frame, {name}, ms", *figures)
            row(f"{game} key presses shown in the next frame", f"{shown} of {moved}", "")
        row(f"Review of {REVIEWED_PIECES} pieces, s", f"{review_seconds(app):.2f}", "")
        row(
            "Longest frame at 60 Hz while thinking, ms",
            f"{longest_gap_while_thinking(app):.0f}",
            "",
        )
        row("Processor use on the idle home screen", f"{idle_share(app):.1%}", "")
        app.shut_down()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOURFALL_HOME"] = home
        main()
