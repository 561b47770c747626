"""Dig, the lengths of Sprint, the gravity of Versus and the DAS cut delay."""

from itertools import pairwise

import pytest

from fourfall.tetris import Action, Bot, Ending, Game, Handling, Piece, Replay


def garbage_in(game):
    return [row for row in game.stack if "#" in row]


@pytest.mark.parametrize("goal", [3, 10, 18, 100])
def test_a_dig_deals_its_rows_ten_at_a_time(goal):
    game, bot, cleared = Game(mode="dig", goal=goal, seed=goal), Bot(nodes=2_000), 0
    assert len(garbage_in(game)) == min(goal, 10)
    while not game.over:
        rows = game.stack[::-1]
        clear = game.place(bot.rank(game)[0][0])
        cleared += sum("#" in rows[y] for y in clear.rows if y < len(rows))
        assert game.lines_left == goal - cleared
        assert len(garbage_in(game)) == min(game.lines_left, 10) or clear.rows
    assert (game.ending, cleared, garbage_in(game)) == (Ending.GOAL, goal, [])
    assert Replay.from_json(Replay.of(game).to_json()).play().stack == game.stack


def test_each_row_of_a_dig_has_one_hole_out_of_line_with_the_last():
    for seed in range(200):
        rows = Game(mode="dig", seed=seed, columns=4 + seed % 7).stack
        assert [row.count(".") for row in rows] == [1] * 10
        assert all(upper != lower for upper, lower in pairwise(rows))


def test_garbage_does_not_change_the_pieces():
    assert Game(mode="dig", seed=7).queue == Game(seed=7).queue


@pytest.mark.parametrize(("goal", "is_over"), [(1, True), (2, False)])
def test_a_sprint_of_another_length(goal, is_over):
    game = Game(mode="sprint", goal=goal, stack=["###....###"], queue="I")
    game.tap(Action.HARD_DROP)
    assert (game.over, game.lines_left) == (is_over, goal - 1)


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"goal": 20}, "only sprint and dig"),
        ({"mode": "dig", "goal": 1_001}, "from 1 to 1,000"),
        ({"mode": "dig", "stack": ["#########."]}, "makes its own stack"),
    ],
)
def test_bad_goals(setup, message):
    with pytest.raises(ValueError, match=message):
        Game(**setup)


def test_versus_speeds_up_every_twenty_seconds_after_the_first_minute():
    game, levels = Game(mode="versus", rows=60, seed=1), []
    for milliseconds in (79_999, 1, 19_999, 1):
        game.advance(milliseconds)
        levels.append(game.level)
    assert levels == [1, 2, 2, 3]


@pytest.mark.parametrize("action", [Action.TURN_CW, Action.HARD_DROP, Action.HOLD])
def test_das_cut_holds_a_charged_direction_back(action):
    game = Game(queue="TTT", columns=40, handling=Handling(das=50, arr=10, das_cut=100))
    game.press(Action.LEFT)
    game.advance(60)
    game.tap(action)
    x = game.piece.x
    game.advance(99)
    assert game.piece.x == x
    game.advance(11)
    assert game.piece.x == x - 2


def test_a_spin_into_a_set_up_with_full_rows():
    stack = ["#" * 10] * 2 + ["##........", "#...######", "##.#######"]
    game = Game(stack=stack, piece=Piece("T", "R", 1, 0))
    assert Bot().rank(game)
    game.tap(Action.TURN_CW)
    game.tap(Action.HARD_DROP)
    assert (game.lines, game.score) == (4, 1_600)
