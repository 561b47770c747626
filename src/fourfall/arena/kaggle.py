"""Kaggle's ConnectX: an agent's file as a player, and an episode as a game."""

import json
import random
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Self

from fourfall._support.checks import printable, quoted
from fourfall._support.interpreter import python_command
from fourfall.arena.connect4 import Agent
from fourfall.arena.process import Clock, ForfeitError, Process
from fourfall.connect4 import Position, Rules
from fourfall.connect4.game.position import rows_of

MOVE_SECONDS, BANK_SECONDS, EPISODE_SECONDS, EPISODE_STEPS = 2, 60, 1200, 1000
LOAD_SECONDS = 60
LARGEST_EPISODE = 20_000_000
NO_MOVE = "returned None, which Kaggle plays as column 0"
FORFEITS = {"TIMEOUT": "ran out of time", "ERROR": "raised an error", "INVALID": "moved illegally"}


def clock_for(seconds: float | None, bank: float | None) -> Clock:
    """Kaggle's clock. A time for each move that is given alone is a strict limit."""
    if seconds is None:
        return Clock(MOVE_SECONDS, BANK_SECONDS if bank is None else bank)
    return Clock(seconds, bank or 0)


def _cells(position: Position) -> list[int]:
    return [cell for row in rows_of(position) for cell in row]


class KaggleAgent(Agent):
    """As on Kaggle, the file is loaded for each game, and that counts towards its first move."""

    def __init__(self, path: Path, clock: Clock, seed: int | None) -> None:
        self.name, self._path, self._clock = str(path), path, clock
        self._seeds, self._function = random.Random(seed), ""
        self._process: Process | None = None
        self._is_fresh, self._load_seconds = False, 0.0

    def __enter__(self) -> Self:
        try:
            self.new_game()
        except BaseException as error:
            self.close()
            if isinstance(error, ForfeitError):
                raise ValueError(f"{self._path} cannot be loaded: it {error}") from None
            raise
        return self

    def new_game(self) -> None:
        self._clock.reset()
        if self._is_fresh:
            return
        if not self._process:
            self._process = Process(python_command("fourfall.arena.kaggle_host", str(self._path)))
            self._ask({}, Clock(LOAD_SECONDS))  # Starting Python is on nobody's clock.
        # With no bank, few agents could load at all.
        clock, started = self._clock if self._clock.bank else Clock(LOAD_SECONDS), time.monotonic()
        clock.start()
        self._function = printable(str(self._ask({"seed": self._seeds.random()}, clock)["name"]))
        self._is_fresh = True
        self._load_seconds = time.monotonic() - started if self._clock.bank else 0

    def choose(self, state: Position) -> int:
        with self._naming_the_function():
            if (column := self._move(state)) is None:
                self._warn(NO_MOVE)
            return _legal(column or 0, state)

    def answer(self, position: Position) -> int:
        if not self._process:
            self.new_game()
        self._clock.reset()
        with self._naming_the_function():
            if (column := self._move(position)) is None:
                raise ForfeitError("returned None, which is not a move")
            return _legal(column, position)

    def close(self) -> None:
        process, self._process, self._is_fresh = self._process, None, False
        if process:
            process.close()

    @contextmanager
    def _naming_the_function(self) -> Iterator[None]:
        """A helper that is defined last is called in the agent's place, which puzzles people."""
        try:
            yield
        except ForfeitError as fault:
            raise ForfeitError(
                f"{fault} (the function called was {self._function}, the last in its file)"
            ) from None

    def _move(self, position: Position) -> int | None:
        self._clock.start(self._load_seconds)
        self._is_fresh, self._load_seconds = False, 0
        column = self._ask(self._request(position), self._clock).get("column")
        self._clock.stop()
        return column if isinstance(column, int) else None

    def _request(self, position: Position) -> Mapping[str, object]:
        rules, clock = position.rules, self._clock
        observation = {
            "remainingOverageTime": clock.bank_left,
            "step": position.ply,
            "board": _cells(position),
            "mark": 1 + position.ply % 2,
        }
        configuration = {
            "episodeSteps": EPISODE_STEPS,
            "actTimeout": clock.seconds,
            "runTimeout": EPISODE_SECONDS,
            "columns": rules.columns,
            "rows": rules.rows,
            "inarow": rules.connect,
            "agentTimeout": BANK_SECONDS,
            "timeout": clock.seconds,
            "__raw_path__": str(self._path),
        }
        return {"observation": observation, "configuration": configuration}

    def _ask(self, request: Mapping[str, object], clock: Clock) -> Mapping[str, object]:
        assert self._process
        self._process.send(json.dumps(request).encode() + b"\n")
        try:
            reply = json.loads(self._process.receive(clock))
        except ForfeitError:
            self.close()
            raise
        for difference in reply["differences"]:
            self._warn(f"would fail on Kaggle: it {difference}")
        if "fault" in reply:
            raise ForfeitError(printable(reply["fault"]))
        return dict(reply)

    def _warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings = [*self.warnings, warning]


def _legal(column: int, position: Position) -> int:
    if column not in range(columns := position.rules.columns):
        raise ForfeitError(f"returned {quoted(column)}, but columns are 0 to {columns - 1}")
    if column not in position.legal_moves:
        raise ForfeitError(f"returned {column}, which is a full column")
    return column


class Episode(NamedTuple):
    """A `forfeit` says what the player to move did in place of a move."""

    end: Position
    forfeit: str


def read_episode(text: str | bytes, sizes: Mapping[str, int]) -> Episode:
    """From what Kaggle lets you download, `env.toJSON()`, or `env.steps` alone.

    The `sizes` are fields of `Rules`, and must agree with any that the episode has.
    """
    if len(text) > LARGEST_EPISODE:
        raise ValueError(f"an episode can have at most {LARGEST_EPISODE:,} bytes")
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise ValueError("it is not a Kaggle episode, since it is not JSON") from None
    document = {"steps": document} if isinstance(document, list) else document
    if not isinstance(document, dict) or not isinstance(steps := document.get("steps"), list):
        raise ValueError("it is not a Kaggle episode, since it has no list of steps")
    if (name := document.get("name", "connectx")) != "connectx":
        raise ValueError(f"it is an episode of {quoted(name)}, not of ConnectX")
    position, forfeit = Position(_rules(document.get("configuration"), sizes)), ""
    for number, step in enumerate(steps):
        match step:
            case [{"observation": {"board": list(board)}} as first, dict(second)]:
                position = _leading_to(board, position, number)
                for player in (first, second):
                    forfeit = FORFEITS.get(str(player.get("status")), forfeit)
            case _:
                raise ValueError(f"step {number} of the episode has no board for two players")
    return Episode(position, forfeit)


def _rules(configuration: object, given: Mapping[str, int]) -> Rules:
    sizes = dict(given)
    for ours, theirs in (("columns", "columns"), ("rows", "rows"), ("connect", "inarow")):
        if isinstance(configuration, dict) and theirs in configuration:
            size = configuration[theirs]
            if sizes.setdefault(ours, size) != size:
                raise ValueError(f"the episode has {theirs} {quoted(size)}, not {sizes[ours]}")
    return Rules(**sizes)


def _leading_to(board: list[object], position: Position, step: int) -> Position:
    """The boards are trusted, and not the actions: a waiting player's action is always 0."""
    for candidate in (position, *map(position.play, position.legal_moves)):
        if _cells(candidate) == board:
            return candidate
    raise ValueError(f"no move leads to the board of step {step} of the episode")
