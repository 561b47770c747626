"""Resuming, autosaving and seeking in a three-hour Tetris game. Run it on a display."""

import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from report import heading, row

from fourfall.screens.dialogs import LoadingPage, Steps
from fourfall.screens.home import HomePage
from fourfall.screens.profile import Profile
from fourfall.screens.tetris import records
from fourfall.screens.tetris.game import TetrisPage, load_saved_game
from fourfall.screens.tetris.replay import ReplayPage, load_replay_page
from fourfall.tetris import Action, Game, Mode, Replay
from fourfall.window.app import FRAME_MS, App

SIZE, GAME_MS = (1280, 800), 3 * 3_600_000
KEYS_PER_PIECE, KEY_DOWN_MS, KEY_UP_MS = 3, 45, 80  # with the hard drop, two pieces a second
MOVES = [Action.LEFT, Action.RIGHT, Action.TURN_CW, Action.TURN_CCW]
SAVES, QUIET_FRAMES, SEEKS = 20, 30, 200


def long_game() -> Game:
    game, rng = Game(mode=Mode.ZEN, seed=1), random.Random(1)
    while game.time < GAME_MS:
        for action in [*rng.choices(MOVES, k=KEYS_PER_PIECE), Action.HARD_DROP]:
            game.press(action)
            game.advance(KEY_DOWN_MS)
            game.release(action)
            game.advance(KEY_UP_MS)
    return game


def frame(app: App, work: Callable[[], object] = lambda: None) -> float:
    """Its milliseconds, with any `work`. Then it waits for the next, as the window does."""
    started = time.perf_counter()
    work()
    app.step(FRAME_MS, [])
    spent = 1000 * (time.perf_counter() - started)
    time.sleep(max(FRAME_MS - spent, 0) / 1000)
    return spent


def report_opening(app: App, name: str, steps: Steps) -> None:
    started = time.perf_counter()
    frames = [frame(app, partial(app.stage.open, LoadingPage(app.stage, steps)))]
    while isinstance(app.stage.page, LoadingPage):
        frames.append(frame(app))
    row(f"{name}, s", f"{time.perf_counter() - started:.2f}")
    row("The longest frame meanwhile, ms", f"{max(frames):.0f}")


def report_saving(app: App, page: TetrisPage) -> None:
    quiet, saving = [], []
    while page.round.countdown:
        frame(app)
    for _ in range(SAVES):
        quiet += [frame(app) for _ in range(QUIET_FRAMES)]
        saving.append(frame(app, page.autosaver.save))
        written = page.profile.games.fetch(records.SET_UP)  # the disk does its work in order
        while not written.is_done:
            saving.append(frame(app))
    for name, frames in (("with no save", quiet), ("during an autosave", saving)):
        figures = f"{statistics.median(frames):.1f} and {max(frames):.1f}"
        row(f"A frame {name}: median and longest, ms", figures)
    hold_ups = [longest_hold_up(page) for _ in range(SAVES)]
    figures = f"{statistics.median(hold_ups):.1f} and {max(hold_ups):.1f}"
    row("A save's longest hold on the drawing thread: median and longest, ms", figures)


def longest_hold_up(page: TetrisPage) -> float:
    """The longest that one save keeps the drawing thread from running, in milliseconds."""
    moments = [time.perf_counter()]
    page.autosaver.save()
    written = page.profile.games.fetch(records.SET_UP)
    while not written.is_done:
        moments.append(time.perf_counter())
        time.sleep(0)
    return 1000 * max(later - earlier for earlier, later in pairwise(moments))


def report_seeking(app: App, page: ReplayPage) -> None:
    rng = random.Random(1)
    seeks = [frame(app, partial(page.seek, rng.randrange(GAME_MS))) for _ in range(SEEKS)]
    row("The longest seek, with its frame, ms", f"{max(seeks):.1f}")


def main() -> None:
    with Profile() as profile:
        records.save_unfinished(profile, "long", long_game(), counts=False)
        (record,) = records.unfinished(profile)
        app = App(profile, SIZE)
        app.stage.open(HomePage(app.stage))
        frame(app)
        heading("Measure", f"{record.summary.tally.pieces:,} pieces")
        report_opening(app, "Resuming", load_saved_game(app.stage, record))
        page = app.stage.page
        assert isinstance(page, TetrisPage)
        report_saving(app, page)
        report_opening(app, "Opening the replay", load_replay_page(app.stage, Replay.of(page.game)))
        assert isinstance(app.stage.page, ReplayPage)
        report_seeking(app, app.stage.page)
        app.shut_down()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOURFALL_HOME"] = home
        main()
