"""Finesse, against a search that presses the real game's keys."""

import random

import pytest
from support import random_tetris_game

from fourfall.tetris import Action, Game, Handling, Replay
from fourfall.tetris.moves.finesse import finesse

SLIDE = Handling(das=10, arr=0)
PRESSES = [
    *((action, ms) for action in (Action.LEFT, Action.RIGHT) for ms in (0, 20)),
    *((action, 0) for action in (Action.TURN_CW, Action.TURN_CCW)),
]


def press(game, action, milliseconds=0):
    game.press(action)
    game.advance(milliseconds)
    game.release(action)
    return game


def shortest_ways(game):
    """For each landing: its piece, and the fewest presses. Every row of presses is tried."""
    found, seen, games, count = {}, set(), [game], 0
    while games := [g for g in games if g.piece not in seen and not seen.add(g.piece)]:
        for each in games:
            found.setdefault(each.ghost.cells, (each.ghost, count))
        games, count = [press(g.copy(), *key) for g in games for key in PRESSES], count + 1
        games = [g for g in games if not g.pieces]  # its moves ran out
    return found


def statistics(game):
    return game.engine.snapshot.statistics


def check(game):
    ways = shortest_ways(game)
    for cells, (piece, count) in ways.items():
        best = finesse(game.engine.snapshot.stack, piece)
        trial = game.copy()
        for action, to_the_wall in best:
            press(trial, action, 20 * to_the_wall)
        assert (len(best), trial.ghost.cells) == (count, cells)
        assert statistics(press(trial, Action.HARD_DROP)).faults == 0
    return ways


@pytest.mark.parametrize(
    ("kind", "landings"), [("I", 17), ("O", 9), ("S", 17), ("Z", 17), *((k, 34) for k in "TJL")]
)
def test_every_piece_turn_and_column_on_an_empty_well(kind, landings):
    assert len(check(Game(mode="practice", queue=kind, handling=SLIDE))) == landings


@pytest.mark.parametrize("rows", [8, 22])
def test_on_ragged_stacks_that_may_be_in_the_way(rows):
    rng = random.Random(rows)
    for kind in "IOTSZJL":
        game = random_tetris_game(rng, kind, rows, 10, 1, mode="practice", handling=SLIDE)
        ways = check(game)
        for placement in game.placements():
            if not placement.holds and placement.piece.cells not in ways and rows == 8:
                assert finesse(game.engine.snapshot.stack, placement.piece) is None


def played(*actions, **setup):
    game = Game(**{"mode": "practice", "queue": "OT", **setup})
    for action in (*actions, "hard_drop"):
        game.tap(action)
    return statistics(game)


def test_each_press_beyond_the_fewest_is_a_fault():
    assert played("left", "left", "left", "left")[:2] == (5, 3)  # one held key would do
    assert played("left", "right").faults == 2
    assert played("turn_cw").faults == 1  # it changes nothing for an O
    assert played("turn_half", queue="T").faults == 0


def test_a_hold_starts_the_count_again():
    assert played("left", "right", "left", "hold").faults == 0


def test_a_placement_that_needs_a_soft_drop_is_not_judged():
    wasteful = ["left", "right"] * 2 + ["soft_drop"] * 20
    assert (
        played(*wasteful, "left", "left", stack=["####......", "..........", ".........."]).faults
        == 0
    )
    assert played(*wasteful, "left", "left").faults == 4


def test_the_statistics_come_back_from_a_replay_and_follow_an_undo():
    game = Game(mode="zen", stack=["....######"] * 2, queue="IIO", seed=1)
    for _ in range(2):
        game.advance(100)
        press(game, Action.LEFT, 400)
        press(game, Action.HARD_DROP)
    counted = statistics(game)
    assert (counted.keys, counted.faults, counted.attack, counted.longest_combo) == (4, 0, 10, 1)
    assert (sum(counted.clears), counted.perfect_clears, counted.line_times) == (2, 1, (500, 1000))
    assert statistics(Replay.from_json(Replay.of(game).to_json()).play()) == counted
    game.undo()
    assert statistics(game).line_times == (500,)
