"""Stored Tetris games: the best of each mode, the other finished ones, and those left halfway."""

from collections.abc import Callable, Generator, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar
from uuid import uuid4

import msgspec

from fourfall._support.files import unused_path, write_atomically
from fourfall._support.folders import folder
from fourfall._support.tasks import Task
from fourfall.screens.profile import Profile
from fourfall.screens.tetris import match_replay
from fourfall.screens.tetris.match_replay import SIDES, AnyReplay, MatchReplay
from fourfall.screens.tetris.report import PlayerTotals
from fourfall.storage.game_store import ALL, Shelf, Stored
from fourfall.storage.settings import plain_name
from fourfall.tetris import Ending, Game, Mode, Replay, ReplayError
from fourfall.tetris.game.checkpoint import save_text
from fourfall.tetris.game.practice import PracticePosition
from fourfall.tetris.game.replay import MAX_BYTES, GameTotals
from fourfall.tetris.rules.modes import MODES, Ranking

Value = TypeVar("Value")

RANKED_MODES = tuple(mode for mode in Mode if MODES[mode].ranking)
SHELVED_MODES = tuple(mode for mode, rules in MODES.items() if rules.ranking or rules.has_opponent)
LISTED = 10
LOAD_STEP_SECONDS = 0.005
_LARGEST_NUMBER = (1 << 63) - 1
_Number = Annotated[int, msgspec.Meta(ge=-_LARGEST_NUMBER, le=_LARGEST_NUMBER)]


class TotalsFields(msgspec.Struct):
    """A `GameTotals` as it is stored: an object with names, where a tuple would become a list."""

    score: _Number
    lines: _Number
    level: _Number
    pieces: _Number
    time: _Number
    ending: Ending | None


class TetrisSummary(msgspec.Struct, omit_defaults=True):
    """The tally and the `attack` of a match are its first player's, over all the rounds."""

    mode: Mode
    counts: bool  # whether it may set a record
    tally_fields: TotalsFields = msgspec.field(name="tally")
    goal: _Number | None = None
    names: list[str] = []
    wins: list[_Number] = []
    attack: _Number = 0

    def __post_init__(self) -> None:
        if MODES[self.mode].has_opponent and not len(self.names) == len(self.wins) == SIDES:
            raise ValueError("a match has two players")
        self.names = [plain_name(name) for name in self.names]

    @property
    def tally(self) -> GameTotals:
        return GameTotals(*msgspec.structs.astuple(self.tally_fields))


class PracticeSummary(msgspec.Struct):
    """A `PracticePosition` as it is stored."""

    rows: int
    columns: int
    stack: tuple[str, ...]
    queue: str
    held: str | None

    def __post_init__(self) -> None:
        self.layout.start()  # This refuses a layout that cannot be played.

    @property
    def layout(self) -> PracticePosition:
        return PracticePosition(*msgspec.structs.astuple(self))


StoredGame = Stored[TetrisSummary]

UNFINISHED = Shelf("tetris/unfinished", TetrisSummary)
UNRANKED = Shelf("tetris/unranked", TetrisSummary)
SET_UP = Shelf("tetris/set-up", PracticeSummary)


def goals_of(mode: Mode) -> Sequence[int | None]:
    """The lengths of a mode. Each has records of its own."""
    return MODES[mode].lengths or (None,)


def best(
    profile: Profile, mode: Mode, limit: int = LISTED, goal: int | None = None
) -> list[StoredGame]:
    return profile.games.read(_shelf(mode, goal), limit)


def fetch_best(
    profile: Profile, mode: Mode, limit: int = LISTED, goal: int | None = None
) -> Task[list[StoredGame]]:
    """Like `best`, but it does not wait, and the task may fail with an `OSError`."""
    return profile.games.fetch(_shelf(mode, goal), limit)


def unfinished(profile: Profile, limit: int = ALL) -> list[StoredGame]:
    """The newest first."""
    return profile.games.read(UNFINISHED, limit)


