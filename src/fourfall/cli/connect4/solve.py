"""`fourfall connect4 solve` and `fourfall connect4 analyze`."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import asdict
from itertools import groupby
from pathlib import Path

import click

from fourfall._checks import quoted
from fourfall.batch.cluster import executor_at
from fourfall.batch.positions import BadEntry, Entry, parse_entry, read_positions, written
from fourfall.batch.results import Results, refuse_overwriting, results_to
from fourfall.batch.text import STANDARD_INPUT, line_groups, open_bytes
from fourfall.cli.connect4.options import BoardOptions, SearchOptions, board_options, search_options
from fourfall.cli.output import Failures, is_terminal, json_option, note, print_json, wants_colour
from fourfall.cli.progress import Meter
from fourfall.connect4 import Player, Position, Result, Solver, Verdict
from fourfall.connect4.rules import STANDARD
from fourfall.console import analysis

FEW_POSITIONS = 4
COLOURS = {Player.FIRST: "red", Player.SECOND: "yellow", Result.WIN: "green", Result.LOSS: "red"}

positions_argument = click.argument("texts", metavar="[POSITION]...", nargs=-1)
file_option = click.option(
    "--file", metavar="FILE", help="Read one position per line; - is standard input."
)


class Job:
    """The positions of one command line. It reports bad ones as it goes, and fails at the end."""

    def __init__(self, texts: Sequence[str], file: str | None, board: BoardOptions) -> None:
        if bool(texts) == (file is not None):
            raise click.UsageError("Give either positions, such as 4453, or --file.")
        self.failures = Failures()
        self._groups: Iterable[list[Entry | BadEntry]]
        rules, zero_based = board.rules(), board.zero_based
        if file is None:
            self._groups = [[parse_entry(_place(t), t, rules, zero_based) for t in texts]]
        else:
            self._groups = read_positions(file, rules, zero_based)
        self.meter = Meter("positions", len(texts) or _count_for_bar(file))

    def groups(self) -> Iterator[list[Entry]]:
        is_empty = True
        for group in self._groups:
            for entry in group:
                is_empty = False
                if isinstance(entry, BadEntry):
                    self.fail(*entry)
            yield [entry for entry in group if isinstance(entry, Entry)]
        if is_empty:
            note("There are no positions in the file.")

    def finished(self, entry: Entry, score: int | None) -> None:
        if None not in (entry.known_score, score) and entry.known_score != score:
            self.fail(entry.place, f"the score is {score}, but the file says {entry.known_score}")
        self.meter.advance()

    def fail(self, place: str, reason: str) -> None:
        self.failures.add(f"{place}: {reason}")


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
    write = _as_json if as_json else _as_data if file or output else _as_sentence
    if file is not None:
        refuse_overwriting(file, output)
    with job.meter as meter, results_to(output) as results, executor_at(cluster) as executor:
        heading = f"# {board.rules()}"  # so that a run with other rules cannot resume the file
        if (
            output
            and not as_json
            and board.rules() != STANDARD
            and results.earlier(heading) is None
        ):
            results.add(heading)
        for group in job.groups():
            entries = [entry for entry in group if not _is_done(entry, results, job, as_json)]
            verdicts = _verdicts([e.position for e in entries], solver, search, executor, meter)
            for entry, verdict in zip(entries, verdicts, strict=True):
                results.add(write(entry.position, verdict))
                job.finished(entry, verdict.score)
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
    start = _as_json_start(entry.position) if as_json else f"{written(entry.position)} "
    if (line := results.earlier(start)) is None:
        return False
    score = re.search(r'"score": (-?\d+)' if as_json else r"^\S+ (-?\d+)$", line)
    job.finished(entry, int(score[1]) if score else None)
    return True


@click.command()
@positions_argument
@file_option
@board_options
@search_options
@json_option
def analyze(
    texts: Sequence[str],
    file: str | None,
    board: BoardOptions,
    search: SearchOptions,
    as_json: bool,
) -> None:
    """Show what each column is worth to the side that plays it.

    A POSITION is the columns played, counted from 1: 4453, "4 4 5 3" or ddec. Use "" for the empty
    board. "Win in 10" counts the winner's own moves.
    """
    job, solver = Job(texts, file, board), search.solver()
    paint = _paint if wants_colour() else analysis.plain
    with job.meter as meter:
        for entries in job.groups():
            for _, position, _ in entries:
                verdicts = solver.analyze(
                    position,
                    seconds=search.seconds_for(position.rules),
                    on_progress=meter.on_progress,
                )
                if as_json:
                    columns = [{"column": c, **asdict(v)} for c, v in verdicts.items()]
                    print_json(_identity(position) | {"verdicts": columns})
                else:
                    print(f"{_title(position)}\n\n{analysis.draw(position, verdicts, paint)}\n")
                print(end="", flush=True)
                meter.advance()
    job.failures.finish()


def _place(text: str) -> str:
    return f"position {quoted(text)}"


def _count_for_bar(file: str | None) -> int | None:
    if file in (None, STANDARD_INPUT) or not is_terminal(sys.stderr) or not Path(file).is_file():
        return None
    with open_bytes(file) as stream:
        return sum(len(lines) for lines in line_groups(stream))


def _title(position: Position) -> str:
    return str(position) or "Empty board"


def _paint(text: str, meaning: Player | Result | None) -> str:
    colour = COLOURS.get(meaning) if meaning else None
    return click.style(text, fg=colour, bold=True) if colour and text else text


def _as_sentence(position: Position, verdict: Verdict) -> str:
    return f"{_title(position)}  {analysis.describe(position, verdict)}"


def _as_data(position: Position, verdict: Verdict) -> str:
    """The format that files are read in. What is not exact goes in a comment."""
    return f"{written(position)} {verdict.score if verdict.exact else f'# {verdict}'}"


def _identity(position: Position) -> dict[str, object]:
    return {"position": str(position), "rules": asdict(position.rules)}


def _as_json(position: Position, verdict: Verdict) -> str:
    return json.dumps(_identity(position) | asdict(verdict))


def _as_json_start(position: Position) -> str:
    return json.dumps(_identity(position)).removesuffix("}") + ","
