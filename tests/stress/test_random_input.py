"""Seeded random keys, clicks and resizes on every page. FOURFALL_STRESS sets how many."""

import gc
import os
import random

import pygame
import pytest
from every_page import WAYS, kinds_of_page, visit
from support import IS_FULL_LENGTH

from fourfall.screens.dates.page import DatesPage
from fourfall.screens.inputs import CLICK, POINT, Input, Stroke
from fourfall.terminal.ui.device import FOCUS_LOST

VISIT_EVENTS = (
    30 if IS_FULL_LENGTH else 15
)  # and then on to the next page, so that each gets its share
EVENTS = int(os.environ.get("FOURFALL_STRESS", VISIT_EVENTS * len(WAYS)))
KEYS = [
    *["left", "right", "up", "down", "return", "space"] * 4,
    *"12345670adhuyrntbxzcpemoswfg-=/,.",
    *("tab", "tab", "backspace", "delete", "home", "end", "page up", "f1", "f2", "escape"),
]
GROWTH_ALLOWED = 20_000  # objects; bounded caches and the game in hand come and go


def soak(stage, step, ways):
    """Returns the kinds of page that got input."""
    rng, seen, objects = random.Random(1), set(), []
    for count in range(EVENTS):
        if count % VISIT_EVENTS == 0 or not stage.pages:
            visit(stage, ways[count // VISIT_EVENTS % len(ways)])
        seen.add(type(stage.page))
        step(rng)
        if count in (EVENTS // 2, EVENTS - 1):
            gc.collect()
            objects.append(len(gc.get_objects()))
    assert objects[1] - objects[0] < GROWTH_ALLOWED
    return seen


def test_the_window(window):
    app = window.app

    def step(rng):
        if window.stage.is_stale:
            app.draw()
        luck, key = rng.random(), pygame.key.key_code(rng.choice(KEYS))
        names = [name for name in window.widgets if name not in ("Full screen", "Quit")]
        if luck < 0.25 and names:
            window.click(rng.choice(names), across=rng.random(), down=rng.random())
        elif luck < 0.255:
            app.window.size = rng.randint(800, 1300), rng.randint(600, 900)
            window.send(pygame.WINDOWRESIZED)
        elif luck < 0.265:
            window.send(pygame.WINDOWFOCUSLOST)
        elif luck < 0.3:
            window.type(rng.choice(["1", "/", "2020", " ", "é", "\x00", "Feb", "😀"]))
        else:
            kinds = rng.choice([[pygame.KEYDOWN, pygame.KEYUP]] * 4 + [[pygame.KEYDOWN]])
            mod = rng.choice([0] * 9 + [pygame.KMOD_CTRL])
            app.step(rng.choice([0, 16, 400]), [pygame.Event(k, key=key, mod=mod) for k in kinds])

    assert soak(window.stage, step, list(WAYS)) == kinds_of_page()


@pytest.mark.parametrize(
    ("colours", "strokes"),
    [(0, [Stroke.TAP]), (256, [Stroke.DOWN] * 8 + [Stroke.UP, Stroke.REPEAT])],
)
def test_the_terminal(terminal, colours, strokes):
    terminal.set_colours(colours)

    def step(rng):
        luck, cell = rng.random(), tuple(map(rng.randrange, terminal.size))
        if luck < 0.02:
            odd_size = rng.randint(1, 90), rng.randint(1, 30)
            terminal.size = rng.choice([(80, 23), (80, 23), (130, 50), odd_size])
        name = rng.choice([CLICK, POINT, CLICK, FOCUS_LOST, "q"] if luck < 0.12 else KEYS)
        terminal.app.step(rng.choice([0, 16, 400]), [Input(name, rng.choice(strokes), cell=cell)])

    ways = [way for way in WAYS if not way.startswith("dates")]
    assert soak(terminal.stage, step, ways) == kinds_of_page() - {DatesPage}