def finished(profile: Profile) -> list[StoredGame]:
    """Every one, the newest first."""
    found = [
        each for m in SHELVED_MODES for goal in goals_of(m) for each in best(profile, m, ALL, goal)
    ]
    found += profile.games.read(UNRANKED)
    return sorted(found, key=lambda record: record.played, reverse=True)


def replay_of(profile: Profile, record: StoredGame) -> Replay:
    return profile.games.load(record.id, Replay.from_json).result()


def load_in_steps(
    profile: Profile, record: StoredGame, parse: Callable[[str], Value]
) -> Generator[float, None, Value]:
    """Read its replay in short steps, so that frames keep coming."""
    replay = profile.games.load(record.id, parse)
    while not replay.wait(LOAD_STEP_SECONDS):
        yield 0
    return replay.result()


def save_unfinished(profile: Profile, game_id: str, game: Game, counts: bool) -> None:
    profile.games.save(UNFINISHED, game_id, _summary(game, counts), partial(save_text, game.copy()))


def save_finished(profile: Profile, game_id: str, game: Game, counts: bool) -> bool:
    """Returns whether it is ranked among the records."""
    missed_goal = MODES[game.mode].ranking is Ranking.TIME and game.ending is not Ending.GOAL
    summary = _summary(game, counts and not missed_goal)
    profile.games.save_finished(
        _shelf(game.mode, summary.goal) if summary.counts else UNRANKED,
        summary,
        Replay.of(game).to_json,
        replacing=(UNFINISHED, game_id),
        rank=_rank(game.mode, summary.tally) if summary.counts else None,
    )
    return summary.counts


def save_match(profile: Profile, match: MatchReplay, own_games: Sequence[Game]) -> None:
    mode, (tally, statistics) = own_games[0].mode, PlayerTotals.of(own_games)
    summary = TetrisSummary(
        mode,
        counts=False,
        tally_fields=TotalsFields(*tally),
        names=list(match.names),
        wins=[match.winners.count(side) for side in range(SIDES)],
        attack=statistics.attack,
    )
    profile.games.save(_shelf(mode), uuid4().hex, summary, match.to_json)


def save_set_up(profile: Profile, layout: PracticePosition) -> None:
    """Only the last one is kept."""
    profile.games.save(SET_UP, SET_UP.name, PracticeSummary(*layout))


def last_set_up(profile: Profile) -> PracticePosition | None:
    return next((stored.summary.layout for stored in profile.games.read(SET_UP)), None)


def beats(game: Game, former: list[StoredGame]) -> bool:
    rank = _rank(game.mode, GameTotals.of(game))
    return game.score > 0 and all(
        rank < _rank(game.mode, record.summary.tally) for record in former
    )


def read_replay(path: Path) -> AnyReplay:
    with path.open("rb") as file:
        try:
            return match_replay.parse(file.read(MAX_BYTES + 1))
        except ReplayError as error:
            raise ReplayError(f"{path}: {error}") from None


def export(recorded: AnyReplay, mode: Mode) -> Path:
    """Write a replay to a new file in the user's Documents folder."""
    name = f"fourfall-{mode}-{datetime.now():%Y-%m-%d}.json"
    path = unused_path(folder("exports") / name)
    write_atomically(path, recorded.to_json().encode())
    return path


def _shelf(mode: Mode, goal: int | None = None) -> Shelf[TetrisSummary]:
    length = "" if goal in (None, MODES[mode].goal_lines) else f"/{goal}"
    return Shelf(f"tetris/{mode}{length}", TetrisSummary)


def _rank(mode: Mode, tally: GameTotals) -> int:
    return tally.time if MODES[mode].ranking is Ranking.TIME else -tally.score


def _summary(game: Game, counts: bool) -> TetrisSummary:
    return TetrisSummary(
        game.mode, counts, TotalsFields(*GameTotals.of(game)), game.engine.setup.goal
    )
