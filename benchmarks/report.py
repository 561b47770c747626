"""What the benchmark scripts share: the reference data, and printing a table."""

import compileall
import os
import platform
import re
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "fourfall"]

compileall.compile_dir(ROOT / "src", quiet=1)  # as an install does


def reference_scores(name: str, count: int | None = None) -> list[tuple[str, int]]:
    path = ROOT.parent / "shared" / "data" / "connect4" / f"{name}.txt"
    if not path.exists():
        sys.exit(f"This benchmark reads {path}, which is not here.")
    rows = [line.split() for line in path.read_text().splitlines()[:count]]
    return [(moves, int(score)) for moves, score in rows]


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
