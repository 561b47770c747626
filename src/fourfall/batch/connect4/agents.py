"""Someone's Connect Four agent: a Python file in the form that Kaggle's ConnectX takes."""

import json
import random
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Self

from fourfall._child import Child
from fourfall.connect4 import Player, Position
from fourfall.connect4.game.position import rows_of
from fourfall.connect4.opponents.matches import ForfeitError

MOVE_SECONDS, LOAD_SECONDS = 5.0, 60.0
WAKE_SECONDS = 0.1  # On some systems, Ctrl-C cannot end a wait.


class Agent:
    """Use it in a `with` block, which ends its process and all that it has started."""

    def __init__(self, path: Path, seconds: float | None, seed: int | None) -> None:
        self._path, self._seconds = path, MOVE_SECONDS if seconds is None else seconds
        self._seeds, self._is_fresh = random.Random(seed), False
        self._child: Child | None = None

    def __enter__(self) -> Self:
        try:
            self._load()
        except BaseException as error:
            self._end()
            if isinstance(error, ForfeitError):
                raise ValueError(f"{self._path} cannot be loaded: it {error}") from None
            raise
        return self

    def __exit__(self, *_exception: object) -> None:
        self._end()

    def __call__(self, position: Position) -> int:
        """As on Kaggle, the file is loaded afresh for each game."""
        if not self._child or (position.ply < len(Player) and not self._is_fresh):
            self._load()
        self._is_fresh = False
        column = self._ask(self._request(position), self._seconds).get("column")
        if not isinstance(column, int) or column not in range(position.rules.columns):
            raise ForfeitError(
                f"returned {column}, but columns are 0 to {position.rules.columns - 1}"
            )
        if column not in position.legal_moves:
            raise ForfeitError(f"returned {column}, which is a full column")
        return column

    def _request(self, position: Position) -> Mapping[str, object]:
        rules = position.rules
        observation = {
            "board": [cell for row in rows_of(position) for cell in row],
            "mark": 1 if position.turn is Player.FIRST else 2,
            "step": position.ply,
            "remainingOverageTime": 0,
        }
        sizes = {"rows": rules.rows, "columns": rules.columns, "inarow": rules.connect}
        times = {"actTimeout": self._seconds, "timeout": self._seconds}
        return {"observation": observation, "configuration": sizes | times}

    def _load(self) -> None:
        host = [sys.executable, "-P", "-m", "fourfall.batch.connect4.agent_host", str(self._path)]
        self._child = self._child or Child(host)
        try:
            self._ask({"seed": self._seeds.random()}, LOAD_SECONDS)
        except ForfeitError:
            self._end()
            raise
        self._is_fresh = True

    def _ask(self, request: Mapping[str, object], seconds: float) -> Mapping[str, object]:
        assert self._child
        self._child.send(json.dumps(request).encode() + b"\n")
        deadline, line = time.monotonic() + seconds, None
        while line is None and (left := deadline - time.monotonic()) > 0:
            line = self._child.receive(min(left, WAKE_SECONDS))
        if not line:
            status = None if line is None else self._child.exit_status()
            self._end()
            ended = f"ended its process, with status {status}"
            raise ForfeitError(f"took more than {seconds:g} s" if line is None else ended)
        reply: dict[str, object] = json.loads(line)
        if "fault" in reply:
            raise ForfeitError("".join(c if c.isprintable() else " " for c in str(reply["fault"])))
        return reply

    def _end(self) -> None:
        if child := self._child:
            self._child = None
            child.close()
