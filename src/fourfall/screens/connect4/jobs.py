"""What the worker is asked to think about."""

from dataclasses import dataclass

from fourfall.connect4 import Computer, Explanation, Level, Position, Progress, Verdict, explain
from fourfall.connect4.solving.solver import default_solver
from fourfall.screens.worker import JobContext, JobStatus

LANE = "connect4"  # They share one solver, and its memory.

Verdicts = dict[int, Verdict]


@dataclass(frozen=True)
class ChooseJob:
    position: Position
    level: str
    seed: int
    lane = LANE

    def run(self, channel: JobContext) -> int:
        def on_progress(progress: Progress) -> None:
            channel.send(JobStatus.COMPILING if progress.compiling else JobStatus.PROGRESS, None)

        computer = Computer(self.level, seed=self.seed)
        return computer.choose(self.position, stop=channel.stop, on_progress=on_progress)


@dataclass(frozen=True)
class AnalyzeJob:
    position: Position
    seconds: float
    lane = LANE

    def run(self, channel: JobContext) -> Verdicts:
        def on_progress(progress: Progress) -> None:
            news = JobStatus.COMPILING if progress.compiling else JobStatus.PROGRESS
            channel.send(news, dict(progress.verdicts))

        return default_solver().analyze(
            self.position, seconds=self.seconds, stop=channel.stop, on_progress=on_progress
        )


@dataclass(frozen=True)
class ExplainJob:
    position: Position
    lane = LANE

    def run(self, channel: JobContext) -> Explanation:
        return explain(self.position, stop=channel.stop)


@dataclass(frozen=True)
class WarmUpJob:
    """Load the search while the person thinks, so that the computer's first move is prompt."""

    lane = LANE

    def run(self, channel: JobContext) -> None:
        ChooseJob(Position(), Level.CASUAL, seed=0).run(channel)
