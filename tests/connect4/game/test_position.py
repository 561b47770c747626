import pickle

import pytest
from support import shared_rows

from fourfall.connect4 import IllegalMoveError, Player, Position, Rules, RulesError


def layer_sizes(rules, plies):
    layer = {Position(rules)}
    for _ in range(plies + 1):
        yield len(layer)
        layer = {position.play(column) for position in layer for column in position.legal_moves}


def test_positions_per_ply():
    published = shared_rows("connect4/positions-per-ply.csv")[:8]
    assert list(layer_sizes(Rules(), 7)) == [int(row["positions"]) for row in published]


def test_positions_on_4x4():
    assert sum(layer_sizes(Rules(columns=4, rows=4), 16)) == 161_029


def test_a_win_on_the_last_cell_is_no_draw():
    position = Position.parse("211131416572345677654327654322345677654321")
    assert position.outcome.winner is Player.SECOND


def test_two_runs_joined_light_five_cells():
    assert Position.parse("112244553").outcome.cells == {(column, 0) for column in range(5)}


def test_a_longer_line_is_reported_whole():
    rules = Rules(columns=9, rows=8, connect=5)
    assert Position.parse("1122334", rules).outcome is None
    assert len(Position.parse("112233445", rules).outcome.cells) == 5


def test_lines_do_not_wrap_from_one_column_to_the_next():
    position = Position.parse("O.../O..X/XO.X/XOXO".replace("/", "\n"))
    assert position.outcome is None


def test_playing_leaves_the_position_as_it_was():
    before = Position.parse("44")
    after = before.play(0)
    assert (before.moves, before.turn, before[0, 0]) == ((3, 3), Player.FIRST, None)
    assert (after.moves, after.turn, after[0, 0]) == ((3, 3, 0), Player.SECOND, Player.FIRST)


def test_equal_by_rules_and_discs_and_picklable():
    one, other = Position.parse("1234"), Position.parse("3214")
    assert len({one, other, Position.parse("1234", Rules(connect=5))}) == 2
    assert pickle.loads(pickle.dumps(one)).moves == one.moves


@pytest.mark.parametrize(
    ("moves", "column", "reason"),
    [
        ("", -1, "from 0 to 6"),
        ("", 7, "from 0 to 6"),
        ("", "3", "whole number"),
        ("111111", 0, "full"),
        ("1212121", 3, "already over"),
    ],
)
def test_illegal_moves(moves, column, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        Position.parse(moves).play(column)


@pytest.mark.parametrize("size", [{"columns": 0}, {"rows": 33}, {"connect": 17}, {"rows": 6.0}])
def test_rules_name_their_limit(size):
    with pytest.raises(RulesError, match=f"{next(iter(size))} must be a whole number from"):
        Rules(**size)
