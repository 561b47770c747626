import itertools
import threading
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import and_at_full_length, brute_force, random_position, shared, shared_rows

from fourfall.connect4 import Position, Result, Rules, Solver
from fourfall.connect4.solving.budget import Budget
from fourfall.connect4.solving.exact.engine import ExactEngine
from fourfall.connect4.solving.verdict import obvious_bounds

MIDDLE_GAME = "32751571231557"  # scores -3
FINGERPRINT = 31_394  # the nodes that it takes
SMALL_SIZES = [(4, 4), (4, 5), (5, 4), (5, 5), (4, 6), (6, 4), (4, 7), (6, 5), (5, 6), (7, 4)]


@cache
def solver_for(_rules):
    return Solver(threads=1, memory_mb=16, book=False)


@pytest.mark.parametrize(
    ("columns", "rows"),
    and_at_full_length([(4, 4), (7, 6), (9, 5)], [(6, 5), (4, 5), (5, 4), (5, 5)]),
)
@given(empty=st.integers(1, 10), seed=st.integers(0, 10_000))
def test_agrees_with_brute_force(columns, rows, empty, seed):
    rules = Rules(columns=columns, rows=rows)
    position = random_position(rules, empty, seed)
    verdicts = solver_for(rules).analyze(position)
    expected = {column: -brute_force(position.play(column)) for column in position.legal_moves}
    assert {column: verdict.score for column, verdict in verdicts.items()} == expected
    assert solver_for(rules).solve(position).score == brute_force(position)


@pytest.mark.parametrize(("columns", "rows"), and_at_full_length([(8, 7)], [(4, 15)]))
def test_boards_that_use_all_64_bits(columns, rows):
    rules = Rules(columns=columns, rows=rows)
    for seed in range(30):
        position = random_position(rules, 10, seed)
        assert solver_for(rules).solve(position).score == brute_force(position)


@pytest.mark.parametrize(("columns", "rows"), and_at_full_length(SMALL_SIZES[:1], SMALL_SIZES[1:]))
def test_published_board_values(columns, rows):
    (published,) = [
        row
        for row in shared_rows("connect4/board-values.csv")
        if (row["columns"], row["rows"]) == (str(columns), str(rows))
    ]
    rules = Rules(columns=columns, rows=rows)
    verdict = solver_for(rules).solve(Position(rules))
    assert verdict.result == published["first_player_result"]
    assert verdict.plies == int(published["last_ply"])


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("7x6/Test_L3_R1", 200),
        ("7x6/Test_L2_R1", 200),
        ("7x6/Test_L2_R2", 100),
        ("7x6/Test_L1_R1", 100),
        ("7x6/Test_L1_R2", 20),
        ("7x6/Test_L1_R3", 3),
        ("9x5/endgame_L1", 200),
        ("9x5/midgame_L1", 100),
        ("9x5/midgame_L2", 30),
        ("9x5/opening_L1", 20),
        ("9x5/opening_L2", 3),
        ("9x5/opening_L3", 1),
    ],
)
def test_reference_scores(name, count):
    rules = Rules(columns=int(name[0]), rows=int(name[2]))
    for line in shared(f"connect4/{name}.txt").read_text().splitlines()[:count]:
        moves, score = line.split()
        assert solver_for(rules).solve(Position.parse(moves, rules)).score == int(score), moves


@pytest.mark.parametrize(
    ("moves", "result", "score", "plies", "words"),
    [
        ("121212", Result.WIN, 18, 1, "Win in 1"),
        ("44553", Result.LOSS, -18, 2, "Lose in 1"),
        ("226744515337", Result.WIN, 7, 17, "Win in 9"),
        ("1212121", Result.LOSS, -18, 0, "Lost"),
        ("274552224131661", Result.DRAW, 0, 27, "Draw"),
    ],
)
def test_verdicts(moves, result, score, plies, words):
    verdict = solver_for(Rules()).solve(Position.parse(moves))
    assert (verdict.result, verdict.score, verdict.plies) == (result, score, plies)
    assert (verdict.exact, str(verdict)) == (True, words)


def test_stopped_searches_leave_nothing_wrong_in_the_table():
    solver, position = Solver(threads=1, memory_mb=1, book=False), Position.parse(MIDDLE_GAME)
    cut_short = [solver.solve(position, nodes=nodes) for nodes in range(1, 2000, 97)]
    assert {(verdict.exact, verdict.score) for verdict in cut_short} == {(False, None)}
    assert solver.solve(position).score == -3


@pytest.mark.parametrize("threads", [1, 2])
def test_time_and_stop_end_a_search_that_would_take_hours(threads):
    solver, position = Solver(threads=threads), Position(Rules(columns=8, rows=7))
    assert not solver.solve(position, seconds=0.05).exact
    stop, seen = threading.Event(), []

    def on_progress(progress):
        seen.append(progress)
        stop.set()

    assert not solver.analyze(position, stop=stop, on_progress=on_progress)[0].exact
    assert len(seen[0].verdicts) == 8


def test_threads_agree_with_one():
    assert Solver(threads=3, book=False).solve(Position.parse("13712")).score == 3


def test_the_node_count_of_a_fixed_search():
    """Change this number only when the search is meant to change."""
    position = Position.parse(MIDDLE_GAME)
    budget = Budget()
    engine = ExactEngine(Rules(), memory_mb=16, threads=1)
    list(engine.narrow(position, obvious_bounds(position), budget))
    assert budget.nodes == FINGERPRINT


@pytest.mark.parametrize("seed", range(12))
def test_the_book_agrees_with_the_search(seed):
    position = random_position(Rules(), 34 + seed % 3 // 2, seed)
    from_book = Solver().solve(position, nodes=0)
    assert from_book == solver_for(Rules()).solve(position)


def test_the_book_knows_the_empty_board():
    scores = [verdict.score for verdict in Solver().analyze(Position(), nodes=0).values()]
    assert scores == [-2, -1, 0, 1, 0, -1, -2]


@pytest.mark.parametrize("threads", [1, 2])
def test_many_positions_stream_in_order(threads):
    positions = [random_position(Rules(), 9, seed) for seed in range(50)]
    verdicts = Solver(threads=threads).solve_many(itertools.cycle(positions))
    assert [v.score for v in itertools.islice(verdicts, 100)] == [*map(brute_force, positions)] * 2


def test_too_little_memory_for_an_exact_table_is_refused():
    with pytest.raises(ValueError, match="memory_mb of at least 2"):
        Solver(memory_mb=1).solve(Position(Rules(columns=8, rows=7)))


@pytest.mark.parametrize("limit", [{"seconds": -1}, {"seconds": float("nan")}, {"nodes": 1.5}])
def test_bad_limits(limit):
    with pytest.raises(ValueError, match=next(iter(limit))):
        Solver().solve(Position(), **limit)


def test_threads_that_put_moves_off_still_search_them():
    together = Solver(threads=4, memory_mb=16, book=False)
    for moves in ("1371255", "13712446", "3275157", "327515712"):
        position = Position.parse(moves)
        expected = solver_for(Rules()).solve(position).score
        assert together.solve(position, seconds=60).score == expected
