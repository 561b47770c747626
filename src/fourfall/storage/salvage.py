"""Read what can still be read from a damaged database. The file itself is left as it is."""

import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from fourfall.storage.database import LOG_SUFFIX, SQLITE_ERRORS, Columns, Schema, connect, migrate

MAX_GUESSES = 10_000  # row numbers to try, for rows that no scan and no index leads to
_SMALL_ROW_BYTES = 256
_BOTH_WAYS = ("ASC", "DESC")  # a scan stops at the first bad page
# From SQLite's file format. A page count of zero means "as many as the file holds".
_PAGE_COUNT, _FIRST_FREE_PAGE = slice(28, 32), slice(32, 36)
_TABLE_LEAF = 13


@dataclass
class Salvage:
    """`rows` go by row number and id, as damage can make either one repeat."""

    rows: dict[tuple[int, str], Columns] = field(default_factory=dict)
    indexes: dict[str, dict[int, str]] = field(default_factory=dict)  # by column and row number


def salvage(path: Path, schema: Schema) -> Salvage:
    """Two copies are read: one as it is, and one with its header and schema made afresh."""
    image, log, found = path.read_bytes(), Path(f"{path}{LOG_SUFFIX}"), Salvage()
    guesses = set(range(min(len(image) // _SMALL_ROW_BYTES, MAX_GUESSES)))
    with TemporaryDirectory() as folder:
        head = _sound_first_page(Path(folder, "empty"), schema)
        for name, data in {"plain": image, "mended": head + image[len(head) :]}.items():
            (copy := Path(folder, name)).write_bytes(data)
            if log.exists():
                Path(f"{copy}{LOG_SUFFIX}").write_bytes(log.read_bytes())
            with closing(connect(copy)) as connection:
                reader = _Reader(connection, schema, found)
                is_whole = reader.read_tree(guesses)
                if not is_whole and name == "mended":
                    reader.read_leaves(_leaves(image, len(head)))
    return found


class _Reader:
    def __init__(self, connection: sqlite3.Connection, schema: Schema, found: Salvage) -> None:
        self._connection, self._schema, self._found = connection, schema, found
        with suppress(*SQLITE_ERRORS):
            connection.execute("PRAGMA synchronous = OFF")
        with suppress(*SQLITE_ERRORS):
            connection.execute("PRAGMA writable_schema = ON")  # SQLite then tolerates more

    def read_tree(self, guesses: set[int]) -> bool:
        """Whether a scan got through the whole table."""
        scans = [self._collect(f"ORDER BY rowid {way}") for way in _BOTH_WAYS]
        indexed = {number for column in self._schema.indexed for number in self._index(column)}
        for number in (guesses | indexed) - {number for number, _ in self._found.rows}:
            self._collect(f"WHERE rowid = {number}")
        return all(scans)

    def read_leaves(self, pages: Iterator[int]) -> None:
        """No path may lead to a page of rows any more, so each is read as if it were the table."""
        known = {row_id for _, row_id in self._found.rows}
        point = f"UPDATE sqlite_master SET rootpage = ? WHERE name = '{self._schema.table}'"
        for page in pages:
            with suppress(*SQLITE_ERRORS):
                self._connection.execute(point, [page])
                self._connection.execute("PRAGMA writable_schema = RESET")
                self._connection.execute("PRAGMA writable_schema = ON")
                self._collect("", known)

    def _collect(self, clause: str, known: set[str] | None = None) -> bool:
        query = f"SELECT rowid, {self._schema.columns} FROM {self._schema.table} {clause}"
        with suppress(*SQLITE_ERRORS):
            for number, *columns in self._connection.execute(query):
                if columns[0] not in (known or ()):
                    self._found.rows[number, columns[0]] = tuple(columns)
            return True
        return False

    def _index(self, column: str) -> dict[int, str]:
        values = self._found.indexes.setdefault(column, {})
        query = f"SELECT rowid, CAST({column} AS TEXT) FROM {self._schema.table} ORDER BY {column}"
        for way in _BOTH_WAYS:
            with suppress(*SQLITE_ERRORS):
                for number, value in self._connection.execute(f"{query} {way}"):
                    values[number] = value or ""
        return values


def _sound_first_page(path: Path, schema: Schema) -> bytes:
    with closing(connect(path)) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        migrate(connection, schema)
        (page_size,) = connection.execute("PRAGMA page_size").fetchone()
    page = bytearray(path.read_bytes()[:page_size])
    page[_PAGE_COUNT] = bytes(4)
    return bytes(page)


def _leaves(image: bytes, page_size: int) -> Iterator[int]:
    """The numbers of the pages that hold rows. Free pages hold only rows that were deleted."""
    free, trunk = set[int](), int.from_bytes(image[_FIRST_FREE_PAGE])
    with suppress(struct.error):
        while trunk and trunk not in free:
            following, count = struct.unpack_from(">II", image, start := (trunk - 1) * page_size)
            listed = struct.unpack_from(f">{min(count, page_size // 4)}I", image, start + 8)
            free |= {trunk, *listed}
            trunk = following
    for number in range(2, len(image) // page_size + 1):
        if image[(number - 1) * page_size] == _TABLE_LEAF and number not in free:
            yield number
