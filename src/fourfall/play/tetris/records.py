"""Stored Tetris games: the best of each mode, and those that were left halfway."""

import json
from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from fourfall._checks import whole_number
from fourfall._folders import folder
from fourfall.play.profile import Profile
from fourfall.storage.files import unused_path, write_atomically
from fourfall.storage.rows import Row
from fourfall.tetris import Ending, Game, Mode, Replay, ReplayError
from fourfall.tetris.modes import MODES, Ranking
from fourfall.tetris.replay import MAX_BYTES, Tally, tally_from

RANKED_MODES = tuple(mode for mode, rules in MODES.items() if rules.ranking)
UNFINISHED = "tetris/unfinished"
LISTED = 10
LOAD_STEP_SECONDS = 0.005
_LARGEST_FIGURE = (1 << 63) - 1


class Record(NamedTuple):
    id: str
    played: datetime
    mode: Mode
    tally: Tally
    counts: bool  # whether it may set a record


def best(profile: Profile, mode: Mode, limit: int = LISTED) -> list[Record]:
    return profile.shelf(f"tetris/{mode}", _record, limit)


def fetch_best(profile: Profile, mode: Mode, limit: int = LISTED) -> Future[list[Record]]:
    """Like `best`, but it does not wait, and its result raises an `OSError` if there is trouble."""
    return profile.fetch(f"tetris/{mode}", _record, limit)


def unfinished(profile: Profile) -> list[Record]:
    """The newest first."""
    return profile.shelf(UNFINISHED, _record)


def replay_of(profile: Profile, record: Record) -> Replay:
    return profile.load(record.id, Replay.from_json).result()


def loading(profile: Profile, record: Record) -> Generator[float, None, Replay]:
    """Like `replay_of`, but in short steps, so that frames keep coming."""
    replay = profile.load(record.id, Replay.from_json)
    while not wait([replay], LOAD_STEP_SECONDS).done:
        yield 0
    return replay.result()


def save_unfinished(profile: Profile, game_id: str, game: Game, counts: bool) -> None:
    profile.store(game_id, UNFINISHED, *_as_stored(game, counts))


def save_finished(profile: Profile, game_id: str, game: Game, counts: bool) -> bool:
    """Keep the game if it is one that sets records. Returns whether it was kept."""
    if not counts or (MODES[game.mode].ranking is Ranking.TIME and game.ending is not Ending.GOAL):
        profile.discard(game_id, UNFINISHED)
        return False
    rank = _rank(game.mode, Tally.of(game))
    profile.file_away((game_id, UNFINISHED), f"tetris/{game.mode}", *_as_stored(game, counts), rank)
    return True


def beats(game: Game, former: list[Record]) -> bool:
    rank = _rank(game.mode, Tally.of(game))
    return game.score > 0 and all(rank < _rank(game.mode, record.tally) for record in former)


def read_replay(path: Path) -> Replay:
    with path.open("rb") as file:
        try:
            return Replay.from_json(file.read(MAX_BYTES + 1))
        except ReplayError as error:
            raise ReplayError(f"{path}: {error}") from None


def export(replay: Replay, mode: Mode) -> Path:
    """Write a replay to a new file in the user's Documents folder."""
    name = f"fourfall-{mode}-{datetime.now():%Y-%m-%d}.json"
    path = unused_path(folder("exports") / name)
    write_atomically(path, replay.to_json().encode())
    return path


def _rank(mode: Mode, tally: Tally) -> int:
    return tally.time if MODES[mode].ranking is Ranking.TIME else -tally.score


def _as_stored(game: Game, counts: bool) -> tuple[str, Callable[[], str]]:
    """Its summary, and a maker of its data, which is left to the disk's thread."""
    summary = {"mode": game.mode, "counts": counts, "tally": Tally.of(game)._asdict()}
    return json.dumps(summary), Replay.of(game).to_json


def _record(row: Row) -> Record:
    summary, played = json.loads(row.summary), datetime.fromtimestamp(row.saved_at)
    tally = tally_from(summary["tally"])
    for figure in (tally.score, tally.lines, tally.level, tally.pieces, tally.time):
        whole_number("a figure", figure, -_LARGEST_FIGURE, _LARGEST_FIGURE)
    return Record(row.id, played, Mode(summary["mode"]), tally, bool(summary["counts"]))
