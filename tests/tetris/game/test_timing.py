import pytest

from fourfall.tetris import Action, Game, Handling, Piece

LEFT, RIGHT = Action.LEFT, Action.RIGHT


def x_after(game, milliseconds):
    game.advance(milliseconds)
    return game.piece.x


def grounded(**setup):
    return Game(piece=Piece("O", "0", 4, 0), **setup)


@pytest.mark.parametrize(
    ("level", "ms", "rows"), [(1, 999, 0), (1, 1000, 1), (2, 1586, 2), (15, 50, 7)]
)
def test_gravity(level, ms, rows):
    game = Game(level=level, queue="T")
    game.advance(ms)
    assert (game.piece.bottom, game.score) == (19 - rows, 0)


def test_from_level_19_a_piece_falls_at_once():
    game = Game(level=19, stack=["....##...."], queue="O")
    assert game.piece.bottom == 1
    game.tap(LEFT)
    game.tap(LEFT)
    assert game.piece.bottom == 0


@pytest.mark.parametrize(("factor", "rows"), [(20, 3), (None, 19)])
def test_soft_drop(factor, rows):
    game = Game(queue="T", handling=Handling(soft_drop_factor=factor))
    game.press(Action.SOFT_DROP)
    game.advance(100)
    assert (game.piece.bottom, game.score, game.pieces) == (19 - rows, rows, 0)


def test_lock_delay_is_refilled_by_moves_but_not_by_blocked_ones():
    game = grounded(stack=["......#..."])
    game.advance(499)
    game.tap(Action.TURN_CW)
    game.advance(499)
    game.tap(RIGHT)
    assert game.pieces == 0
    game.advance(1)
    assert game.pieces == 1


@pytest.mark.parametrize("moves", [[LEFT, RIGHT], [Action.TURN_CW]])
def test_the_fifteenth_move_locks(moves):
    game = grounded()
    for action in (moves * 15)[:15]:
        assert game.pieces == 0
        game.tap(action)
    assert game.pieces == 1


def test_sliding_over_a_gap_neither_stalls_nor_locks_in_mid_air():
    game = Game(stack=["#####....."], piece=Piece("O", "0", 4, 1))
    for action in [RIGHT, LEFT] * 7 + [RIGHT]:
        game.advance(499)
        game.tap(action)
    assert game.pieces == 0
    game.tap(LEFT)
    assert game.stack[0] == "....OO...."


def test_a_late_hard_drop_does_not_slam_the_next_piece():
    game = grounded()
    game.advance(599)
    game.tap(Action.HARD_DROP)
    assert game.pieces == 1
    game.advance(1)
    game.tap(Action.HARD_DROP)
    assert game.pieces == 2


def test_das_then_arr_and_a_turn_does_not_interrupt():
    game = Game(queue="O")
    game.press(LEFT)
    game.press(LEFT)  # the system's key repeat
    assert [x_after(game, ms) for ms in (166, 1, 32)] == [3, 2, 2]
    game.tap(Action.TURN_CW)
    assert x_after(game, 1) == 1


def test_a_held_direction_resumes_after_the_opposite_key():
    game = Game(queue="O")
    game.press(LEFT)
    game.advance(100)
    game.press(RIGHT)
    assert x_after(game, 150) == 4
    game.release(RIGHT)
    assert [x_after(game, ms) for ms in (66, 1)] == [4, 3]


def test_charge_builds_in_the_countdown_and_survives_a_lock():
    game = Game(queue="OO", countdown=1000, handling=Handling(arr=0))
    game.press(RIGHT)
    assert [x_after(game, ms) for ms in (999, 1)] == [4, 8]
    game.tap(Action.HARD_DROP)
    assert (game.pieces, game.piece.x) == (1, 8)


def test_instant_handling_cannot_play_for_ever_in_no_time():
    game = Game(mode="zen", columns=40, handling=Handling(das=0, arr=0, soft_drop_factor=None))
    game.press(Action.SOFT_DROP)
    game.press(LEFT)
    assert game.pieces == 1


def test_soft_drop_held_through_the_countdown():
    game = Game(queue="T", countdown=500)
    game.press(Action.SOFT_DROP)
    game.advance(600)
    assert game.piece.bottom == 17
