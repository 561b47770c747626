"""Jobs for tests. They are here so that the worker process can import them."""

import os
from dataclasses import dataclass
from pathlib import Path
from time import monotonic_ns, sleep

from fourfall.net.server.pool import Lane
from fourfall.screens.worker import JobStatus


@dataclass
class Divide:
    divisor: int
    lane: str = "one"

    def run(self, channel):
        return 12 // self.divisor


class Linger:
    lane = "one"

    def run(self, channel):
        channel.send(JobStatus.PROGRESS, "started")
        channel.stop.wait()
        return "stopped"


@dataclass
class Crash:
    """It ends the worker's process, unless it finds the `mark` that it left last time."""

    mark: Path | None = None
    lane = "one"

    def run(self, channel):
        if self.mark and self.mark.exists():
            return "survived"
        if self.mark:
            self.mark.touch()
        os._exit(1)


@dataclass
class Errand:
    """For the server. With a `gate`, it makes that file, and runs until it is stopped."""

    gate: Path | None = None
    lane: Lane = Lane.REVIEW
    is_long: bool = False
    is_fatal: bool = False

    def run(self, stop):
        if self.is_fatal:
            os._exit(1)
        if self.gate:
            self.gate.touch()
        while self.gate and not stop.is_set():
            sleep(0.01)
        return monotonic_ns()
