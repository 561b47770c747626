"""Proving only who wins, and what is said before the scores are known."""

import itertools

import pytest
from support import brute_force, random_position, result_of

from fourfall.cli.progress import describe_progress
from fourfall.connect4 import Position, Progress, Result, Rules, Solver
from fourfall.connect4.coaching.review import judge
from fourfall.connect4.solving import solver as solving
from fourfall.connect4.solving.verdict import Bounds, describe_proven, verdict_from

LOST = Position.parse("32751571231557")  # scores -3
WIN, LOSS, UNKNOWN, DRAW = Bounds(1, 9), Bounds(-9, -1), Bounds(-9, 9), Bounds.exactly(0)


def fresh_solver(threads=1):
    return Solver(threads=threads, memory_mb=16, book=False)


@pytest.mark.parametrize("threads", [1, 2])
def test_weak_results_agree_with_brute_force(threads):
    positions = [random_position(Rules(), 10, seed) for seed in range(60)]
    verdicts = fresh_solver(threads).solve_many([LOST, *positions], weak=True)
    assert next(verdicts).score is None
    assert [v.result for v in verdicts] == [result_of(brute_force(p)) for p in positions]


def test_the_general_engine_stops_at_the_result():
    """Its forced moves lead to a win before it has ruled out a quicker one."""
    rules = Rules(columns=6, rows=5, connect=3)
    positions = [random_position(rules, 24, seed) for seed in range(40)]
    pairs = [(fresh_solver().solve(p, weak=True), fresh_solver().solve(p)) for p in positions]
    assert all(weak.result == strong.result for weak, strong in pairs)
    assert not all(weak.exact for weak, _ in pairs)


def test_a_watched_analysis_has_every_result_before_a_distant_score(monkeypatch):
    monkeypatch.setattr(solving, "REPORT_SECONDS", 0)
    seen = []
    final = fresh_solver().analyze(
        LOST, on_progress=lambda progress: seen.append(progress.verdicts)
    )
    decided = next(v for v in seen if all(verdict.result for verdict in v.values()))
    assert {verdict.result for verdict in decided.values()} == {Result.LOSS}
    assert decided == fresh_solver().analyze(LOST, weak=True) != final


def test_a_long_solve_reports_what_it_has_proven(monkeypatch):
    monkeypatch.setattr(solving, "REPORT_SECONDS", 0)
    seen = []
    assert fresh_solver().solve(LOST, on_progress=lambda p: seen.append(p.proven)).score == -3
    assert seen[0] is None
    assert any(words.startswith("a loss, in ") for words in filter(None, seen))


@pytest.mark.parametrize(
    ("bounds", "words"),
    [
        (UNKNOWN, None),
        (Bounds(0, 5), "at least a draw"),
        (Bounds(-5, 0), "at most a draw"),
        (DRAW, "a draw"),
        (Bounds(2, 10), "a win, in 12 to 20"),
        (Bounds.exactly(-1), "a loss, in 21"),
    ],
)
def test_what_is_proven_in_words(bounds, words):
    assert describe_proven(bounds, Position()) == words


def test_progress_gives_the_speed():
    progress = Progress(nodes=5_000, seconds=2, compiling=False, verdicts={}, proven="a draw")
    assert describe_progress(progress) == "a draw; 2,500 nodes/s"


def judgement_of_first(*columns):
    return judge(Position(), 0, {c: verdict_from(b, Position()) for c, b in enumerate(columns)})


@pytest.mark.parametrize(
    ("columns", "grade"),
    [
        ((DRAW, WIN, UNKNOWN), "mistake"),
        ((LOSS, DRAW, UNKNOWN), "blunder"),
        ((WIN, DRAW, LOSS), "best"),
        ((DRAW, DRAW, LOSS), "best"),
        ((Bounds.exactly(2), Bounds.exactly(5), UNKNOWN), "good"),
    ],
)
def test_results_can_prove_a_grade(columns, grade):
    judgement = judgement_of_first(*columns)
    assert (judgement.grade, judgement.exact) == (grade, True)


def test_a_proven_grade_is_never_overturned():
    kinds = [WIN, LOSS, UNKNOWN, *map(Bounds.exactly, range(-2, 3))]
    for columns in itertools.product(kinds, repeat=3):
        if (judgement := judgement_of_first(*columns)).exact:
            possible = [[s for s in range(-3, 4) if b.lower <= s <= b.upper] for b in columns]
            for scores in itertools.product(*possible):
                assert judgement_of_first(*map(Bounds.exactly, scores)).grade == judgement.grade
