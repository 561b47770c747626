"""The puzzles that come with the package."""

from collections import Counter
from datetime import date, timedelta
from importlib.resources import files

import pytest

from fourfall.connect4 import Position, Reason, Result, Solver
from fourfall.connect4.coaching.puzzles import FILE_NAME, all_puzzles, daily_puzzle
from fourfall.connect4.coaching.reasons import proof_in

SAMPLE_EVERY = 25


def end_of(puzzle):
    return Position.parse(puzzle.moves + "".join(str(column + 1) for column in puzzle.line))


def test_there_are_thousands_in_a_small_file():
    assert len(all_puzzles()) >= 3_000
    assert len((files("fourfall.connect4.coaching") / FILE_NAME).read_bytes()) < 200_000


@pytest.mark.parametrize(
    ("field", "values"),
    [("theme", set(Reason)), ("difficulty", set(range(6))), ("goal", {Result.WIN, Result.DRAW})],
)
def test_they_are_spread_over_every_kind(field, values):
    counts = Counter(getattr(puzzle, field) for puzzle in all_puzzles())
    assert set(counts) == values
    assert min(counts.values()) >= 50


def test_none_is_another_or_its_mirror_image():
    mirror = str.maketrans("1234567", "7654321")
    pairs = {
        frozenset({puzzle.position, Position.parse(puzzle.moves.translate(mirror))})
        for puzzle in all_puzzles()
    }
    assert len(pairs) == len(all_puzzles())


def test_each_ends_in_a_win_or_in_a_reason_that_needs_no_search():
    for puzzle in all_puzzles():
        end, player = end_of(puzzle), puzzle.position.turn
        if end.outcome:
            assert end.outcome.winner is player, puzzle
        else:
            proof = proof_in(end)
            assert proof.player is player, puzzle
            assert bool(proof.winning_cells) == (puzzle.goal is Result.WIN), puzzle


def test_a_sample_has_only_moves_against_the_best_defence():
    solver = Solver(threads=1)
    for puzzle in all_puzzles()[::SAMPLE_EVERY]:
        position = puzzle.position
        for index, column in enumerate(puzzle.line):
            is_defence = index % 2
            verdicts = solver.analyze(position, weak=not is_defence)
            played = verdicts.pop(column)
            if is_defence:
                assert all(other.score <= played.score for other in verdicts.values()), puzzle
            else:
                assert played.result is puzzle.goal, puzzle
                assert not {v.result for v in verdicts.values()} & {Result.WIN, puzzle.goal}, puzzle
            position = position.play(column)


def test_no_daily_puzzle_comes_twice_in_three_years():
    days = [date(2026, 1, 1) + timedelta(n) for n in range(3 * 365)]
    assert len(set(map(daily_puzzle, days))) == len(days)
