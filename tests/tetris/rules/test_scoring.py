import pytest

from fourfall.tetris import Action, Ending, Game, Piece, Spin

CW, CCW, DROP = Action.TURN_CW, Action.TURN_CCW, Action.HARD_DROP
WELL, SPARE = ".#########", "#.#.#.#.#."  # a spare row keeps a clear from being perfect


def lock(game, *actions):
    for action in (*actions, DROP):
        game.tap(action)
    return [event.clear for event in game.advance(0) if event.clear][-1]


def upright_i(y):
    return Piece("I", "R", -2, y)


def i_into_the_well(game):
    return lock(game, CW, *[Action.LEFT] * 5)


@pytest.mark.parametrize(("rows", "points"), [*enumerate([0, 100, 300, 500, 800])])
def test_plain_clears(rows, points):
    game = Game(stack=[WELL] * rows + [SPARE], piece=upright_i(1))
    assert (len(lock(game).rows), game.score, game.lines) == (rows, points, rows)


@pytest.mark.parametrize(
    ("stack", "piece", "turn", "spin", "rows", "points"),
    [
        (["..........", ".########."], Piece("T", "0", 0, 0), CW, Spin.MINI, 0, 100),
        (["..........", ".#########"], Piece("T", "0", 0, 0), CW, Spin.MINI, 1, 200),
        (["##..######", "#...######", "##.#######", "#..#######", SPARE],
         Piece("T", "0", 1, 2), CCW, Spin.FULL, 1, 800),
        (["#.........", "...######.", "#.#######."], Piece("T", "R", 0, 0), CW, Spin.FULL, 0, 400),
        (["#.........", "...######.", "#.########"], Piece("T", "R", 0, 0), CW, Spin.FULL, 1, 800),
        (["#.........", "...#######", "#.########"], Piece("T", "R", 0, 0), CW, Spin.FULL, 2, 1200),
        (["##........", "#.........", "#.########", "#..#######", "#.########"],
         Piece("T", "0", 1, 2), CW, Spin.FULL, 3, 1600),
        (["#.#.......", "...#######", "..########", SPARE],
         Piece("T", "L", 0, 1), CW, Spin.FULL, 1, 800),
        (["..#.......", "#..#######", "#.########", SPARE],
         Piece("T", "R", 0, 1), None, Spin.NONE, 2, 300),
    ],
)  # fmt: skip
def test_t_spins(stack, piece, turn, spin, rows, points):
    clear = lock(Game(stack=stack, piece=piece), *filter(None, [turn]))
    assert (clear.spin, len(clear.rows), clear.points) == (spin, rows, points)


def test_a_mini_double():
    stack = ["..#.#.....", "..........", "##........", "##..######", "##.#######"]
    clear = lock(Game(stack=stack, piece=Piece("T", "2", 1, 2)), CCW)
    assert (clear.spin, len(clear.rows), clear.points) == (Spin.MINI, 2, 400)


def test_the_last_kick_makes_a_mini_a_full_t_spin():
    stack = ["##........", "#.........", "#.########", "#..#######", "#..#######"]
    assert lock(Game(stack=stack, piece=Piece("T", "0", 1, 2)), CW).spin is Spin.FULL


def test_a_fall_cancels_a_spin_and_a_blocked_move_does_not():
    slot = ["#.........", "...#######", "#.########"]
    assert lock(Game(stack=slot, piece=Piece("T", "R", 0, 0)), CW, Action.LEFT).spin is Spin.FULL
    fallen = lock(Game(stack=[".#########"], piece=Piece("T", "0", 0, 5)), CW, Action.LEFT)
    assert (fallen.spin, fallen.points) == (Spin.NONE, 100)


@pytest.mark.parametrize(
    ("stack", "piece", "points"),
    [
        (["....######"], Piece("I", "0", 0, -2), 100 + 800),
        (["..########"] * 2, Piece("O", "0", 0, 0), 300 + 1200),
        (["..########", WELL, WELL], Piece("J", "R", -1, 0), 500 + 1800),
        ([WELL] * 4, upright_i(0), 800 + 2000),
    ],
)
def test_perfect_clears(stack, piece, points):
    clear = lock(Game(stack=stack, piece=piece))
    assert (clear.perfect, clear.points) == (True, points)


def test_back_to_back_combo_and_level():
    game = Game(stack=[WELL] * 13 + [SPARE], queue="IIII")
    clears = [i_into_the_well(game) for _ in range(4)]
    assert [clear.points for clear in clears] == [800, 1250, 1300, 2 * (100 + 150)]
    assert [clear.back_to_back for clear in clears] == [0, 1, 2, 0]


def test_a_lock_that_clears_nothing_ends_the_combo_but_not_back_to_back():
    game = Game(stack=[WELL] * 8 + [SPARE], queue="IOI")
    i_into_the_well(game)
    lock(game)
    assert i_into_the_well(game).points == 1200


def test_a_won_marathon_can_go_on_and_a_sprint_cannot():
    for mode, goal in [("marathon", 150), ("sprint", 40)]:
        game = Game(mode=mode, columns=4, queue="I" * 200)
        while not game.over:
            lock(game)
        assert (game.ending, game.lines) == (Ending.GOAL, goal)
        assert (game.level, game.can_keep_going) == ((16, True) if goal == 150 else (1, False))
    with pytest.raises(ValueError, match="only a marathon"):
        game.keep_going()


def test_ultra_ends_after_two_minutes():
    game = Game(mode="ultra", rows=40)
    game.advance(200_000)
    assert (game.ending, game.time) == (Ending.TIME_UP, 120_000)


def test_zen_empties_the_well_and_undoes():
    game = Game(mode="zen", seed=1)
    for _ in range(40):
        before = game.stack, game.piece, game.queue, game.held, game.score
        lock(game, Action.HOLD)
    game.undo()
    assert (game.stack, game.piece, game.queue, game.held, game.score) == before
    assert (game.over, game.pieces) == (False, 39)
