"""A game that a server holds. A move here is a request, and the tree follows the server's word."""

from collections import Counter
from typing import TYPE_CHECKING

from fourfall.connect4 import Player, Position
from fourfall.net.server_messages import Board, State
from fourfall.screens.connect4 import saved
from fourfall.screens.connect4.match import Lineup, Match
from fourfall.screens.connect4.participants import Friend, Participant, Person
from fourfall.screens.connect4.saved import Keeper
from fourfall.screens.connect4.session import Phase, Session
from fourfall.screens.connect4.tree import Node
from fourfall.screens.names import YOU, name_from_elsewhere
from fourfall.screens.palette import Colour
from fourfall.screens.profile import Profile
from fourfall.storage.settings import Seat

if TYPE_CHECKING:
    from fourfall.net.client import Connection

COLOURS = tuple(Colour)  # by seat


class SharedSession(Session):
    board: Board

    def __init__(self, profile: Profile, connection: "Connection", state: State) -> None:
        self.connection, self.state, self._profile = connection, state, profile
        self.has_unsent = False
        match = Match(Lineup.of(Seat.HUMAN, Seat.HUMAN), _participants(state))
        super().__init__(match, Node(Position()), Keeper(profile))
        self._number: int | None = None
        self._follow(state)

    @property
    def phase(self) -> Phase:
        return super().phase if self.cursor is self.head else Phase.BROWSING

    @property
    def would_resign(self) -> Player | None:
        seat = self.state.seat
        return None if seat is None or self.is_finished else self._player_in(seat)

    def send(self, kind: str, /, **fields: object) -> None:
        """The page tells the player of a request that found no connection."""
        self.has_unsent |= not self.connection.send(kind, **fields)

    def drop(self, column: int) -> None:
        self.send("move", column=column, ply=self.position.ply)

    def resign(self) -> None:
        self.send("resign")

    def play_from_here(self) -> None:
        """There is only one game, so this goes back to it."""
        self.cursor = self.head

    def advance(self, milliseconds: int) -> bool:
        state = self.connection.state
        if state is None or state is self.state:
            return False
        self._follow(state)
        return True

    def _player_in(self, seat: int) -> Player:
        return Player.FIRST if seat == self.board.starter else Player.SECOND

    def _follow(self, state: State) -> None:
        if not isinstance(board := state.game, Board):
            return
        has_changed_seat = state.seat != self.state.seat
        self.state, self.board, before = state, board, (self.head, self.resigned)
        if has_changed_seat:
            self.match.participants = _participants(state)
        if board.number != self._number or has_changed_seat:
            self._begin(board)
        self.head = self.head.root.play_all(board.position.moves or ())
        self.head.variations.clear()  # what was undone
        self.resigned = None if board.resigned is None else self._player_in(board.resigned)
        names = {
            colour: YOU if seat == state.seat else _name_of(state, seat)
            for seat, colour in enumerate(COLOURS)
        }
        self.match.lineup = Lineup(self.match.lineup.seats, names, COLOURS[board.starter])
        self.match.wins = +Counter[Colour | None](dict(zip(COLOURS, board.wins, strict=True)))
        if (self.head, self.resigned) != before:
            self.cursor = self.head
            if self._is_kept:
                self.save()

    def _begin(self, board: Board) -> None:
        """Its id comes from the room, so that a player who comes back does not store it twice."""
        self._number, self.head = board.number, Node(Position(board.position.rules))
        game_id = f"{self.connection.link.room} {board.number}"
        self._keeper = Keeper(self._profile, game_id=game_id)
        was_filed = (board.position.outcome or board.resigned is not None) and all(
            game.id != game_id for game in saved.unfinished(self._profile)
        )
        self._is_kept = self.state.seat is not None and not was_filed


def _participants(state: State) -> dict[Colour, Participant]:
    return {
        colour: Person() if seat == state.seat else Friend() for seat, colour in enumerate(COLOURS)
    }


def _name_of(state: State, seat: int) -> str:
    occupant = state.occupants[seat]
    return name_from_elsewhere(occupant.name) if occupant else "Free seat"
