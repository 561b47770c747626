"""Keeps the worker on whatever an analysis should find out next."""

from fourfall.play.connect4.analysis import Analysis
from fourfall.play.connect4.jobs import AnalyzeJob, Verdicts
from fourfall.play.worker import Task, Worker


class Analyst:
    def __init__(self, worker: Worker) -> None:
        self.analysis = Analysis()
        self._worker = worker
        self._job: AnalyzeJob | None = None
        self._task: Task[Verdicts] | None = None

    @property
    def is_compiling(self) -> bool:
        return bool(self._task and self._task.is_compiling)

    def listen(self) -> None:
        """Take in what has come. Call this in each frame, before deciding what is wanted."""
        if self._job and self._task and self._task.answer is not None:
            self.analysis.learn(self._job, self._task.answer, self._task.is_done)
            self._task.answer = None

    def want(self, job: AnalyzeJob | None) -> None:
        """Any other job is cancelled at once. One that has failed is not tried again."""
        if job != self._job:
            if self._task:
                self._task.cancel()
            self._job, self._task = job, self._worker.submit(job) if job else None
