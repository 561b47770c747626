"""`fourfall connect4 solve`"""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from itertools import groupby
from pathlib import Path

import click

from fourfall.batch.cluster import executor_at
from fourfall.batch.positions import Entry
from fourfall.batch.results import Results, refuse_overwriting, results_to
from fourfall.cli.connect4 import formats
from fourfall.cli.connect4.job import Job, file_option, note_swapped_letters, positions_argument
from fourfall.cli.connect4.options import (
    BoardOptions,
    SearchOptions,
    board_options,
    search_options,
    weak_option,
)
from fourfall.cli.output import json_option, note
from fourfall.connect4 import Position, Rules, Solver, Verdict
from fourfall.connect4.game.rules import STANDARD

FEW_POSITIONS = 4


@click.command()
@positions_argument
@file_option
@click.option("--output", type=click.Path(path_type=Path), help="Write to this file, or resume it.")
@click.option("--cluster", metavar="ADDRESS", help="Solve on the Dask scheduler at this address.")
@board_options
@weak_option
@search_options
@json_option
def solve(
    texts: Sequence[str],
    file: str | None,
    output: Path | None,
    cluster: str | None,
    board: BoardOptions,
    weak: bool,
    search: SearchOptions,
    as_json: bool,
) -> None:
    """Find who wins with perfect play, and how soon.

    A POSITION is the columns played, counted from 1: 4453, "4 4 5 3" or ddec. Use "" for the empty
    board. A line of a file may end in a known score, which is checked.
    """
    job, solver = Job(texts, file, board, weak=weak), search.solver()
    write = formats.as_json if as_json else formats.as_data
    if file is not None:
        refuse_overwriting(file, output)
    with job.meter, results_to(output) as results, executor_at(cluster, note) as executor:
        if output and not as_json:
            _write_headings(board.rules(), weak, results)
        for group in job.groups():
            entries = [entry for entry in group if not _is_done(entry, results, job, as_json)]
            verdicts = _verdicts([e.position for e in entries], solver, search, executor, job)
            for entry, verdict in zip(entries, verdicts, strict=True):
                if as_json or file or output:
                    note_swapped_letters(entry)
                    results.add(write(entry, verdict, weak))
                else:
                    results.add(formats.as_sentence(entry, verdict))
                job.finished(entry, formats.score_of(verdict, weak))
    if job.left_unproven:
        report = job.failures.add if search.seconds is None else note
        report(
            f"{output}: unproven lines remain from an earlier run: {job.left_unproven:,}. "
            "To search them again, give another --output."
        )
    job.failures.finish()


def _verdicts(
    positions: list[Position],
    solver: Solver,
    search: SearchOptions,
    executor: Executor | None,
    job: Job,
) -> Iterator[Verdict]:
    """Few positions get all the threads in turn. Of many, each thread takes its own."""
    for rules, alike in groupby(positions, key=lambda position: position.rules):
        seconds, waiting = search.seconds_for(rules), list(alike)
        first = FEW_POSITIONS if executor is None else 0
        for position in waiting[:first]:
            yield solver.solve(
                position, weak=job.weak, seconds=seconds, on_progress=job.meter.on_progress
            )
        if waiting[first:]:
            yield from solver.solve_many(waiting[first:], executor, weak=job.weak, seconds=seconds)


def _is_done(entry: Entry, results: Results, job: Job, as_json: bool) -> bool:
    """Whether an earlier run wrote its result."""
    line = results.earlier(formats.start_of(entry.position, as_json, job.weak))
    if line is not None:
        score = formats.score_in(line, as_json, job.weak)
        job.left_unproven += score is None
        job.finished(entry, score)
    return line is not None


def _write_headings(rules: Rules, weak: bool, results: Results) -> None:
    """So that a run with other rules, or another kind of answer, cannot resume the file."""
    for heading, is_needed in ((formats.WEAK_HEADING, weak), (f"# {rules}", rules != STANDARD)):
        if is_needed and results.earlier(heading) is None:
            results.add(heading)
