"""Stored Tetris games: the best of each mode, the other finished ones, and those left halfway."""

import json
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, wait
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, TypeVar
from uuid import uuid4

from fourfall._support.checks import whole_number
from fourfall._support.files import unused_path, write_atomically
from fourfall._support.folders import folder
from fourfall.screens.profile import ALL, Profile
from fourfall.screens.tetris import match_replay
from fourfall.screens.tetris.match_replay import MatchReplay, Recorded
from fourfall.screens.tetris.report import Totals
from fourfall.storage.game_database import Row
from fourfall.storage.settings import plain_name
from fourfall.tetris import Ending, Game, Mode, Replay, ReplayError
from fourfall.tetris.game.practice import PracticePosition
from fourfall.tetris.game.replay import MAX_BYTES, GameTotals, totals_from
from fourfall.tetris.rules.modes import MODES, Ranking

Value = TypeVar("Value")

RANKED_MODES = tuple(mode for mode, rules in MODES.items() if rules.ranking)
UNFINISHED, UNRANKED, SET_UP = "tetris/unfinished", "tetris/unranked", "tetris/set-up"
LISTED = 10
LOAD_STEP_SECONDS = 0.005
_LARGEST_FIGURE = (1 << 63) - 1


class Record(NamedTuple):
    """The `tally` and the `attack` of a match are its first player's, over all the rounds."""

    id: str
    played: datetime
    mode: Mode
    tally: GameTotals
    counts: bool  # whether it may set a record
    goal: int | None = None
    names: Sequence[str] = ()
    wins: Sequence[int] = ()
    attack: int = 0


def goals_of(mode: Mode) -> Sequence[int | None]:
    """Each has records of its own."""
    return MODES[mode].lengths or (None,)


def best(
    profile: Profile, mode: Mode, limit: int = LISTED, goal: int | None = None
) -> list[Record]:
    return profile.shelf(_shelf(mode, goal), _record, limit)


def fetch_best(
    profile: Profile, mode: Mode, limit: int = LISTED, goal: int | None = None
) -> Future[list[Record]]:
    """Like `best`, but it does not wait, and its result raises an `OSError` if there is trouble."""
    return profile.fetch(_shelf(mode, goal), _record, limit)


def unfinished(profile: Profile, limit: int = ALL) -> list[Record]:
    """The newest first."""
    return profile.shelf(UNFINISHED, _record, limit)


def finished(profile: Profile) -> list[Record]:
    """Every one, the newest first."""
    modes = (*RANKED_MODES, Mode.VERSUS)
    found = [each for m in modes for goal in goals_of(m) for each in best(profile, m, ALL, goal)]
    found += profile.shelf(UNRANKED, _record)
    return sorted(found, key=lambda record: record.played, reverse=True)


def replay_of(profile: Profile, record: Record) -> Replay:
    return profile.load(record.id, Replay.from_json).result()


def loading(
    profile: Profile, record: Record, parse: Callable[[str], Value]
) -> Generator[float, None, Value]:
    """Read its replay in short steps, so that frames keep coming."""
    replay = profile.load(record.id, parse)
    while not wait([replay], LOAD_STEP_SECONDS).done:
        yield 0
    return replay.result()


def save_unfinished(profile: Profile, game_id: str, game: Game, counts: bool) -> None:
    profile.store(game_id, UNFINISHED, *_as_stored(game, counts))


def save_finished(profile: Profile, game_id: str, game: Game, counts: bool) -> bool:
    """Returns whether it is ranked among the records."""
    if not counts or (MODES[game.mode].ranking is Ranking.TIME and game.ending is not Ending.GOAL):
        profile.file_away((game_id, UNFINISHED), UNRANKED, *_as_stored(game, counts=False))
        return False
    shelf, rank = _shelf(game.mode, game.engine.setup.goal), _rank(game.mode, GameTotals.of(game))
    profile.file_away((game_id, UNFINISHED), shelf, *_as_stored(game, counts), rank)
    return True


def save_match(profile: Profile, match: MatchReplay, own_games: Sequence[Game]) -> None:
    tally, statistics = Totals.of(own_games)
    wins = [match.winners.count(side) for side in range(len(match.names))]
    summary = {"mode": Mode.VERSUS, "counts": False, "tally": tally._asdict()}
    summary |= {"names": match.names, "wins": wins, "attack": statistics.attack}
    profile.store(uuid4().hex, _shelf(Mode.VERSUS), json.dumps(summary), match.to_json)


def save_set_up(profile: Profile, layout: PracticePosition) -> None:
    """Only the last one is kept."""
    profile.store(SET_UP, SET_UP, json.dumps(layout._asdict()))


def last_set_up(profile: Profile) -> PracticePosition | None:
    def layout_in(row: Row) -> PracticePosition:
        layout = PracticePosition(**json.loads(row.summary))
        layout.start()  # which checks it
        return layout._replace(stack=tuple(layout.stack))

    return next(iter(profile.shelf(SET_UP, layout_in)), None)


def beats(game: Game, former: list[Record]) -> bool:
    rank = _rank(game.mode, GameTotals.of(game))
    return game.score > 0 and all(rank < _rank(game.mode, record.tally) for record in former)


def read_replay(path: Path) -> Recorded:
    with path.open("rb") as file:
        try:
            return match_replay.parse(file.read(MAX_BYTES + 1))
        except ReplayError as error:
            raise ReplayError(f"{path}: {error}") from None


def export(recorded: Recorded, mode: Mode) -> Path:
    """Write a replay to a new file in the user's Documents folder."""
    name = f"fourfall-{mode}-{datetime.now():%Y-%m-%d}.json"
    path = unused_path(folder("exports") / name)
    write_atomically(path, recorded.to_json().encode())
    return path


def _shelf(mode: Mode, goal: int | None = None) -> str:
    return f"tetris/{mode}" + ("" if goal in (None, MODES[mode].goal_lines) else f"/{goal}")


def _rank(mode: Mode, tally: GameTotals) -> int:
    return tally.time if MODES[mode].ranking is Ranking.TIME else -tally.score


def _as_stored(game: Game, counts: bool) -> tuple[str, Callable[[], str]]:
    """Its summary, and a maker of its data, which is left to the disk's thread."""
    summary = {"mode": game.mode, "counts": counts, "tally": GameTotals.of(game)._asdict()}
    return json.dumps(summary | {"goal": game.engine.setup.goal}), Replay.of(game).to_json


def _record(row: Row) -> Record:
    summary, played = json.loads(row.summary), datetime.fromtimestamp(row.saved_at)
    tally, mode = totals_from(summary["tally"]), Mode(summary["mode"])
    goal, attack = summary.get("goal"), summary.get("attack", 0)
    sides = range(match_replay.SIDES if mode is Mode.VERSUS else 0)
    names = [plain_name(summary["names"][side]) for side in sides]
    wins = [summary["wins"][side] for side in sides]
    for figure in (*tally[:-1], goal or 0, attack, *wins):
        whole_number("a figure", figure, -_LARGEST_FIGURE, _LARGEST_FIGURE)
    return Record(row.id, played, mode, tally, bool(summary["counts"]), goal, names, wins, attack)
