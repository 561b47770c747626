import random
import re

import pytest

from fourfall.connect4 import Grade, Position, Result, Rules, Solver, Verdict, review
from fourfall.connect4.coaching.review import history, judge
from fourfall.connect4.game.notation import name_columns


def test_the_turning_point_names_every_winning_column():
    turning_point = review(Position.parse("444535121213")).deciding_move
    assert turning_point.lesson == "Column 1, 2, 4 or 5 wins by force."
    assert turning_point.better == (3, 4, 0, 1)


@pytest.mark.parametrize("seed", range(10))
def test_an_error_lists_every_column_that_kept_the_result_with_the_best_first(seed):
    chance, solver, position = random.Random(seed), Solver(threads=1), Position()
    while not position.outcome and position.ply < 8:  # as far as the opening book is complete
        position = position.play(chance.choice(position.legal_moves))
    errors = [j for j in review(position).judgements if not (j.kept_result or j.was_lost)]
    assert errors
    for error in errors:
        verdicts = solver.analyze(history(position)[error.ply])
        best = max(verdicts.values(), key=lambda verdict: verdict.score)
        kept = [column for column, verdict in verdicts.items() if verdict.result is best.result]
        assert sorted(error.better) == kept
        assert verdicts[error.better[0]] == best
        if not error.cells:
            assert [int(number) - 1 for number in re.findall(r"\d", error.lesson)] == kept


def test_a_missed_win_names_each_column_that_won_at_once():
    missed = review(Position.parse("2233447")).judgements[-1]
    assert (missed.lesson, missed.better) == ("Missed a win in column 1 or 5.", (0, 4))
    assert missed.cells == {(column, 0) for column in range(5)}


def test_a_column_that_only_looks_strong_is_not_said_to_win_by_force():
    def verdict(result, estimate):
        return Verdict(result=result, score=None, plies=None, exact=False, estimate=estimate)

    verdicts = {0: verdict(Result.LOSS, -1), 1: verdict(None, 0.9), 2: verdict(Result.WIN, 1)}
    judgement = judge(Position(Rules(columns=12, rows=10)), 0, verdicts)
    assert (judgement.grade, judgement.lesson) == (Grade.BLUNDER, "Column 3 wins by force.")


@pytest.mark.parametrize(
    ("chosen", "playable", "words"),
    [
        ([3], [3], "column 4"),
        ([4, 0], range(7), "column 1 or 5"),
        ([0, 1, 2], range(7), "column 1, 2 or 3"),
        ([0, 1, 6], [0, 1, 6], "any column"),
    ],
)
def test_columns_in_words(chosen, playable, words):
    assert name_columns(chosen, playable) == words


def test_the_analysis_says_when_any_column_will_do(fourfall):
    assert "Best: any column (Lose in 1)." in fourfall("connect4", "analyze", "22334").out
