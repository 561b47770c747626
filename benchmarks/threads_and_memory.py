"""How the solver scales with threads, and how much memory it takes beyond `memory_mb`."""

import resource
import statistics
import subprocess
import sys
import time

from report import COMMAND, heading, ready_solver, row

from fourfall.connect4 import Position, Rules

RUNS = 9
MEMORY_LIMITS_MB = (2, 16, 64)
LONG_SEARCH = ["connect4", "solve", "", "--columns", "8", "--rows", "7", "--seconds", "10"]


def empty_board_seconds(threads: int) -> float:
    solver = ready_solver(Rules(), threads, memory_mb=128)
    started = time.perf_counter()
    if solver.solve(Position()).score != 1:
        raise SystemExit("wrong score")
    return time.perf_counter() - started


def peak_mb(memory_mb: int) -> float:
    """The peak of all children so far, so call it with rising limits."""
    subprocess.run([*COMMAND, *LONG_SEARCH, "--memory-mb", str(memory_mb)], capture_output=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return peak / (1 << (20 if sys.platform == "darwin" else 10))


def main() -> None:
    heading("`memory_mb`", "Peak of the process, MB", "Beyond the table, MB")
    for limit in MEMORY_LIMITS_MB:
        peak = peak_mb(limit)
        row(limit, f"{peak:.0f}", f"{peak - limit:.0f}")
    pairs = [(empty_board_seconds(1), empty_board_seconds(2)) for _ in range(RUNS)]
    one, two = (statistics.median(times) for times in zip(*pairs, strict=True))
    heading("Empty 7x6 board", "One thread, s", "Two threads, s", "Times as fast")
    row(f"median of {RUNS}", f"{one:.2f}", f"{two:.2f}", f"{one / two:.2f}")


if __name__ == "__main__":
    main()
