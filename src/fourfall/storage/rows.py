"""What is stored about a game, and the changes that can be made to it."""

from typing import NamedTuple

# Seconds since 1970 that every system can show as a date. The earliest stands for "unknown".
EARLIEST, LATEST = 86_400.0, 32_000_000_000.0


class Row(NamedTuple):
    """A game stands on a named shelf, in order of rank. `summary` is enough to list it."""

    id: str
    shelf: str
    saved_at: float
    rank: int
    summary: str
    data: str = ""


class Removal(NamedTuple):
    id: str
    shelf: str


Change = Row | Removal  # a row takes the place of any other with its id

# SQLite lets any column hold any type, so a query asks for the type that it needs.
LISTED_COLUMNS = f"""
    CAST(ifnull(id, '') AS TEXT),
    CAST(ifnull(shelf, '') AS TEXT),
    CAST(CASE WHEN saved_at BETWEEN {EARLIEST} AND {LATEST}
        THEN saved_at ELSE {EARLIEST} END AS REAL),
    CAST(ifnull(rank, 0) AS INTEGER),
    CAST(ifnull(summary, '') AS TEXT)
"""
ALL_COLUMNS = f"{LISTED_COLUMNS}, CAST(ifnull(data, '') AS TEXT)"
