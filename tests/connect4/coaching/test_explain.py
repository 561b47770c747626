import threading

import pytest
import strategies
from support import brute_force

from fourfall.connect4 import Player, Position, Reason, Result, Rules, Solver, explain

WIDE = Rules(columns=15, rows=15)
EXAMPLES = [
    ("3244561254355172473", Reason.WIN, 0),
    ("4455", Reason.TWO_THREATS, 1),
    ("6623163371331545536626712244", Reason.STACKED_THREATS, 1),
    ("6415574176712743", Reason.FORCED_MOVES, 0),
    ("64666726156175222224", Reason.FOLLOWING, 0),
    ("222247254613347613366344755534115", Reason.ODD_THREAT, 0),
]


@pytest.fixture(scope="module")
def solver():
    return Solver(threads=1, memory_mb=16)


@pytest.mark.parametrize(("moves", "reason", "after"), EXAMPLES)
def test_each_reason_is_found_and_holds(moves, reason, after, solver):
    position = Position.parse(moves)
    why = explain(position, solver=solver)
    assert (why.reason, why.after) == (reason, after)
    strategies.check(position, why, lambda reached: solver.solve(reached).score)


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(columns=7, rows=6, connect=5), Rules(columns=4, rows=4, connect=3)]
)
def test_lines_are_best_play_and_strategies_beat_every_reply(rules, solver):
    for seed in range(25):
        position = strategies.sample(rules, 2 + seed % 8, seed)
        strategies.check(position, explain(position, solver=solver, seconds=60), brute_force)


@pytest.mark.parametrize(
    "rules", [WIDE, Rules(columns=7, rows=5), Rules(columns=1, rows=1, connect=2)]
)
def test_with_no_time_the_answer_is_a_legal_move_and_claims_no_reason(rules):
    why = explain(Position(rules), seconds=0)
    assert why.reason is None
    assert why.line[0] in Position(rules).legal_moves
    assert "no time" in why.reason_text or why.verdict.exact
    assert ("only an estimate" in why.reason_text) == (why.verdict.result is None)


def test_reasons_need_no_search():
    rules = Rules(columns=6, rows=5)
    for seed in range(150):
        position = strategies.sample(rules, 2 + seed % 14, seed)
        strategies.check_reason(position, explain(position, seconds=0))


@pytest.mark.parametrize(
    ("moves", "reason", "result", "column"),
    [
        ((0, 1, 0, 1, 0), Reason.BLOCK, None, 0),
        ((5, 5, 6, 6), Reason.FORCED_MOVES, Result.WIN, 4),
        ((5, 5, 6, 6, 7), Reason.TWO_THREATS, Result.LOSS, 8),
    ],
)
def test_a_stopped_search_still_gives_what_a_reason_proves(moves, reason, result, column):
    stop = threading.Event()
    stop.set()
    position = Position.parse(" ".join(str(move + 1) for move in moves), WIDE)
    why = explain(position, stop=stop)
    assert (why.reason, why.verdict.result, why.line[0]) == (reason, result, column)
    assert ("estimate" in why.reason_text) == (result is None)


def test_a_result_without_a_distance_is_worded_as_proven():
    why = explain(Position.parse("4"), solver=Solver(), seconds=0)
    assert why.reason_text.startswith(
        "X can force a win. There was no time to find a simple reason."
    )


def test_a_finished_game_has_no_line():
    won = Position.parse("1212121")
    why = explain(won)
    assert (why.line, why.reason, why.reason_text) == ((), None, "X has four in a row.")
    assert why.cells == won.outcome.cells


def test_threats_include_cells_that_cannot_be_played_yet():
    position = Position.parse("445566")
    assert position.threats(Player.FIRST) == {(2, 0), (6, 0)}
    assert position.threats(Player.SECOND) == {(2, 1), (6, 1)}
    with pytest.raises(ValueError, match="player"):
        position.threats(3)


@pytest.mark.parametrize("bad", [{"seconds": -1}, {"seconds": "1"}, {"stop": 1}, {"solver": 1}])
def test_bad_arguments_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        explain(Position(), **bad)
    with pytest.raises(ValueError, match="expected a Position"):
        explain("4455", **bad)
