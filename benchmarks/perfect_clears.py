"""The perfect-clear finder on one thread, beside solution-finder if `--peer` starts it."""

import json
import random
import re
import resource
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter, process_time
from typing import Any

from report import data_parser, heading, percentile, reference_lines, row

from fourfall.tetris.formats.fumen import write_pages
from fourfall.tetris.moves.patterns import Pattern
from fourfall.tetris.moves.perfect import Finder

OPENERS = 3  # the set-ups before the random ones
EMPTY_WELLS = 200


def ours(setup: dict[str, Any]) -> tuple[int, float, float]:
    """The solvable queues, seconds and processor seconds. Each set-up starts with fresh memory."""
    started, used = perf_counter(), process_time()
    pattern = Pattern.parse(setup["pattern"])
    failed = Finder().failures(setup["stack"], pattern, lines=setup["lines"], threads=1)
    return len(pattern) - len(failed), perf_counter() - started, process_time() - used


def peers(command: str, setup: dict[str, Any]) -> tuple[int, float, float]:
    """The seconds are the search time that it reports. Its processor time includes its start."""
    options = ["-t", write_pages(setup["stack"], []), "-p", setup["pattern"], "-th", "1"]
    used = _used_by_children()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "output").mkdir()
        arguments = [*shlex.split(command), "percent", *options, "-c", str(setup["lines"])]
        done = subprocess.run(arguments, cwd=folder, capture_output=True, text=True, check=False)
    solved = re.search(r"success = .*\((\d+)/", done.stdout)
    took = re.search(r"Stopwatch stop : avg.time = (\d+) ms", done.stdout)
    if not (solved and took):
        sys.exit(f"The peer gave no result:\n{done.stdout}{done.stderr}")
    return int(solved[1]), int(took[1]) / 1000, _used_by_children() - used


def _used_by_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def compare(peer: str | None) -> None:
    setups = list(map(json.loads, reference_lines("perfect-clears.jsonl", "tetris")))
    results = {"fourfall": list(map(ours, setups))}
    if peer:
        results["solution-finder"] = [peers(peer, setup) for setup in setups]
    heading("Program", "Counts that match", "Search of the random set-ups", "Processor time")
    for name, found in results.items():
        counts, seconds, used = zip(*found, strict=True)
        right = sum(count == setup["solvable"] for count, setup in zip(counts, setups, strict=True))
        times = (f"{sum(each[OPENERS:]):.3f} s" for each in (seconds, used))
        row(name, f"{right} of {len(setups)}", *times)


def first_ways() -> None:
    pattern, chance = Pattern.parse("*p7,*p4"), random.Random(1)
    seconds, used, solved = [], [], 0
    for _ in range(EMPTY_WELLS):
        queue, started, before = pattern.sample(chance), perf_counter(), process_time()
        solved += next(Finder().ways([], queue), None) is not None
        seconds.append(perf_counter() - started)
        used.append(process_time() - before)
    heading(
        f"First way from an empty well ({solved} of {EMPTY_WELLS})", "Median", "95th percentile"
    )
    for name, times in (("Time", seconds), ("Processor time", used)):
        row(name, *(f"{each * 1000:.1f} ms" for each in (median(times), percentile(times, 0.95))))


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("--peer", metavar="COMMAND", help="such as 'java -jar /path/sfinder.jar'")
    peer_command = parser.parse_args().peer
    Finder().load()  # compiling is off the clock
    compare(peer_command)
    first_ways()
