"""How soon a download's home screen is up. Run it under xvfb-run, after scripts/build-app."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

import pygame
from PIL import ImageGrab
from report import COMMAND, ROOT, heading, row

RUNS, POLL_SECONDS = 7, 0.02
FEWEST_COLOURS = 50  # A window that is open but not yet drawn has one.


def is_drawn() -> bool:
    return ImageGrab.grab().reduce(4).getcolors(FEWEST_COLOURS) is None


def seconds_to_first_screen(command: list[str]) -> float:
    while is_drawn():
        time.sleep(POLL_SECONDS)
    started = time.perf_counter()
    with subprocess.Popen(command) as process:
        while not is_drawn():
            if process.poll() is not None:
                sys.exit(f"{command[0]} ended before it drew anything.")
            time.sleep(POLL_SECONDS)
        elapsed = time.perf_counter() - started
        process.terminate()
    return elapsed


def main() -> None:
    pygame.display.init()  # Xvfb restarts whenever its last client leaves, so one must stay.
    if is_drawn():
        sys.exit("This needs an empty screen. Run it under xvfb-run.")
    download = sys.argv[1:] or [str(ROOT / "dist/fourfall/fourfall")]
    heading("Program", "Median, s", "Longest, s")
    for title, command in (("The download", download), ("Installed in Python", COMMAND)):
        times = [seconds_to_first_screen(command) for _ in range(RUNS)]
        row(title, f"{statistics.median(times):.2f}", f"{max(times):.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOURFALL_HOME"] = home
        main()
