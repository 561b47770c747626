import time

import pytest
from worker_jobs import Crash, Divide, Linger

from fourfall.connect4 import Position, Rules
from fourfall.screens.connect4.jobs import AnalyzeJob
from fourfall.screens.inputs import Input, Stroke
from fourfall.screens.tetris.bot import SPEEDS, BotInput, BuiltInBot
from fourfall.screens.tetris_well.round import Round
from fourfall.screens.tetris_well.sources import HumanInput
from fourfall.tetris import Action, Game

PATIENCE = 120


@pytest.fixture
def worker(profile):
    return profile.worker


def until(worker, condition, each_frame=lambda: None):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)
        worker.poll()
        each_frame()


def answer_to(worker, job):
    task = worker.submit(job)
    until(worker, lambda: task.is_done)
    return task.answer


def test_a_lane_takes_turns_while_another_runs_and_a_cancel_frees_it(worker):
    slow, dropped, queued = (worker.submit(job) for job in (Linger(), Crash(), Divide(2)))
    until(worker, lambda: slow.answer)
    assert (answer_to(worker, Divide(3, lane="other")), queued.is_done) == (4, False)
    dropped.cancel()
    slow.cancel()
    until(worker, lambda: queued.is_done)
    assert (slow.answer, dropped.answer, queued.answer) == ("started", None, 6)
    assert not worker.is_busy


def test_a_failure_is_named_and_spoils_no_other_job(worker, profile):
    assert (answer_to(worker, Divide(0)), answer_to(worker, Divide(4))) == (None, 3)
    assert ["by zero" in notice for notice in profile.notices] == [True]


@pytest.mark.spawned_worker
def test_a_dead_process_is_restarted_with_its_jobs(worker, profile, tmp_path):
    crash = worker.submit(Crash(tmp_path / "mark"))
    assert (answer_to(worker, Divide(2)), crash.answer, *profile.notices) == (6, "survived")


def test_it_gives_up_on_a_job_that_always_kills_it(worker, profile):
    assert (answer_to(worker, Crash()), answer_to(worker, Divide(2))) == (None, 6)
    assert list(profile.notices) == ["thinking failed: its process keeps stopping"]


@pytest.mark.spawned_worker
def test_a_person_the_bot_and_an_analysis_all_make_progress_at_once(worker):
    analysis = worker.submit(AnalyzeJob(Position(Rules(columns=9, rows=7)), seconds=PATIENCE))
    until(worker, lambda: analysis.answer)
    mine, bots = Game(mode="zen", seed=1), Game(mode="zen", seed=2)
    keys, pilot = (
        HumanInput(lambda event: Action(event.name)),
        BotInput(BuiltInBot(worker), SPEEDS[-1]),
    )
    both = Round([(mine, keys), (bots, pilot)], play_sound=lambda name: None)

    def frame():
        both.advance(16)
        if mine.pieces < mine.time // 200:
            both.handle(Input("hard_drop", Stroke.TAP))

    until(worker, lambda: bots.pieces, frame)
    analysis.answer = None  # so that only news from during the games counts
    until(worker, lambda: bots.lines >= 4 and mine.pieces >= 4 and analysis.answer, frame)
    assert (mine.time, analysis.is_done) == (bots.time, False)


@pytest.mark.spawned_worker
def test_a_process_that_cannot_be_started_is_tried_again(worker, monkeypatch):
    def refuse(_process):
        raise OSError("too many processes")

    with monkeypatch.context() as patch:
        patch.setattr("multiprocessing.context.SpawnProcess.start", refuse)
        task = worker.submit(Divide(2))
    until(worker, lambda: task.is_done)
    assert task.answer == 6
