"""Which sets of discs the editor accepts."""

import itertools
import random

import pytest

from fourfall.connect4 import Position, Rules
from fourfall.screens.connect4.editor import position_of, problem_in
from fourfall.screens.connect4.motion import discs_of
from fourfall.screens.palette import Colour

COLOURS = {"r": Colour.RED, "y": Colour.YELLOW}


def piled(columns):
    """Each column from the bottom up."""
    cells = ((c, r, disc) for c, pile in enumerate(columns) for r, disc in enumerate(pile))
    return {(column, row): COLOURS[disc] for column, row, disc in cells if disc in COLOURS}


def discs_in(position, starter=Colour.RED):
    return {(column, row): colour for colour, column, row in discs_of(position, starter)}


@pytest.mark.parametrize(
    ("columns", "words", "cells"),
    [
        ("r.y", "A disc is floating", {(0, 2)}),
        ("rr r y", "Red has 3 discs and Yellow has 1", {(0, 1), (1, 0)}),
        ("rrrr yyyy", "Both sides have four in a row", set(itertools.product((0, 1), range(4)))),
        ("rrrr yyy y", "Play went on after Red", {(0, row) for row in range(4)}),
        ("rrrry yyy r", "Play went on after Red", {(0, row) for row in range(4)}),
        ("yr yr", "No order of moves", {(0, 0), (1, 0)}),
        ("ryyr", "No order of moves", {(0, 2)}),
    ],
)
def test_a_fault_is_named_and_marked(columns, words, cells):
    fault = problem_in(Rules(), piled(columns.split()), Colour.RED)
    assert (words in fault.text, fault.cells) == (True, cells)


def test_it_accepts_just_what_play_can_reach_on_a_small_board():
    rules = Rules(columns=3, rows=3, connect=3)
    reached, latest = set(), {Position(rules)}
    while latest:
        reached |= {frozenset(discs_in(position).items()) for position in latest}
        latest = {position.play(column) for position in latest for column in position.legal_moves}
    piles = [pile for height in range(4) for pile in itertools.product("ry", repeat=height)]
    boards = map(piled, itertools.product(piles, repeat=3))
    assert {frozenset(b.items()) for b in boards if not problem_in(rules, b, Colour.RED)} == reached


@pytest.mark.parametrize("starter", Colour)
@pytest.mark.parametrize("rules", [Rules(), Rules(columns=15, rows=15, connect=9)])
def test_the_end_of_any_game_is_accepted_and_read_back(rules, starter):
    rng = random.Random(1)
    for _ in range(10):
        position = Position(rules)
        while position.legal_moves:
            position = position.play(rng.choice(position.legal_moves))
        discs = discs_in(position, starter)
        assert problem_in(rules, discs, starter) is None
        assert position_of(rules, discs, starter) == position
