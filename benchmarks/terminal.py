"""How soon the terminal's first screen is up, on a terminal that answers no queries."""

import os
import pty
import statistics
import subprocess
import sys
import tempfile
import time

from report import COMMAND, heading, row

RUNS = 9
BARE = [sys.executable, "-c", "import blessed; print(blessed.Terminal().bold('Quit'))"]


def seconds_until(command: list[str], awaited: bytes) -> float:
    master, slave = pty.openpty()
    started, output = time.perf_counter(), b""
    process = subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave)
    while awaited not in output:
        output += os.read(master, 1 << 16)
    elapsed = time.perf_counter() - started
    process.kill()
    process.wait()
    return elapsed


def main() -> None:
    heading("Command", "First screen, s")
    for title, command, awaited in (
        ("blessed, printing one word", BARE, b"Quit"),
        ("`fourfall --terminal`", [*COMMAND, "--terminal"], b"Quit"),
        (
            "`fourfall tetris --terminal --mode zen`",
            [*COMMAND, "tetris", "--terminal", "--mode", "zen"],
            b"Score",
        ),
    ):
        row(title, f"{statistics.median(seconds_until(command, awaited) for _ in range(RUNS)):.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            FOURFALL_HOME=home, TERM="xterm-256color", BLESSED_QUERY_TIMEOUT_SECONDS="0.03"
        )
        main()
