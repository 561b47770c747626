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

from fourfall.connect4 import Position, Rules
from fourfall.play.connect4.game import Connect4Page
from fourfall.play.connect4.match import Lineup
from fourfall.play.home import HomePage
from fourfall.play.profile import Profile
from fourfall.play.tetris.game import TetrisPage
from fourfall.play.tetris.new_game import NewGame
from fourfall.storage.settings import Seat
from fourfall.tetris import Mode
from fourfall.window.app import App

SIZE, FRAMES, FRAME_MS, STARTS, IDLE_SECONDS = (1280, 800), 5_000, 8, 7, 3
THINKING_MOVES = 8
KEYS = [pygame.K_LEFT, pygame.K_RIGHT] * 4 + [pygame.K_x, pygame.K_z, pygame.K_SPACE]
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


def tetris_frames(app: App) -> tuple[list[float], int, int]:
    """The milliseconds of each frame; the keys that moved a piece, and those shown at once."""
    page = TetrisPage(app.stage, NewGame(mode=Mode.ZEN, seed=1))
    app.stage.open(page)
    rng, times, moved, shown = random.Random(1), [], 0, 0
    for frame in range(FRAMES):
        started = time.perf_counter()
        app.step(FRAME_MS, [])
        times.append(1000 * (time.perf_counter() - started))
        if frame % 4 == 0:
            cells, picture = page.game.piece.cells, app.canvas.surface.get_buffer().raw
            started = time.perf_counter()
            app.step(0, stroke(rng.choice(KEYS)))
            times.append(1000 * (time.perf_counter() - started))
            if page.game.piece.cells != cells:
                moved += 1
                shown += app.canvas.surface.get_buffer().raw != picture
    return times, moved, shown


def longest_gap_while_thinking(app: App) -> float:
    """Between frames, in milliseconds, as two computers play 9x7 with nothing compiled yet."""
    os.environ["NUMBA_CACHE_DIR"] = os.environ["FOURFALL_HOME"]
    start, lineup = Position(Rules(columns=9, rows=7)), Lineup.of(Seat.BEST, Seat.EXPERT)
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
        times, moved, shown = tetris_frames(app)
        bare = []
        for _ in range(FRAMES // 10):
            started = time.perf_counter()
            app.canvas.surface.fill("black")
            app.window.flip()
            bare.append(1000 * (time.perf_counter() - started))
        for name, share in (("median", 0.5), ("99th percentile", 0.99)):
            row(
                f"Tetris frame, {name}, ms", *(f"{percentile(t, share):.1f}" for t in (times, bare))
            )
        row("Key presses shown in the next frame", f"{shown} of {moved}", "")
        app.stage.page.close()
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
