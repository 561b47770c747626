"""The date commands: start-up, `table` beside GNU date, and memory as the rows grow."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import date
from pathlib import Path

from report import COMMAND, heading, row

ROWS, RUNS = 200_000, 7


def measure(command: list[str], runs: int = RUNS) -> tuple[float, float]:
    """The median seconds, and the peak megabytes."""
    times, peak = [], 0
    for _ in range(runs):
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        times.append(time.perf_counter() - started)
        if status:
            raise SystemExit(f"{command} failed")
        peak = max(peak, usage.ru_maxrss)
    return statistics.median(times), peak / 1024


def write_dates(path: Path, count: int) -> str:
    rng, days = random.Random(1), range(date(1000, 1, 1).toordinal(), date.max.toordinal())
    with path.open("w") as file:
        file.writelines(f"{date.fromordinal(rng.choice(days))}\n" for _ in range(count))
    return str(path)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        some = write_dates(Path(folder, "some.txt"), ROWS)
        many = write_dates(Path(folder, "many.txt"), 10 * ROWS)
        heading("Command", "Seconds", "Peak MB")
        for title, command, runs in (
            ("Python, doing nothing", [sys.executable, "-c", ""], RUNS),
            ("`date diff`", [*COMMAND, "date", "diff", "1929-10-28", "today"], RUNS),
            (f"GNU `date -f`, {ROWS:,} dates", ["date", "-u", "-f", some, "+%F %A"], RUNS),
            (f"`date table`, {ROWS:,} dates", [*COMMAND, "date", "table", some], RUNS),
            (f"`date table`, {10 * ROWS:,} dates", [*COMMAND, "date", "table", many], 1),
        ):
            seconds, megabytes = measure(command, runs)
            row(title, f"{seconds:.2f}", f"{megabytes:.0f}")


if __name__ == "__main__":
    main()
