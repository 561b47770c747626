import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import brute_force, random_position, result_of, shared

from fourfall.connect4 import Position, Rules, Solver
from fourfall.connect4.solving import dispatcher

solver = Solver(memory_mb=4)
RULES = [(4, 4, 3), (5, 3, 3), (7, 3, 4), (3, 7, 4), (10, 6, 5), (6, 5, 5), (2, 3, 2), (3, 3, 5)]


@pytest.mark.parametrize(("columns", "rows", "connect"), RULES)
@given(empty=st.integers(1, 9), seed=st.integers(0, 9_999), nodes=st.integers(0, 60))
def test_agrees_with_brute_force_and_proves_nothing_false(
    columns, rows, connect, empty, seed, nodes
):
    rules = Rules(columns=columns, rows=rows, connect=connect)
    position = random_position(rules, max(empty, {2: 4, 3: 7}.get(connect, 1)), seed)
    score = brute_force(position)
    result = result_of(score)
    cut_short = solver.solve(position, nodes=nodes)
    assert cut_short.score in (None, score)
    assert cut_short.result in (None, result)
    assert solver.solve(position, weak=True).result == result
    assert solver.solve(position).score == score


def test_reference_scores(monkeypatch):
    monkeypatch.setattr(dispatcher, "EXACT_BITS", 0)  # no set is past the exact engine's reach
    rules, solver = Rules(columns=10, rows=6), Solver(memory_mb=4)
    for line in shared("connect4/10x6/endgame_L1.txt").read_text().splitlines():
        moves, score = line.split()
        assert solver.solve(Position.parse(moves, rules)).score == int(score), moves


def test_what_is_not_proven_is_an_estimate():
    verdicts = solver.analyze(Position(Rules(columns=15, rows=15)), nodes=50_000)
    assert {(v.exact, v.result, v.score, v.plies) for v in verdicts.values()} == {
        (False, None, None, None)
    }
    assert -1 < verdicts[0].estimate < verdicts[7].estimate < 1
    assert str(verdicts[7]).startswith("Looks")
