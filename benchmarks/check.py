"""How long `fourfall check` takes for one submission, and for a class with four that misbehave."""

import json
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from report import COMMAND, ROOT, heading, row

STUDENTS = 100
METHODS = {"board": "wins_for", "grid": "check_for_win", "date": "tomorrow"}
MISBEHAVIOUR = {
    "loop for ever": "while True: pass",
    "prints without end": "while True: print('here')",
    "memory": "kept = [b'x' * 10**7 for _ in iter(int, 1)]",
    "waits for input": "input()",
}


def timed(command: list[str]) -> tuple[float, str]:
    started = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, input="")
    return time.perf_counter() - started, done.stdout


def measure(assignment: str, folder: Path) -> None:
    source = (ROOT / "src" / "fourfall" / "classic" / f"{assignment}.py").read_text()
    for number in range(STUDENTS - len(MISBEHAVIOUR)):
        (folder / f"{number}.py").write_text(source)
    for cause, line in MISBEHAVIOUR.items():
        broken = re.sub(rf"def {METHODS[assignment]}\(.*\n", rf"\g<0>        {line}\n", source)
        (folder / f"{cause}.py").write_text(broken)
    check = [*COMMAND, "check", assignment, "--json"]
    bare = timed([sys.executable, str(folder / "0.py")])[0]
    one = timed([*check, str(folder / "0.py")])[0]
    worst = max(timed([*check, str(folder / f"{cause}.py")])[0] for cause in MISBEHAVIOUR)
    whole, printed = timed([*check, str(folder)])
    reports = [json.loads(line) for line in printed.splitlines()]
    explained = sum(
        f"{cause}.py" == report["student"] and cause in each["message"].split("\n  at ")[0]
        for report in reports
        for each in report["requirements"]
        for cause in MISBEHAVIOUR
        if each["status"] == "failed"
    )
    times = (f"{seconds:.2f} s" for seconds in (bare, one, worst, whole))
    row(assignment, *times, sum(report["passed"] for report in reports), explained)


if __name__ == "__main__":
    heading("Work", "Run bare", "One", "Worst that misbehaves", "Class", "Passed", "Cause named")
    for name in sys.argv[1:] or METHODS:
        with TemporaryDirectory() as place:
            measure(name, Path(place))
