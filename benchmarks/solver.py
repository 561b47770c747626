"""fourfall's solver beside BitBully's: one thread, no book, and every score checked.

Each solver starts a row with an empty table and keeps it between the row's positions.
"""

import argparse
import time
from collections.abc import Callable

from bitbully import BitBully, Board
from report import heading, reference_scores, row

from fourfall.connect4 import Position, Solver

MEMORY_MB = 128
SETS = [
    ("Test_L2_R2", 1000),
    ("Test_L1_R2", 100),
    ("Test_L1_R2", 200),
    ("Test_L1_R3", 10),
    ("Test_L1_R3", 30),
]
EMPTY_BOARD = [("", 1)]

Scorer = Callable[[str], int | None]


def fourfall(threads: int = 1) -> Scorer:
    solver = Solver(threads=threads, memory_mb=MEMORY_MB, book=False)
    solver.solve(Position(), nodes=1)  # compile, or load from disk, off the clock
    return lambda moves: solver.solve(Position.parse(moves)).score


def bitbully() -> Scorer:
    agent = BitBully(opening_book=None)
    return lambda moves: agent.mtdf(Board([int(move) - 1 for move in moves]))


def seconds(scorer: Scorer, cases: list[tuple[str, int]]) -> float:
    started = time.perf_counter()
    for moves, score in cases:
        if scorer(moves) != score:
            raise SystemExit(f"wrong score for {moves!r}")
    return time.perf_counter() - started


def compare(title: str, cases: list[tuple[str, int]]) -> None:
    ours, theirs = seconds(fourfall(), cases), seconds(bitbully(), cases)
    row(title, f"{theirs:.1f}", f"{ours:.2f}", f"{theirs / ours:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="leave out the empty board")
    options = parser.parse_args()
    heading("Work", "BitBully, s", "fourfall, s", "Times as fast")
    for name, count in SETS:
        compare(f"`{name}`, {count:,} positions", reference_scores(f"7x6/{name}", count))
    if not options.quick:
        compare("Empty 7x6 board", EMPTY_BOARD)


if __name__ == "__main__":
    main()
