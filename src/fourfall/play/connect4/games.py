"""Who plays, and the stored games: the one left halfway, and those that were finished."""

import json
from dataclasses import asdict
from datetime import datetime
from typing import NamedTuple

from fourfall._checks import one_of, whole_number
from fourfall.connect4 import Player, Position, Rules
from fourfall.connect4.playable import playable
from fourfall.play.profile import Profile
from fourfall.storage.rows import Row
from fourfall.storage.settings import Seat

UNFINISHED, FINISHED = "connect4/unfinished", "connect4/finished"
LISTED = 200


class Seats(NamedTuple):
    first: Seat
    second: Seat

    def of(self, player: Player) -> Seat:
        return self.first if player is Player.FIRST else self.second

    def swapped(self) -> "Seats":
        return Seats(self.second, self.first)


class Saved(NamedTuple):
    id: str
    played: datetime
    seats: Seats
    start: Position
    moves: tuple[int, ...]
    cursor: int  # the moves after it were undone
    winner: Player | None


def remembered(profile: Profile) -> tuple[Rules, Seats]:
    settings = profile.settings
    columns, rows = settings.connect4_columns, settings.connect4_rows
    connect = min(settings.connect4_connect, max(columns, rows))
    seats = Seats(Seat(settings.connect4_first), Seat(settings.connect4_second))
    return Rules(columns=columns, rows=rows, connect=connect), seats


def remember_seats(profile: Profile, seats: Seats) -> None:
    profile.change(connect4_first=seats.first, connect4_second=seats.second)


def store(
    profile: Profile,
    game_id: str,
    seats: Seats,
    line: list[Position],
    moves: list[int],
    cursor: int,
) -> None:
    outcome = line[-1].outcome
    game = {
        "rules": asdict(line[0].rules),
        "seats": seats,
        "start": str(line[0]),
        "moves": moves,
        "cursor": cursor,
        "winner": outcome and outcome.winner,
    }
    if outcome:
        profile.file_away((game_id, UNFINISHED), FINISHED, json.dumps(game))
    else:
        profile.store(game_id, UNFINISHED, json.dumps(game))


def unfinished(profile: Profile) -> Saved | None:
    return next(iter(_shelf(profile, UNFINISHED, 1)), None)


def finished(profile: Profile) -> list[Saved]:
    return _shelf(profile, FINISHED, LISTED)


def _shelf(profile: Profile, shelf: str, limit: int) -> list[Saved]:
    return profile.shelf(shelf, _saved, limit)


def _saved(row: Row) -> Saved:
    game, played = json.loads(row.summary), datetime.fromtimestamp(row.saved_at)
    seats = Seats(*(one_of("seat", seat, Seat) for seat in game["seats"]))
    start = Position.parse(game["start"], playable(Rules(**game["rules"])))
    moves = tuple(whole_number("move", move, 0, start.rules.columns - 1) for move in game["moves"])
    cursor = whole_number("cursor", game["cursor"], 0, len(moves))
    winner = None if game["winner"] is None else Player(game["winner"])
    return Saved(row.id, played, seats, start, moves, cursor, winner)
