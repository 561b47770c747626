"""Try a built download on everything that freezing can break, with an empty PATH.

Usage: python scripts/check_app.py dist/fourfall/fourfall
It exits with status 1 if anything fails. It opens no window.
"""

import os
import subprocess
import sys
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

ROOT = Path(__file__).resolve().parents[1]
PATIENCE = 300
STUDENT_IMPORTS = "import fractions, numpy, tkinter, turtle, unittest.mock\nexit, quit, help\n"
EVENT = "BEGIN:VEVENT\nDTSTART;VALUE=DATE:20200302\nRRULE:FREQ=YEARLY\nSUMMARY:Founding\nEND:VEVENT"
# Each command line, and a part of what it must print.
CHECKS = {
    "connect4 solve 4453": "Lose in 18",
    "connect4 solve 226744515337": "Win in 9",
    "connect4 match agent.py beginner --games 2 --seed 1": "agent",
    "tetris match bot beginner --games 1 --pieces 20 --seed 1": "beginner",
    "date add 2026-11-25 30d --holidays US --roll forward --format %F": "2026-12-28",
    "date add 2027-03-01 1wd --holidays days.ics --format %F": "2027-03-03",
    "date weekday 28 Oktober 1929 --language de": "Monday",
    "date table dates.csv --output dates.xlsx": "",
    "date table dates.xlsx --week": "Müller",
    "check board student.py": ":) console program",
}


def write_files(folder: Path) -> None:
    board = (ROOT / "src/fourfall/classic/board.py").read_text("utf-8")
    (folder / "student.py").write_text(STUDENT_IMPORTS + board, "utf-8")
    (folder / "agent.py").write_bytes((ROOT / "examples/agent.py").read_bytes())
    (folder / "days.ics").write_text(f"BEGIN:VCALENDAR\n{EVENT}\nEND:VCALENDAR\n")
    (folder / "dates.csv").write_text("Name;Fällig\nMüller;28.10.2027\n", "cp1252")


def start(program: str, line: str, folder: Path) -> subprocess.Popen[str]:
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    return subprocess.Popen(
        [program, *line.split()],
        cwd=folder,
        env=kept | {"PATH": "", "FOURFALL_HOME": str(folder)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def check_commands(program: str, folder: Path) -> Iterator[tuple[str, bool, str]]:
    for line, expected in CHECKS.items():
        process = start(program, line, folder)
        printed, _ = process.communicate(timeout=PATIENCE)
        is_right = expected in printed and "forfeit" not in printed
        yield line, is_right and process.returncode == 0, printed


def check_server(program: str, folder: Path) -> Iterator[tuple[str, bool, str]]:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    game = b'{"game": {"columns": 7, "rows": 6, "connect": 4, "moves": [0, 6, 0, 6, 0, 5]}, '
    requests = {"/": (None, "<html"), "/api/move": (game + b'"level": "best"}', '"column":0')}
    with start(program, "serve --port 0", folder) as server:
        try:
            address = next(line for line in server.stdout if line.startswith("Serving")).split()[-1]
            for path, (body, expected) in requests.items():
                headers = {"Content-Type": "application/json"}
                request = urllib.request.Request(address + path, body, headers)
                with direct.open(request, timeout=PATIENCE) as reply:
                    text = reply.read().decode()
                yield f"serve {path}", expected in text.replace(" ", ""), text
        finally:
            children = psutil.Process(server.pid).children(recursive=True)
            server.terminate()
            psutil.wait_procs(children, PATIENCE)  # Windows cannot delete a folder that is in use.


def main(program: str) -> int:
    failures = 0
    with TemporaryDirectory() as name:
        write_files(Path(name))
        for check in (check_commands, check_server):
            for label, is_right, printed in check(str(Path(program).absolute()), Path(name)):
                print(f"ok      {label}" if is_right else f"FAILED  {label}\n{printed}", flush=True)
                failures += not is_right
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
