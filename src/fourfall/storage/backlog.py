"""Changes that the database could not take yet. They wait in files, so they outlast the program."""

import json
import re
import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from fourfall.storage.files import move_aside, write_atomically
from fourfall.storage.rows import EARLIEST, LATEST, Change, Removal, Row

_NAME = re.compile(r"[0-9]{20}-[0-9a-f]{8}\.json")  # its place in the order, and its games
_BEFORE_ALL = 0
_RANKS = range(-(1 << 63), 1 << 63)


class Backlog:
    """Each file is a JSON list of changes. Applying the files in order twice does no harm."""

    def __init__(self, folder: Path, on_damage: Callable[[Path], None]) -> None:
        self._folder, self._on_damage = folder, on_damage

    def files(self) -> list[Path]:
        """The oldest comes first."""
        return sorted(path for path in self._folder.glob("*.json") if _NAME.fullmatch(path.name))

    def append(self, changes: Sequence[Change]) -> None:
        earlier = self.files()
        after = _place(earlier[-1]) + 1 if earlier else _BEFORE_ALL  # a clock can go back
        path = self._write(max(time.time_ns(), after), changes)
        for old in earlier:  # so that the autosaves of one game do not pile up
            if _games(old) == _games(path) and _keys(self.read([old])) == _keys(changes):
                self.drop([old])

    def prepend(self, changes: Sequence[Change]) -> None:
        self._write(_BEFORE_ALL, changes)

    def read(self, files: Sequence[Path]) -> list[Change]:
        changes = []
        for path in files:
            with suppress(FileNotFoundError):  # another running copy has applied it
                try:
                    changes += [_change(fields) for fields in json.loads(path.read_bytes())]
                except (ValueError, TypeError, RecursionError):
                    self._on_damage(move_aside(path))
        return changes

    def drop(self, files: Sequence[Path]) -> None:
        with suppress(OSError):  # stop at a failure: an old file must not outlast a newer one
            for path in files:
                path.unlink(missing_ok=True)

    def _write(self, place: int, changes: Sequence[Change]) -> Path:
        games = zlib.crc32(json.dumps(_keys(changes)).encode())
        path = self._folder / f"{place:020}-{games:08x}.json"
        write_atomically(path, json.dumps(changes).encode())
        return path


def _place(path: Path) -> int:
    return int(path.stem.partition("-")[0])


def _games(path: Path) -> str:
    return path.stem.partition("-")[2]


def _keys(changes: Sequence[Change]) -> list[tuple[str, str]]:
    return [(change.id, change.shelf) for change in changes]


def _change(fields: object) -> Change:
    match fields:
        case [str(game_id), str(shelf)]:
            return Removal(game_id, shelf)
        case [str(game_id), str(shelf), float(saved_at), int(rank), str(summary), str(data)] if (
            rank in _RANKS
        ):
            saved_at = saved_at if EARLIEST <= saved_at <= LATEST else EARLIEST
            return Row(game_id, shelf, saved_at, rank, summary, data)
    raise ValueError("it is not a change")
