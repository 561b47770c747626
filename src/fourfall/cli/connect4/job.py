"""One run of `solve` or `analyze`. It reports bad positions as it goes, and fails at the end."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import click

from fourfall._checks import quoted
from fourfall.batch.cluster import executor_at
from fourfall.cli.connect4.formats import Answer, Form, JsonLines, Lines, Rows, note_swapped_letters
from fourfall.cli.connect4.options import BoardOptions, SearchOptions, painter
from fourfall.cli.output import Failures, is_terminal, note
from fourfall.cli.progress import Meter
from fourfall.connect4 import Position, Solver, Verdict
from fourfall.connect4.solving.solver import Limits, ask_many
from fourfall.tables.positions.labels import WHOLE, Scores
from fourfall.tables.positions.lines import BadEntry, Entry, Group, parse_entry, read_positions
from fourfall.tables.positions.table import PositionTable, evident_column
from fourfall.tables.reading import open_table
from fourfall.tables.results import refuse_overwriting, results_to
from fourfall.tables.text import STANDARD_INPUT, line_groups, open_bytes

FEW_POSITIONS = 4
_QUESTIONS: dict[bool, Callable[..., Verdict | dict[int, Verdict]]] = {
    False: Solver.solve,
    True: Solver.analyze,
}


@dataclass(frozen=True)
class BatchOptions:
    texts: Sequence[str]
    file: str | None
    column: str | None
    output: Path | None
    cluster: str | None
    weak: bool
    as_json: bool


class Job:
    def __init__(
        self, batch: BatchOptions, board: BoardOptions, search: SearchOptions, *, by_column: bool
    ) -> None:
        if bool(batch.texts) == (batch.file is not None):
            raise click.UsageError("Give either positions, such as 4453, or --file.")
        if batch.column is not None and batch.file is None:
            raise click.UsageError("--column names a column of a table, so it needs --file.")
        self._batch, self._board, self._search, self._by_column = batch, board, search, by_column
        self._solver, self._failures = search.solver(), Failures()
        self._meter = Meter("positions", len(batch.texts) or _count_for_bar(batch.file))
        self._entries = self._agreed = self._left_unproven = 0

    def run(self) -> None:
        batch = self._batch
        with self._meter, ExitStack() as opened:
            groups, table = self._read(opened)
            self._form = self._form_for(table)
            self._results = opened.enter_context(results_to(batch.output))
            executor = opened.enter_context(executor_at(batch.cluster, note))
            for heading in self._form.headings() if batch.output or table else ():
                if self._results.earlier(heading) is None:
                    self._results.add(heading)
            for group in groups:
                self._answer([entry for entry in group if not self._is_done(entry)], executor)
        self._sum_up()

    def _read(self, opened: ExitStack) -> tuple[Iterable[Group], PositionTable | None]:
        batch, rules, zero_based = self._batch, self._board.rules(), self._board.zero_based
        if batch.file is None:
            entries = [
                parse_entry(f"position {quoted(t)}", t, rules, zero_based) for t in batch.texts
            ]
            return [entries], None
        refuse_overwriting(batch.file, batch.output)
        if (column := batch.column) is None:
            if (column := evident_column(batch.file, rules, zero_based)) is None:
                return read_positions(batch.file, rules, zero_based), None
            note(f"Reading the positions in the column {quoted(column)}.")
        table = PositionTable(opened.enter_context(open_table(batch.file)), column)
        return table.groups(rules, zero_based), table

    def _form_for(self, table: PositionTable | None) -> Form:
        batch = self._batch
        settings = self._board.rules(), batch.weak, self._by_column, painter()
        if batch.as_json:
            return JsonLines(*settings)
        if table:
            return Rows(*settings, table)
        is_for_programs = batch.output or (batch.file and not self._by_column)
        return Lines(*settings) if is_for_programs else Form(*settings)

    def _is_done(self, entry: Entry | BadEntry) -> bool:
        """Whether an earlier run wrote its result, or it needs none."""
        self._entries += 1
        if isinstance(entry, BadEntry):
            self._failures.add(f"{entry.place}: {entry.reason}")
            line = self._form.unanswered(entry)
            return line is None or self._results.earlier(line) is not None
        if not self._results.is_resuming:
            return False
        rest = self._results.earlier(self._form.start(entry), self._form.any_rest)
        if rest is not None:
            scores = self._form.scores_in(rest, entry.position)
            self._left_unproven += None in scores.values()
            self._check(entry, scores)
        return rest is not None

    def _answer(self, group: Group, executor: Executor | None) -> None:
        form, results = self._form, self._results
        answers = self._answers([e.position for e in group if isinstance(e, Entry)], executor)
        for entry in group:
            if isinstance(entry, BadEntry):
                results.add(form.unanswered(entry) or "")
                continue
            found = next(answers)
            answer: Answer = {WHOLE: found} if isinstance(found, Verdict) else dict(found.items())
            if form.shows_first_as_x:
                note_swapped_letters(entry)
            results.add(form.start(entry) + form.rest(entry, answer))
            self._check(entry, form.scores_of(answer))

    def _answers(
        self, positions: list[Position], executor: Executor | None
    ) -> Iterator[Verdict | dict[int, Verdict]]:
        """Few positions get all the threads in turn. Of many, each thread takes its own."""
        ask = _QUESTIONS[self._by_column]
        for rules, alike in groupby(positions, key=lambda position: position.rules):
            seconds, waiting = self._search.seconds_for(rules), list(alike)
            limits = Limits(weak=self._batch.weak, seconds=seconds, nodes=None)
            first = FEW_POSITIONS if executor is None else 0
            for position in waiting[:first]:
                yield ask(self._solver, position, **limits, on_progress=self._meter.on_progress)
            if waiting[first:]:
                yield from ask_many(self._solver, ask, waiting[first:], executor, limits)

    def _check(self, entry: Entry, scores: Scores) -> None:
        disagreements = list(entry.labels.disagreements(scores, weak=self._batch.weak))
        for disagreement in disagreements:
            self._failures.add(f"{entry.place}: {disagreement}")
        self._agreed += not disagreements and entry.labels.can_be_checked(scores)
        self._meter.advance()

    def _sum_up(self) -> None:
        if not self._entries:
            note("There are no positions in the file.")
        if self._agreed > FEW_POSITIONS:
            note(f"The labels of {self._agreed:,} of {self._entries:,} positions agree.")
        if self._left_unproven:
            report = self._failures.add if self._search.seconds is None else note
            report(
                f"{self._batch.output}: unproven lines remain from an earlier run: "
                f"{self._left_unproven:,}. To search them again, give another --output."
            )
        self._failures.finish()


def _count_for_bar(file: str | None) -> int | None:
    if file in (None, STANDARD_INPUT) or not is_terminal(sys.stderr) or not Path(file).is_file():
        return None
    with open_bytes(file) as stream:
        return sum(len(lines) for lines in line_groups(stream))
