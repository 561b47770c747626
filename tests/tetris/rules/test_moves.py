import json

import pytest
from support import shared

from fourfall.tetris import Action, Ending, Game, Piece

SPAWN_CELLS = {
    "I": {(3, 19), (4, 19), (5, 19), (6, 19)},
    "O": {(4, 19), (5, 19), (4, 20), (5, 20)},
    "T": {(3, 19), (4, 19), (5, 19), (4, 20)},
    "S": {(3, 19), (4, 19), (4, 20), (5, 20)},
    "Z": {(3, 20), (4, 20), (4, 19), (5, 19)},
    "J": {(3, 20), (3, 19), (4, 19), (5, 19)},
    "L": {(5, 20), (3, 19), (4, 19), (5, 19)},
}


def small(kind):
    return Game(rows=8, columns=6, queue=kind + "O")


def taps(game, *actions):
    for action in actions:
        game.tap(action)
    return game


def columns_of(game):
    return {x for x, _ in game.piece.cells}


def test_reference_rotations():
    cases = shared("tetris/rotations.jsonl").read_text().splitlines()
    assert len(cases) == 500
    for case in map(json.loads, cases):
        piece = Piece.from_cells(case["piece"], case["state"], case["cells"])
        game = taps(Game(stack=case["board"], piece=piece), Action("turn_" + case["turn"]))
        assert game.piece.cells == set(map(tuple, case["after"] or case["cells"])), case


@pytest.mark.parametrize("kind", SPAWN_CELLS)
def test_spawning(kind):
    assert Game(queue=kind).piece.cells == SPAWN_CELLS[kind]


def test_left_right_down_and_drop_in_a_small_well():
    game = small("O")
    assert columns_of(taps(game, Action.LEFT)) == {1, 2}
    assert columns_of(taps(game, *[Action.LEFT] * 3)) == {0, 1}
    assert columns_of(taps(game, *[Action.RIGHT] * 9)) == {4, 5}
    assert taps(game, Action.SOFT_DROP).piece.bottom == 4
    assert (taps(game, *[Action.SOFT_DROP] * 9).piece.bottom, game.stack) == (0, ())
    assert taps(game, Action.HARD_DROP, Action.HARD_DROP).stack == ("..OOOO", "..OOOO")
    assert game.score == 5 + 2 * 5


@pytest.mark.parametrize("kind", "ITSZJL")
@pytest.mark.parametrize(
    ("turn", "push", "wall"),
    [(Action.TURN_CW, Action.LEFT, 0), (Action.TURN_CCW, Action.RIGHT, 5)],
)
def test_a_turn_kicks_off_each_wall(kind, turn, push, wall):
    game = taps(small(kind), turn, *[push] * 5, turn)
    width = 4 if kind == "I" else 3
    assert game.piece.state == "2"
    assert columns_of(game) == {abs(wall - step) for step in range(width)}


@pytest.mark.parametrize("kind", "ITSZJL")
@pytest.mark.parametrize("turn", [Action.TURN_CW, Action.TURN_CCW, Action.TURN_HALF])
def test_a_turn_kicks_off_the_floor(kind, turn):
    game = taps(small(kind), *[Action.SOFT_DROP] * 8, turn)
    assert (game.piece.state != "0", game.piece.bottom) == (True, 0)


def test_o_never_moves_when_turned():
    game = taps(small("O"), *[Action.LEFT] * 3, *[Action.SOFT_DROP] * 8)
    assert taps(game, Action.TURN_CW, Action.TURN_HALF).piece.cells == {
        (0, 0),
        (1, 0),
        (0, 1),
        (1, 1),
    }


def test_t_turns_about_its_middle():
    game = taps(Game(queue="T"), Action.TURN_CW)
    assert game.piece.cells == {(4, 20), (4, 19), (4, 18), (5, 19)}


def test_each_bag_holds_all_seven_and_a_seed_pins_them():
    game, dealt = Game(mode="zen", seed=1), ""
    for _ in range(21):
        dealt += game.piece.kind
        game.tap(Action.HARD_DROP)
    assert [sorted(dealt[start : start + 7]) for start in (0, 7, 14)] == [sorted("IOTSZJL")] * 3
    assert dealt[:7] == "ILZTSOJ"


def test_hold_works_once_for_each_piece():
    game = taps(Game(queue="TIO"), Action.TURN_CW, Action.HOLD, Action.HOLD)
    assert (game.piece.kind, game.held, game.can_hold) == ("I", "T", False)
    assert taps(game, Action.HARD_DROP, Action.HOLD).piece.cells == SPAWN_CELLS["T"]


def test_turning_i_at_the_top_does_not_end_the_game():
    game = taps(Game(stack=["#########."] * 19, queue="I"), Action.TURN_CW)
    assert (game.over, game.piece.state) == (False, "R")


def test_holding_into_a_blocked_spawn_is_a_block_out():
    piece = Piece.from_cells("O", "0", [(0, 0), (1, 0), (0, 1), (1, 1)])
    game = taps(Game(stack=["....#....."] * 21, piece=piece), Action.HOLD)
    assert game.ending is Ending.BLOCK_OUT


@pytest.mark.parametrize(("height", "ending"), [(19, None), (20, Ending.LOCK_OUT)])
def test_only_locking_wholly_above_the_field_is_a_lock_out(height, ending):
    game = Game(stack=["##........"] * height, piece=Piece("O", "0", 0, height))
    assert taps(game, Action.HARD_DROP).ending is ending


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"columns": 3}, "from 4 to 40"),
        ({"rows": 61}, "from 6 to 60"),
        ({"mode": "blitz"}, "marathon, sprint, ultra, dig"),
        ({"mode": "sprint", "level": 5}, "only marathon"),
        ({"stack": ["##"]}, "row 1 of the stack must be 10 cells"),
        ({"queue": 5}, "queue must be"),
        ({"queue": "IX"}, "'X' is not a piece"),
        ({"piece": Piece("O", "0", 9, 0)}, "outside the well"),
        ({"stack": ["#........."], "piece": Piece("O", "0", 0, 0)}, "overlaps"),
    ],
)
def test_bad_set_ups(setup, message):
    with pytest.raises(ValueError, match=message):
        Game(**setup)
