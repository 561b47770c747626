"""A versus round in a window on a virtual screen, with real key events.

The test turns the clock itself, so that a slow machine plays the same round.
"""

import pygame
import pytest
from x_display import needs_x, window_on_x, xdotool

from fourfall.screens.tetris.new_game import NewGame
from fourfall.screens.tetris.versus import VersusPage
from fourfall.tetris import Bot, Mode

pytestmark = needs_x

ACTIONS = ("left", "right", "soft_drop", "hard_drop", "turn_cw", "turn_ccw", "turn_half", "hold")
USUAL, FIRST, SECOND = (
    dict(zip(ACTIONS, keys.split(), strict=True))
    for keys in (
        "Left Right Down space x z a c",
        "a d s space w q f e",
        "Left Right Down Return Up period comma slash",
    )
)
BOT = Bot(nodes=5_000)


@pytest.fixture
def window(profile, monkeypatch):
    with window_on_x(profile, monkeypatch) as driver:
        yield driver


def start(window, opponent):
    window.stage.open(
        page := VersusPage(
            window.stage, NewGame(mode=Mode.VERSUS, opponent=opponent, seed=2, first_to=1)
        )
    )
    window.wait_until(lambda: page.game.time >= 0)
    return page, [side.game for side in page.round.sides]


def place(window, *players):
    """Each player's keys go down before any of them comes up."""
    plans = [[keys[tap] for tap in BOT.plan(game)] for game, keys in players]
    wanted, strokes = [game.pieces + 1 for game, _ in players], []
    for step in range(max(map(len, plans))):
        keys = [plan[step] for plan in plans if step < len(plan)]
        strokes += ["keydown", "--delay", 4, *keys, "keyup", "--delay", 8, *keys]
    xdotool(*strokes)
    for _ in range(200):
        window.app.step(0, [pygame.event.wait(20), *pygame.event.get()])
        if [game.pieces for game, _ in players] == wanted:
            return
    pytest.fail(f"the keys {plans} did not place the pieces")


def have_been_attacked(games):
    return all(game.engine.snapshot.attacks_received for game in games)


def top_out(window, page):
    while not page.round.has_ended:
        xdotool("key", "space")
        window.app.step(100, pygame.event.get())


def test_a_round_against_the_bot(window):
    page, games = start(window, "strong")
    while not have_been_attacked(games):
        place(window, (games[0], USUAL))
        due = games[1].pieces + 1
        window.wait_until(lambda due=due: games[1].pieces >= due)
    top_out(window, page)
    assert (page.wins, "Topped out" in window.text) == ([0, 1], True)


def test_a_round_with_two_peoples_keys_at_once(window):
    page, games = start(window, "human")
    for _ in range(4):  # or they would play alike, and every attack would cancel the other
        place(window, (games[0], FIRST))
    while not have_been_attacked(games):
        place(window, (games[0], FIRST), (games[1], SECOND))
        for _ in range(2):
            window.stage.advance(250)
    top_out(window, page)
    assert page.wins == [0, 1]
