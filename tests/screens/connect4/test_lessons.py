"""The lessons: what they claim, and playing them in both front ends."""

import re
from itertools import pairwise

import pytest

from fourfall.connect4 import Player, Position, Reason, Result, Solver
from fourfall.connect4.coaching.reasons import proof_in
from fourfall.connect4.game.position import winning_columns
from fourfall.screens.connect4 import learn
from fourfall.screens.connect4 import lessons as course
from fourfall.screens.connect4.exercise import REPLY_MS
from fourfall.screens.connect4.lessons import LessonsPage

STEPS = [step for lesson in course.LESSONS for step in lesson.steps]


def right(step):
    return [column - 1 for column in step.right]


def reason_after(step, column):
    proof = proof_in(step.position.play(column))
    is_win = proof and proof.winning_cells and proof.player is step.position.turn
    return proof.reason if is_win else None


@pytest.mark.parametrize("step", course.FOUR_IN_A_ROW)
def test_every_win_at_once_is_right(step):
    assert winning_columns(step.position, Player.FIRST) == right(step)


@pytest.mark.parametrize("step", course.BLOCKING)
def test_only_the_block_does_not_lose_at_once(step):
    verdicts = Solver().analyze(step.position, nodes=10_000)
    assert [c for c, verdict in verdicts.items() if verdict.plies != 2] == right(step)


def test_the_threats_are_of_the_kind_that_is_taught():
    for step, reason in (
        (course.TWO_THREATS[0], Reason.TWO_THREATS),
        (course.OPEN_TWO[2], Reason.TWO_THREATS),
        (course.TWO_THREATS[1], Reason.STACKED_THREATS),
        (course.ODD_AND_EVEN[0], Reason.ODD_THREAT),
        (course.FOLLOWING[0], Reason.FOLLOWING),
    ):
        assert [c for c in step.position.legal_moves if reason_after(step, c) is reason] == right(
            step
        )
    assert course.TWO_THREATS[1].position.threats(Player.FIRST) == {(2, 4)}
    assert course.ODD_AND_EVEN[1].position.threats(Player.FIRST) == {(4, 2)}
    assert course.FOLLOWING[0].position.threats(Player.SECOND) == {(2, 3)}


def lines_through(column, row):
    directions = (1, 0), (0, 1), (1, 1), (1, -1)
    return sum(
        all(0 <= column + i * dx < 7 and 0 <= row + i * dy < 6 for i in range(start, start + 4))
        for dx, dy in directions
        for start in range(-3, 1)
    )


def test_the_middle_has_as_many_lines_as_the_lesson_says():
    first, second = course.THE_MIDDLE
    assert re.findall(r"\d+", first.praise) == [str(lines_through(3, 0)), str(lines_through(0, 0))]
    most = max(lines_through(column, row) for column in range(7) for row in range(6))
    assert re.findall(r"\d+", second.praise) == [str(lines_through(3, 2))] == [str(most)]


@pytest.mark.parametrize("step", course.OPEN_TWO[:2])
def test_every_other_column_loses_to_the_open_two(step):
    verdicts = Solver().analyze(step.position)
    assert [c for c, verdict in verdicts.items() if str(verdict) != "Lose in 2"] == right(step)
    assert {step.position[cell] for cell in step.ringed} == {Player.FIRST}


def test_no_lesson_numbers_a_row_or_sends_the_player_to_a_wrong_column():
    for step in STEPS:
        assert not re.search(r"rows?:? \d", step.task + step.nudge + step.praise, re.IGNORECASE)
        assert {int(c) for c in re.findall(r"column (\d)", step.task)} <= set(step.right)
    step = course.ODD_AND_EVEN[0]
    assert step.position.play(*right(step)).threats(Player.FIRST) == set(step.ringed)


def test_a_lesson_is_done_after_its_last_step(screen, profile):
    screen.stage.open(learn.LearnPage(screen.stage))
    screen.wait(50)
    screen.click("Start in the middle")
    screen.keys("4", "n")
    assert learn.summary(profile) == "0 of 7 lessons done"
    screen.keys("4")
    screen.page.close()
    assert "1 of 7 lessons done" in screen.text
    assert [c.name for c in screen.page.lessons() if c.detail == "Done"] == ["Start in the middle"]


@pytest.mark.parametrize(
    "step", [*course.THE_MIDDLE, *course.TWO_THREATS[1:], *course.ODD_AND_EVEN, *course.FOLLOWING]
)
def test_the_right_moves_are_those_that_win(step):
    verdicts = Solver().analyze(step.position, weak=True)
    assert [c for c, verdict in verdicts.items() if verdict.result is Result.WIN] == right(step)


def test_a_step_with_no_praise_leads_into_the_next():
    for step, following in pairwise(STEPS):
        if not step.praise:
            (column,) = step.right
            assert following.moves[:-1] == f"{step.moves}{column}"


@pytest.mark.usefixtures("two_people")
def test_from_how_to_play_through_every_lesson_with_no_worker(screen):
    screen.click("Connect Four", "Play")
    screen.keys("/")
    screen.click("Lessons")
    for step in STEPS:
        assert screen.page.position == step.position
        assert step.task.split()[-1] in screen.words
        screen.keys(str(step.right[0]))
        if step.praise:
            assert screen.page.note().text == step.praise
            screen.keys("n")
        else:
            screen.page.advance(REPLY_MS)
        assert not screen.stage.profile.worker.is_busy
    assert not isinstance(screen.page, LessonsPage)


def test_a_missed_block_is_shown_and_can_be_tried_again(screen):
    step = course.BLOCKING[0]
    screen.stage.open(LessonsPage(screen.stage))
    screen.keys("l", "1")
    screen.page.advance(REPLY_MS)
    assert screen.page.position == Position.parse(f"{step.moves}15")
    assert "Not quite" in screen.words
    screen.keys("r", "5")
    assert "Blocked!" in screen.words
