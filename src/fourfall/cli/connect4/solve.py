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
from fourfall.cli.connect4.options import BoardOptions, SearchOptions, board_options, search_options
from fourfall.cli.output import json_option, note
from fourfall.cli.progress import Meter
from fourfall.connect4 import Position, Rules, Solver, Verdict
from fourfall.connect4.game.rules import STANDARD

FEW_POSITIONS = 4


@click.command()
@positions_argument
@file_option
@click.option("--output", type=click.Path(path_type=Path), help="Write to this file, or resume it.")
@click.option("--cluster", metavar="ADDRESS", help="Solve on the Dask scheduler at this address.")
@board_options
@search_options
@json_option
def solve(
    texts: Sequence[str],
    file: str | None,
    output: Path | None,
    cluster: str | None,
    board: BoardOptions,
    search: SearchOptions,
    as_json: bool,
) -> None:
    """Find who wins with perfect play, and how soon.

    A POSITION is the columns played, counted from 1: 4453, "4 4 5 3" or ddec. Use "" for the empty
    board. A line of a file may end in a known score, which is checked.
    """
    job, solver = Job(texts, file, board), search.solver()
    write = formats.as_data if file or output else formats.as_sentence
    write = formats.as_json if as_json else write
    if file is not None:
        refuse_overwriting(file, output)
    with job.meter as meter, results_to(output) as results, executor_at(cluster, note) as executor:
        if output and not as_json:
            _name_the_rules(board.rules(), results)
        for group in job.groups():
            entries = [entry for entry in group if not _is_done(entry, results, job, as_json)]
            verdicts = _verdicts([e.position for e in entries], solver, search, executor, meter)
            for entry, verdict in zip(entries, verdicts, strict=True):
                if write is not formats.as_sentence:
                    note_swapped_letters(entry)
                results.add(write(entry, verdict))
                job.finished(entry, verdict.score)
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
    meter: Meter,
) -> Iterator[Verdict]:
    """Few positions get all the threads in turn. Of many, each thread takes its own."""
    for rules, alike in groupby(positions, key=lambda position: position.rules):
        seconds, waiting = search.seconds_for(rules), list(alike)
        first = FEW_POSITIONS if executor is None else 0
        for position in waiting[:first]:
            yield solver.solve(position, seconds=seconds, on_progress=meter.on_progress)
        if waiting[first:]:
            yield from solver.solve_many(waiting[first:], executor, seconds=seconds)


def _is_done(entry: Entry, results: Results, job: Job, as_json: bool) -> bool:
    """Whether an earlier run wrote its result."""
    line = results.earlier(formats.start_of(entry.position, as_json))
    if line is not None:
        score = formats.score_in(line, as_json)
        job.left_unproven += score is None
        job.finished(entry, score)
    return line is not None


def _name_the_rules(rules: Rules, results: Results) -> None:
    """So that a run with other rules cannot resume the file."""
    if rules != STANDARD and results.earlier(f"# {rules}") is None:
        results.add(f"# {rules}")
