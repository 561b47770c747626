"""The compiled search has its own copy of the rules. These tests hold it to the engine's."""

import random

import pytest
from support import random_tetris_game

from fourfall.tetris import Bot, Game, Piece
from fourfall.tetris.bot import search
from fourfall.tetris.bot.state import NO_PIECE, SPINS, WIDEST_BEAM
from fourfall.tetris.bot.visible_state import VisibleState
from fourfall.tetris.rules.pieces import KINDS, STATES
from fourfall.tetris.rules.stack import MARGIN

bot = Bot()


def by_the_bot(game):
    """What its own first round finds: the outcome for each (cells, spin, holds)."""
    planner = bot.planner
    planner._describe(VisibleState.of(game), game.placements())
    state = planner._search
    state.width, found = WIDEST_BEAM, {}
    for index in range(planner._deepen(state, search.NO_FIRST_MOVES)):
        move, node = state.moves[index], state.beams[1].nodes[index]
        piece = Piece(
            KINDS[move.kind], STATES[move.state], int(move.x) - MARGIN, int(move.y) - MARGIN
        )
        blocks = frozenset(
            (x, y + node.risen)
            for y in range(node.top - MARGIN)
            for x in range(game.columns)
            if node.rows[y + MARGIN] >> x + MARGIN & 1
        )
        held = None if node.held == NO_PIECE else KINDS[node.held]
        outcome = blocks, held, node.combo, bool(node.is_back_to_back), node.pending
        found[piece.cells, SPINS[move.spin], bool(move.holds)] = outcome
    return found


def by_the_engine(game):
    found = {}
    for placement in game.placements():
        after = game.copy()
        risen = 0 if after.place(placement).rows else game.pending - after.pending
        blocks = frozenset(
            (x, y)
            for y, row in enumerate(reversed(after.stack))
            for x, mark in enumerate(row)
            if mark != "." and y >= risen
        )
        outcome = blocks, after.held, after.combo, after.back_to_back > 0, after.pending
        found[placement.piece.cells, placement.spin, placement.holds] = outcome
    return found


def check(game):
    """The bot keeps only one of the moves that have the same outcome."""
    ours, engines = by_the_bot(game), by_the_engine(game)
    assert ours.items() <= engines.items(), str(game)
    assert set(ours.values()) == set(engines.values()), str(game)


@pytest.mark.parametrize("level", [1, 20])
@pytest.mark.parametrize("columns", [4, 6, 10, 13])
def test_it_reaches_the_same_places_with_the_same_outcomes(columns, level):
    rng = random.Random(columns + level)
    for kind, other in zip("TTTTIOSZJL", "IOSZJLTTTT", strict=True):
        game = random_tetris_game(rng, kind + other, 24, columns, level)
        game.receive(rng.choice([0, 3, 12]), delay=0)
        check(game)


@pytest.mark.parametrize(
    ("columns", "stack", "queue"),
    [
        (5, ["....#"] * 14, "I" * 14),  # a long combo, which ends in a perfect clear
        (10, ["#########."] * 13, "IIII"),  # back-to-back
        (10, ["##........", "#...######", "##.#######", ".#########"], "TT"),
        (10, ["##........", "#.........", "#.########", "#..#######", "#.########"], "T"),
    ],
)
def test_its_attacks_cancel_as_much_garbage(columns, stack, queue):
    game = Game(rows=40, columns=columns, stack=stack, queue=queue + "S", held="O")
    for _ in queue:
        game.receive(12 - game.pending, delay=0)
        check(game)
        own = [placement for placement in game.placements() if not placement.holds]
        game.place(max(own, key=lambda placement: game.copy().place(placement).points))
    assert game.lines >= 2
