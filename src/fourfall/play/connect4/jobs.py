"""What the worker is asked to think about."""

from dataclasses import dataclass

from fourfall.connect4 import Computer, Level, Position, Progress, Verdict
from fourfall.connect4.budget import Stop
from fourfall.connect4.solver import default_solver
from fourfall.play.worker import Report

COMPILING = "compiling"

Verdicts = dict[int, Verdict]


@dataclass(frozen=True)
class Choose:
    position: Position
    level: str
    seed: int

    def run(self, stop: Stop, report: Report) -> int:
        def on_progress(progress: Progress) -> None:
            report(COMPILING if progress.compiling else None)

        computer = Computer(self.level, seed=self.seed)
        return computer.choose(self.position, stop=stop, on_progress=on_progress)


@dataclass(frozen=True)
class Analyze:
    position: Position
    seconds: float

    def run(self, stop: Stop, report: Report) -> Verdicts:
        def on_progress(progress: Progress) -> None:
            report(COMPILING if progress.compiling else dict(progress.verdicts))

        solver = default_solver()
        return solver.analyze(
            self.position, seconds=self.seconds, stop=stop, on_progress=on_progress
        )


@dataclass(frozen=True)
class WarmUp:
    """Load the search while the person thinks, so that the computer's first move is prompt."""

    def run(self, stop: Stop, report: Report) -> None:
        Computer(Level.CASUAL).choose(Position(), stop=stop)
