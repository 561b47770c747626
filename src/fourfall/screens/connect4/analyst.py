"""Keeps the worker on whatever a page should find out next."""

from collections.abc import Sequence

from fourfall._support.tasks import Task
from fourfall.connect4 import Explanation, Position
from fourfall.screens.connect4.findings import Findings
from fourfall.screens.connect4.jobs import AnalyzeJob, ExplainJob, Verdicts
from fourfall.screens.worker import Worker


class Analyst:
    """Call `work` in each frame, and read the `findings`."""

    def __init__(self, worker: Worker) -> None:
        self.findings = Findings()
        self._worker = worker
        self._job: AnalyzeJob | ExplainJob | None = None
        self._task: Task[Verdicts | Explanation] | None = None

    @property
    def is_compiling(self) -> bool:
        return bool(self._task and self._task.is_compiling)

    def work(
        self, to_explain: Sequence[Position] = (), to_analyse: Sequence[Position] = ()
    ) -> None:
        """Explanations come first. Of the positions to analyse, the first is the one on view."""
        self._listen()
        missing = [
            position for position in to_explain if position not in self.findings.explanations
        ]
        if missing:
            self._want(ExplainJob(missing[0]))
        else:
            self._want(
                self.findings.next_job(to_analyse[1:], to_analyse[0]) if to_analyse else None
            )

    def _listen(self) -> None:
        job, task = self._job, self._task
        if job and task and isinstance(task.answer, Explanation):
            self.findings.explanations[job.position] = task.answer
        elif isinstance(job, AnalyzeJob) and task and isinstance(task.answer, dict):
            self.findings.learn(job, task.answer, task.is_done)
            task.answer = None

    def _want(self, job: AnalyzeJob | ExplainJob | None) -> None:
        """Any other job is cancelled at once. One that has failed is not tried again."""
        if job == self._job:
            return
        if self._task:
            self._task.cancel()
        self._job, self._task = job, self._worker.submit(job) if job else None
