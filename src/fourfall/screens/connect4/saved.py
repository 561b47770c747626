"""Stored Connect Four games: those that were left halfway, and those that were finished."""

import json
from collections.abc import Iterable
from dataclasses import asdict, replace
from datetime import datetime
from typing import NamedTuple
from uuid import uuid4

from fourfall._support.checks import one_of, whole_number
from fourfall.connect4 import Player, Position, Rules
from fourfall.connect4.game.rules import playable
from fourfall.screens.connect4.match import Lineup
from fourfall.screens.connect4.tree import Node
from fourfall.screens.palette import Colour
from fourfall.screens.profile import ALL, Profile
from fourfall.storage.game_database import Row
from fourfall.storage.settings import Seat, plain_name

UNFINISHED, FINISHED, ANALYSES = "connect4/unfinished", "connect4/finished", "connect4/analyses"


class SavedGame(NamedTuple):
    id: str
    played: datetime
    lineup: Lineup
    start: Position
    moves: tuple[int, ...]
    cursor: int  # the moves after it were undone
    winner: Player | None
    variations: tuple[tuple[int, ...], ...]  # every other line, each from the start
    resigned: Player | None = None

    def head(self) -> Node:
        """The last move of the game, in a tree that has all its lines."""
        root = Node(self.start)
        head = root.play_all(self.moves)
        for line in self.variations:
            root.play_all(line)
        return head

    def undone_lines(self) -> list["SavedGame"]:
        """The same game, once for each variation, with that as its main line."""
        lines = (self.moves, *self.variations)
        return [
            self._replace(moves=line, cursor=len(line), variations=lines)
            for line in self.variations
        ]


class Keeper:
    """Stores one game as it changes. Each way in which it ends is filed once."""

    def __init__(
        self, profile: Profile, opened: SavedGame | None = None, game_id: str = ""
    ) -> None:
        self._profile = profile
        self._id, self._filed = game_id or uuid4().hex, set[tuple[int, ...]]()
        if opened:
            self._filed = {end.moves for end in opened.head().root.leaves() if end.position.outcome}
            self._id = self._id if opened.moves in self._filed else opened.id

    def save(self, lineup: Lineup, head: Node, cursor: Node, resigned: Player | None) -> None:
        if not (head.position.outcome or resigned):
            if head.position.ply or head.variations:
                self._profile.store(self._id, UNFINISHED, _summary(lineup, head, cursor))
        elif head.moves not in self._filed:
            self._filed.add(head.moves)
            summary = _summary(lineup, head, head, resigned)
            self._profile.file_away((self._id, UNFINISHED), FINISHED, summary)
        elif all(end.moves in self._filed for end in head.root.leaves()):
            self._profile.discard(self._id, UNFINISHED)


def winner_of(end: Position, resigned: Player | None) -> Player | None:
    if resigned:
        return resigned.opponent
    return end.outcome.winner if end.outcome else None


def unfinished(profile: Profile, limit: int = ALL) -> list[SavedGame]:
    """The newest first."""
    return profile.shelf(UNFINISHED, _saved_game, limit)


def finished(profile: Profile) -> list[SavedGame]:
    return profile.shelf(FINISHED, _saved_game)


def analyses(profile: Profile) -> list[SavedGame]:
    return profile.shelf(ANALYSES, _saved_game)


def save_analysis(profile: Profile, analysis_id: str, lineup: Lineup, cursor: Node) -> None:
    """It opens again on the main line, as near to the cursor as that goes."""
    head = cursor.root.end
    nearest = [node for node in cursor.path if node in head.path][-1]
    profile.store(analysis_id, ANALYSES, _summary(lineup, head, nearest))


def _summary(lineup: Lineup, head: Node, cursor: Node, resigned: Player | None = None) -> str:
    colours = [lineup.colour_of(player) for player in Player]
    return json.dumps(
        {
            "rules": asdict(head.position.rules),
            "seats": [lineup.seats[colour] for colour in colours],
            "names": [lineup.names[colour] for colour in colours],
            "starter": lineup.starter,
            "start": str(head.root.position),
            "moves": head.moves,
            "cursor": len(cursor.moves),
            "winner": winner_of(head.position, resigned),
            "variations": [leaf.moves for leaf in head.root.leaves() if leaf is not head],
        }
        | ({"resigned": resigned} if resigned else {})
    )


def _saved_game(row: Row) -> SavedGame:
    game, played = json.loads(row.summary), datetime.fromtimestamp(row.saved_at)
    start = Position.parse(game["start"], playable(Rules(**game["rules"])))
    moves, *variations = (
        tuple(whole_number("move", move, 0, start.rules.columns - 1) for move in line)
        for line in (game["moves"], *game.get("variations", ()))
    )
    cursor = whole_number("cursor", game["cursor"], 0, len(moves))
    winner = None if game["winner"] is None else Player(game["winner"])
    lineup = _lineup(game["seats"], game.get("names"), Colour(game.get("starter", Colour.RED)))
    resigned = Player(game["resigned"]) if "resigned" in game else None
    lines = tuple(variations)
    return SavedGame(row.id, played, lineup, start, moves, cursor, winner, lines, resigned)


def _lineup(seats: Iterable[str], names: Iterable[str] | None, starter: Colour) -> Lineup:
    """`seats` and `names` are in the order of play."""
    order = starter, starter.other
    by_colour = {c: one_of("seat", seat, Seat) for c, seat in zip(order, seats, strict=True)}
    lineup = replace(Lineup.of(by_colour[Colour.RED], by_colour[Colour.YELLOW]), starter=starter)
    if names is None and lineup.people == len(order):  # The first release did not store them.
        names = [colour.title() for colour in order]
    if names is None:
        return lineup
    plain = (plain_name(str(name)) for name in names)
    return replace(lineup, names=dict(zip(order, plain, strict=True)))
