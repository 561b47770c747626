"""Jobs for tests. They are here so that the worker process can import them."""

import os
from dataclasses import dataclass
from pathlib import Path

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
