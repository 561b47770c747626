"""The exact search on boards that need two words."""

import random
import threading
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import and_at_full_length, brute_force, result_of, shared

from fourfall.connect4 import Computer, Position, Rules, Solver
from fourfall.connect4.solving.dispatcher import fits_exact_engine

WORD_BITS = 64
ODD_HEIGHT, FLAT, TALL = (Rules(columns=c, rows=r) for c, r in [(9, 7), (25, 4), (4, 31)])
EVEN_HEIGHT, LARGE = Rules(columns=10, rows=6), Rules(columns=11, rows=10)
# The words part between two columns of the first and within one of the second. Only the third
# shifts by more than a word, and fills both.
SIZES = and_at_full_length([ODD_HEIGHT, EVEN_HEIGHT, TALL], [FLAT, LARGE])
boards = pytest.mark.parametrize("rules", SIZES, ids=str)


@cache
def solver_for(_rules, threads=1):
    return Solver(threads=threads, memory_mb=16)


def boundary_of(rules):
    """The first column that does not fit in the first word."""
    return WORD_BITS // (rules.rows + 1)


def is_in_line(cell, discs):
    """Whether a cell completes four of these discs."""
    return any(
        all(
            n == 0 or (cell[0] + n * across, cell[1] + n * up) in discs
            for n in range(start, start + 4)
        )
        for across, up in [(1, 0), (0, 1), (1, 1), (1, -1)]
        for start in range(-3, 1)
    )


@cache
def late_position(rules, empty, seed):
    """A board whose empty cells are beside the boundary, and on which nobody can win at once.

    Random play leaves a large board full of wins in one, so this shuffles a pattern with no lines.
    """
    chance, boundary = random.Random(seed), boundary_of(rules)
    near = range(max(boundary - 3, 0), min(boundary + 3, rules.columns))
    heights = [rules.rows] * rules.columns
    for _ in range(empty):
        heights[chance.choice([column for column in near if heights[column]])] -= 1
    cells = [(column, row) for column, height in enumerate(heights) for row in range(height)]
    playable = [(column, height) for column, height in enumerate(heights) if height < rules.rows]
    sides = [{(c, r) for c, r in cells if (c // 2 + r) % 2 == side} for side in (0, 1)]
    tries = 0
    while (lead := len(sides[0]) - len(sides[1])) not in (0, 1) or tries < 2 * len(cells):
        giver, taker = sides if lead > 0 else reversed(sides)
        cell, tries = chance.choice(sorted(giver)), tries + 1
        if not any(is_in_line(end, taker | {cell}) for end in [cell, *playable]):
            giver.remove(cell)
            taker.add(cell)
    if not any((column, height - 1) in sides[1 - lead] for column, height in enumerate(heights)):
        return late_position(rules, empty, chance.random())  # no disc can have been the last move
    letters = dict.fromkeys(sides[0], "X") | dict.fromkeys(sides[1], "O")
    rows = [[letters.get((c, r), ".") for c in range(rules.columns)] for r in range(rules.rows)]
    return Position.parse("\n".join(map("".join, reversed(rows))), rules)


@boards
@settings(max_examples=20)
@given(empty=st.integers(6, 10), seed=st.integers(0, 999), nodes=st.integers(0, 20))
def test_agrees_with_brute_force(rules, empty, seed, nodes):
    assert fits_exact_engine(rules)
    position, solver = late_position(rules, empty, seed), solver_for(rules)
    score = brute_force(position)
    cut_short = solver.solve(position, nodes=nodes)
    assert cut_short.score in (None, score)
    assert cut_short.result in (None, result_of(score))
    expected = {column: -brute_force(position.play(column)) for column in position.legal_moves}
    weak = {column: v.result for column, v in solver.analyze(position, weak=True).items()}
    assert weak == {column: result_of(score) for column, score in expected.items()}
    assert {column: v.score for column, v in solver.analyze(position).items()} == expected


@boards
def test_the_search_finds_lines_that_cross_between_the_words(rules):
    """Only wins at least three plies away count, since nearer ones are seen without a search."""
    boundary, crossings = boundary_of(rules), 0
    for seed in range(100):
        position = late_position(rules, 10, seed)
        score, end = brute_force(position), position
        assert solver_for(rules).solve(position).score == score
        while not end.outcome:
            end = min(map(end.play, end.legal_moves), key=brute_force)
        sides = {column < boundary for column, _row in end.outcome.cells}
        crossings += len(sides) == 2 and end.ply - position.ply >= 3
        if crossings == 3:
            break
    assert crossings == 3


@pytest.mark.parametrize(
    ("name", "rules", "count", "threads"),
    [
        ("wide/9x7", ODD_HEIGHT, 4, 1),
        ("wide/9x7", ODD_HEIGHT, 4, 2),
        ("10x6/endgame_L1", EVEN_HEIGHT, 200, 1),
        ("10x6/midgame_L1", EVEN_HEIGHT, 50, 1),
        ("10x6/opening_L1", EVEN_HEIGHT, 10, 1),
    ],
)
def test_reference_scores(name, rules, count, threads):
    solver = solver_for(rules, threads)
    for line in shared(f"connect4/{name}.txt").read_text().splitlines()[:count]:
        moves, score = line.split()
        position = Position.parse(moves, rules)
        solver.solve(position, nodes=1_000)  # a stopped search leaves nothing wrong behind
        assert solver.solve(position, weak=True).result == result_of(int(score)), moves
        assert solver.solve(position).score == int(score), moves


@pytest.mark.parametrize("threads", [1, 2])
def test_time_and_stop_end_a_search_that_would_take_years(threads):
    solver, position = solver_for(EVEN_HEIGHT, threads), Position(EVEN_HEIGHT)
    stop = threading.Event()
    assert solver.solve(position, seconds=0.05).result is None

    def stop_once_begun(progress):
        if progress.nodes:
            stop.set()

    assert solver.solve(position, weak=True, stop=stop, on_progress=stop_once_begun).result is None


@boards
def test_one_megabyte_is_enough(rules):
    position = late_position(rules, 10, seed=0)
    assert Solver(memory_mb=1).solve(position).score == brute_force(position)


def test_best_stops_an_open_three_early_in_a_game():
    computer = Computer(solver=solver_for(EVEN_HEIGHT))
    assert computer.choose(Position.parse("eef", EVEN_HEIGHT), seconds=0.3) in (3, 6)
