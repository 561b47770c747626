"""Show long work on standard error: a note while compiling, and a bar on a terminal."""

import sys
from time import perf_counter
from typing import TYPE_CHECKING, Self

from fourfall.cli.output import is_terminal, note
from fourfall.connect4 import Progress

if TYPE_CHECKING:
    import rich.progress

QUIET_SECONDS = 0.7  # quicker work shows no bar
BAR_WIDTH = 12  # so that the words fit beside it in 80 columns
COMPILING = "Compiling the search for this machine and this board. That takes a few seconds, once."


def describe_progress(progress: Progress) -> str:
    """What is proven so far, and how fast the search goes."""
    parts = [progress.proven]
    if verdicts := progress.verdicts.values():
        decided = sum(verdict.result is not None for verdict in verdicts)
        exact = sum(verdict.exact for verdict in verdicts)
        parts.append(f"{decided} of {len(verdicts)} decided, {exact} exact")
    if progress.nodes and progress.seconds:
        parts.append(f"{progress.nodes / progress.seconds:,.0f} nodes/s")
    return "; ".join(filter(None, parts))


class ProgressBar:
    """Counts finished items, of `total` if that is known. Use it in a `with` block."""

    def __init__(self, unit: str, total: int | None = None, *, bar: bool = True) -> None:
        self._unit, self._total, self._done = unit, total, 0
        self._due = perf_counter() + QUIET_SECONDS if bar and is_terminal(sys.stderr) else None
        self._bar: rich.progress.Progress | None = None
        self._compiling = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        if self._bar:
            self._bar.stop()

    def advance(self) -> None:
        self._done += 1
        self._show("")

    def on_progress(self, progress: Progress) -> None:
        if progress.compiling and not self._compiling:
            note(COMPILING)
        self._compiling = progress.compiling
        self._show("" if progress.compiling else describe_progress(progress))

    def _show(self, detail: str) -> None:
        if self._due is None or perf_counter() < self._due:
            return
        self._bar = self._bar or self._start_bar()
        count = f"{self._done:,}" + (f" of {self._total:,}" if self._total else "")
        label = "Searching" if self._total == 1 else f"{count} {self._unit}"
        self._bar.update(self._bar.task_ids[0], completed=self._done, label=label, detail=detail)

    def _start_bar(self) -> "rich.progress.Progress":
        from rich import console, progress

        bar = progress.Progress(
            "{task.fields[label]}",
            progress.BarColumn(BAR_WIDTH),
            progress.TimeElapsedColumn(),
            "{task.fields[detail]}",
            console=console.Console(stderr=True),
            transient=True,
            redirect_stdout=is_terminal(sys.stdout),
        )
        bar.add_task("", total=None if self._total == 1 else self._total, label="", detail="")
        bar.start()
        return bar
