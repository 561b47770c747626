"""Seeded random keys, clicks and resizes. FOURFALL_STRESS sets how many."""

import gc
import itertools
import os
import random
import sys
from functools import partial

import pygame
import pytest

from fourfall.play.tetris.session import Choice, Session
from fourfall.play.tetris.viewer import Viewer
from fourfall.terminal import app as terminal
from fourfall.terminal import menus, painter, tetris
from fourfall.terminal.device import CLICK, FOCUS_LOST, POINT, Input
from fourfall.tetris import Action, Replay
from fourfall.window.tetris.game import TetrisScreen
from fourfall.window.tetris.replay import ReplayScreen

EVENTS = int(os.environ.get("FOURFALL_STRESS", "1200"))
VISIT_EVENTS = 150  # and then on to the next place, so that each gets its share
KEYS = [
    *["left", "right", "up", "down", "return", "space"] * 4,
    *"12345670ahuyrntbxzcpe-=/",
    *("tab", "tab", "backspace", "delete", "home", "end", "page up", "f1"),
]
GROWTH_ALLOWED = 20_000  # objects; bounded caches and the game in hand come and go


def lost_game(profile):
    """Random keys restart or leave a game long before they lose it."""
    session = Session(profile, Choice())
    while not session.game.over:
        session.advance(250)
        session.game.tap(Action.HARD_DROP)  # not by key: the random clicks rebind those
    return session


def replay_of(session):
    return Viewer(Replay.of(session.game))


def soak(step):
    """Returns the kinds of screen that it saw."""
    rng, seen, objects = random.Random(1), set(), []
    for count in range(EVENTS):
        seen.add(type(step(rng)).__name__)
        if count in (EVENTS // 2, EVENTS - 1):
            gc.collect()
            objects.append(len(gc.get_objects()))
    assert objects[1] - objects[0] < GROWTH_ALLOWED
    print(sorted(seen), objects, file=sys.stderr)
    return seen


def test_the_window(window):
    app, counter = window.app, itertools.count()
    visits = itertools.cycle(
        [
            *(
                partial(window.click, card)
                for card in ("Connect Four", "Tetris", "Dates", "Settings")
            ),
            lambda: (app.open(TetrisScreen(app, lost_game(app.profile))), window.wait(800)),
            lambda: app.open(ReplayScreen(app, replay_of(lost_game(app.profile)))),
        ]
    )

    def step(rng):
        if next(counter) % VISIT_EVENTS == 0:
            while len(app.screens) > 1:
                app.close(app.screen)
            app.draw()
            next(visits)()
            app.draw()
            return app.screen
        luck, key = rng.random(), pygame.key.key_code(rng.choice(KEYS))
        if luck < 0.25 and (names := [name for name in window.widgets if name != "Full screen"]):
            window.click(rng.choice(names), across=rng.random(), down=rng.random())
        elif luck < 0.253:
            app.window.size = rng.randint(800, 1300), rng.randint(600, 900)
            window.send(pygame.WINDOWRESIZED)
        elif luck < 0.265:
            app.close(app.screens[-1]) if luck < 0.259 and len(app.screens) > 1 else window.send(
                pygame.WINDOWFOCUSLOST
            )
        elif luck < 0.3:
            window.type(rng.choice(["1", "/", "2020", " ", "é", "\x00", "Feb", "😀"]))
        else:
            kinds = rng.choice([[pygame.KEYDOWN, pygame.KEYUP]] * 4 + [[pygame.KEYDOWN]])
            mod = rng.choice([0] * 9 + [pygame.KMOD_CTRL])
            app.step(rng.choice([0, 16, 400]), [pygame.Event(k, key=key, mod=mod) for k in kinds])
        return app.screen

    expected = {"Connect4Screen", "TetrisScreen", "DatesScreen", "Results", "ReplayScreen"}
    assert expected <= soak(step)


@pytest.mark.parametrize("colours", [0, 256])
def test_the_terminal(profile, monkeypatch, colours):
    size = [80, 23]
    monkeypatch.setattr(painter, "_size", lambda: tuple(size))
    app, counter = terminal.App(profile), itertools.count()
    monkeypatch.setattr(app.device, "write", lambda text: None)
    monkeypatch.setattr(app.device.painter, "_colours", colours)
    app.device.reports_releases = bool(colours)

    def step(rng):
        if not app.screens:
            app.open(menus.Home(app))
        if (count := next(counter)) % (2 * VISIT_EVENTS) == 0:
            session = lost_game(profile)
            app.close_all()
            app.open(menus.Home(app))
            is_replay = count % (4 * VISIT_EVENTS)
            app.open(
                tetris.ReplayScreen(app, replay_of(session))
                if is_replay
                else tetris.TetrisScreen(app, session)
            )
            return app.screen
        luck, at = rng.random(), (rng.randrange(size[0]), rng.randrange(size[1]))
        if luck < 0.01:
            size[:] = rng.choice(
                [(80, 23), (80, 23), (130, 50), (rng.randint(1, 90), rng.randint(1, 30))]
            )
        name = rng.choice([CLICK, POINT, CLICK, FOCUS_LOST, "escape", "q"] if luck < 0.12 else KEYS)
        app.step(
            rng.choice([0, 16, 400]), [Input(name, rng.random() < 0.9, rng.random() < 0.1, at)]
        )
        return app.screens[-1] if app.screens else None

    assert {"Connect4Screen", "TetrisScreen", "ReplayScreen"} <= soak(step)
