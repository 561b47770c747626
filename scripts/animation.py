"""Film both games in the real window, side by side, for the README."""

import os
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import pygame
from PIL import Image
from screenshots import open_connect4
from tetris_tours import fight
from touring import press, think, wait

from fourfall._support.levels import HUMAN
from fourfall.connect4 import Rules
from fourfall.screens.home import HomePage
from fourfall.screens.profile import Profile
from fourfall.screens.tetris.new_game import NewGame
from fourfall.screens.tetris.versus import VersusPage
from fourfall.tetris import Bot, Mode
from fourfall.window.app import App

TARGET = Path(__file__).parent.parent / "docs" / "images" / "both-games.gif"
WINDOW, SHOWN, GAP = (960, 720), (480, 360), 6
FRAME_MS, FRAMES, FRAMES_PER_MOVE, FRAMES_PER_TAP = 50, 170, 16, 1
OPENING, ENDING = "4453", "365546267"


def connect4(app: App) -> Iterator[None]:
    open_connect4(app, OPENING, Rules(), HUMAN)
    press(app, "Analysis")
    page = app.stage.page
    for column in (int(digit) - 1 for digit in ENDING):
        think(app)
        page.column_cursor.aim(column)
        yield from [None] * (FRAMES_PER_MOVE // 2)
        if not page.session.is_finished:
            page.session.drop(column)
        yield from [None] * (FRAMES_PER_MOVE // 2)
    yield from [None] * FRAMES


def tetris(app: App) -> Iterator[None]:
    wanted = NewGame(mode=Mode.VERSUS, opponent="strong", first_to=3, seed=4)
    app.stage.open(page := VersusPage(app.stage, wanted))
    fight(app, lambda: page.game.time > 8_000)
    bot = Bot()
    while True:
        yield
        for tap in bot.plan(page.game):
            page.game.tap(tap)
            yield from [None] * FRAMES_PER_TAP


def film(scene: Callable[[App], Iterator[None]]) -> list[Image.Image]:
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOURFALL_HOME"] = home
        with Profile() as profile:
            app, frames = App(profile, WINDOW), []
            app.stage.open(HomePage(app.stage))
            for _ in zip(range(FRAMES), scene(app), strict=False):
                wait(app, FRAME_MS)
                pixels = pygame.image.tobytes(app.canvas.surface, "RGB")
                frames.append(Image.frombytes("RGB", WINDOW, pixels).reduce(WINDOW[0] // SHOWN[0]))
            app.shut_down()
    return frames


def main() -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    frames = []
    for left, right in zip(film(connect4), film(tetris), strict=True):
        frames.append(frame := Image.new("RGB", (2 * SHOWN[0] + GAP, SHOWN[1])))
        frame.paste(left)
        frame.paste(right, (SHOWN[0] + GAP, 0))
    # With one palette for all, a frame stores only what has changed.
    palette = frames[-FRAMES // 4].quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(TARGET, save_all=True, append_images=rest, duration=FRAME_MS, loop=0)


if __name__ == "__main__":
    main()
