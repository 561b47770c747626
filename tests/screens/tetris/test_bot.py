"""The bot against the clock, with plans that arrive late as the worker's do."""

import pytest

from fourfall._support.tasks import Task
from fourfall.screens.tetris.bot import SPEEDS, BotInput, BuiltInBot
from fourfall.screens.tetris_well.round import Round
from fourfall.tetris import Game

FRAME_MS, PIECES = 16, 60


class SlowWorker:
    """It answers each job two frames later."""

    def __init__(self):
        self._due = [[], []]

    def submit(self, job):
        self._due[-1].append((job, task := Task()))
        return task

    def poll(self):
        for job, task in self._due.pop(0):
            task.finish(job.run(None))
        self._due.append([])


@pytest.mark.parametrize("level", [1, 10, 15, 20])
@pytest.mark.parametrize("speed", SPEEDS)
def test_it_keeps_the_stack_low_at_its_pace(level, speed):
    worker, game = SlowWorker(), Game(level=level, seed=1)
    played = Round([(game, BotInput(BuiltInBot(worker), speed))], play_sound=lambda name: None)
    while game.pieces < PIECES and not game.over:
        worker.poll()
        played.advance(FRAME_MS)
    assert (game.over, game.lines >= 16) == (False, True)
    assert game.pieces * 1000 / game.time > 0.8 * speed
