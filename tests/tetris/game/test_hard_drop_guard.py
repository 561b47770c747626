"""The guard after a lock by the move limit, which is the change from rules 1 to rules 2."""

import json

import pytest

from fourfall.tetris import Action, Game, Replay


def locked_by_the_move_limit(game):
    while game.piece != game.ghost:
        game.tap(Action.SOFT_DROP)
    for shift in range(15):
        game.tap([Action.LEFT, Action.RIGHT][shift % 2])
    assert game.pieces == 1
    return game


def under_rules(version):
    document = json.loads(Replay.of(Game(queue="JOT", seed=1)).to_json()) | {"rules": version}
    return Replay.from_json(json.dumps(document)).play()


@pytest.mark.parametrize(("delay", "pieces"), [(0, 1), (30, 1), (99, 1), (100, 2)])
def test_a_late_press_does_not_slam_the_next_piece(delay, pieces):
    game = locked_by_the_move_limit(Game(queue="JOT"))
    game.advance(delay)
    game.press(Action.HARD_DROP)
    assert game.pieces == pieces


def test_the_taps_of_a_plan_are_not_guarded():
    game = locked_by_the_move_limit(Game(queue="JOT"))
    game.tap(Action.HARD_DROP)
    assert game.pieces == 2


@pytest.mark.parametrize(("version", "pieces"), [(1, 2), (2, 1)])
def test_a_game_keeps_the_rules_that_it_began_with(version, pieces):
    game = locked_by_the_move_limit(under_rules(version))
    game.advance(30)
    game.press(Action.HARD_DROP)
    text = Replay.of(game).to_json()
    assert (json.loads(text)["rules"], game.pieces) == (version, pieces)
    assert Replay.from_json(text).play().stack == game.stack
