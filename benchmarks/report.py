"""What the benchmark scripts share: the reference data, and printing a table."""

import argparse
import compileall
import csv
import os
import platform
import re
import sys
from functools import partial
from pathlib import Path

from fourfall.connect4 import Position, Result, Rules, Solver
from fourfall.connect4.solving.verdict import SIGNS, win_score

ROOT = Path(__file__).parent.parent
DATA_VARIABLE = "FOURFALL_DATA"
COMMAND = [sys.executable, "-m", "fourfall"]

compileall.compile_dir(ROOT / "src", quiet=1)  # as an install does


def data_parser(description: str | None) -> argparse.ArgumentParser:
    """For a script that reads the public test sets."""
    parser = argparse.ArgumentParser(description=description)
    keep = partial(os.environ.__setitem__, DATA_VARIABLE)
    parser.add_argument("--data", type=keep, metavar="FOLDER", help="of the public test sets")
    return parser


def reference_lines(name: str, game: str = "connect4") -> list[str]:
    path = Path(os.environ.get(DATA_VARIABLE, ROOT.parent / "shared" / "data"), game, name)
    if not path.exists():
        sys.exit(f"This benchmark reads {path}, which is not there. Name its folder with --data.")
    return path.read_text().splitlines()


def reference_scores(name: str, count: int | None = None) -> list[tuple[str, int]]:
    rows = [line.split() for line in reference_lines(f"{name}.txt")[:count]]
    return [(moves, int(score)) for moves, score in rows]


def rules_in(name: str) -> Rules:
    """The board that a name such as "9x7" or "wide/9x7" speaks of."""
    size = re.search(r"(\d+)x(\d+)", name)
    if not size:
        raise ValueError(f"expected a size such as 9x7, not {name!r}")
    return Rules(columns=int(size[1]), rows=int(size[2]))


def published_score(rules: Rules) -> int | None:
    """The score of the empty board, if the published table has it."""
    for line in csv.DictReader(reference_lines("board-values.csv")):
        if (int(line["columns"]), int(line["rows"])) == (rules.columns, rules.rows):
            sign = SIGNS[Result(line["first_player_result"])]
            return sign * win_score(rules.cells - int(line["last_ply"]))
    return None


def ready_solver(rules: Rules, threads: int, memory_mb: int) -> Solver:
    """With no book, and with its search compiled, or loaded from disk, off the clock."""
    solver = Solver(threads=threads, memory_mb=memory_mb, book=False)
    solver.solve(Position(rules), nodes=1)
    return solver


def heading(*titles: str) -> None:
    """Name the machine, and start a Markdown table."""
    cpuinfo = Path("/proc/cpuinfo")
    named = cpuinfo.exists() and re.search(r"model name\s*: (.*)", cpuinfo.read_text())
    processor = named[1] if named else platform.processor()
    print(f"\n{processor}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    row(*titles)
    print("|---" * len(titles) + "|")


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(int(share * len(values)), len(values) - 1)]
