"""Read what can still be read from a damaged database. The file itself is left as it is."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from fourfall.storage.database import SQLITE_ERRORS, connect, migrate
from fourfall.storage.rows import ALL_COLUMNS, Row

MAX_GUESSES = 10_000  # row numbers to try, for rows that no scan and no index leads to
_SMALL_ROW_BYTES = 256
_PAGE_COUNT = slice(28, 32)  # in the file's header; zero means "as many as the file holds"
_SELECT = f"SELECT rowid, {ALL_COLUMNS} FROM games"
_BOTH_WAYS = ("ASC", "DESC")  # a scan stops at the first bad page

_Found = dict[tuple[int, str], Row]  # by row number and id, as damage can make either one repeat


def readable_rows(path: Path) -> list[Row]:
    """Two copies are read: one as it is, and one with its header and schema made afresh."""
    image = path.read_bytes()
    guesses = range(min(len(image) // _SMALL_ROW_BYTES, MAX_GUESSES))
    found: _Found = {}
    shelves: dict[int, str] = {}
    with TemporaryDirectory() as folder:
        head = _sound_first_page(Path(folder, "empty"))
        for name, data in {"plain": image, "mended": head + image[len(head) :]}.items():
            (copy := Path(folder, name)).write_bytes(data)
            with closing(connect(copy)) as connection:
                with suppress(*SQLITE_ERRORS):
                    connection.execute("PRAGMA writable_schema = ON")  # SQLite then tolerates more
                shelves |= _indexed(connection, "shelf")
                found |= _rows(connection, {*guesses, *shelves, *_indexed(connection, "id")})
    return _with_distinct_ids(_shelved(found, shelves))


def _sound_first_page(path: Path) -> bytes:
    with closing(connect(path)) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        migrate(connection)
        (page_size,) = connection.execute("PRAGMA page_size").fetchone()
    page = bytearray(path.read_bytes()[:page_size])
    page[_PAGE_COUNT] = bytes(4)
    return bytes(page)


def _indexed(connection: sqlite3.Connection, column: str) -> dict[int, str]:
    """What the index of a column holds for each row number."""
    values = {}
    for way in _BOTH_WAYS:
        query = f"SELECT rowid, CAST({column} AS TEXT) FROM games ORDER BY {column} {way}"
        with suppress(*SQLITE_ERRORS):
            for number, value in connection.execute(query):
                values[number] = value or ""
    return values


def _rows(connection: sqlite3.Connection, likely_numbers: set[int]) -> _Found:
    found: _Found = {}

    def collect(query: str, *values: int) -> None:
        with suppress(*SQLITE_ERRORS):
            for number, *columns in connection.execute(query, values):
                row = Row(*columns)
                found[number, row.id] = row

    for way in _BOTH_WAYS:
        collect(f"{_SELECT} ORDER BY rowid {way}")
    for number in likely_numbers - {number for number, _ in found}:
        collect(f"{_SELECT} WHERE rowid = ?", number)
    return found


def _shelved(found: _Found, shelves: dict[int, str]) -> Iterator[Row]:
    """Where the index has never heard of a row's shelf, either may be right, so both are kept."""
    known = set(shelves.values())
    for (number, _), row in found.items():
        if row.shelf not in known and number in shelves:
            yield row._replace(shelf=shelves[number])
        yield row


def _with_distinct_ids(rows: Iterable[Row]) -> list[Row]:
    """Damage can give one game the id of another, which must not be replaced by it."""
    by_id: dict[str, Row] = {}
    for row in dict.fromkeys(rows):
        game_id = uuid4().hex if row.id in by_id else row.id
        by_id[game_id] = row._replace(id=game_id)
    return list(by_id.values())
