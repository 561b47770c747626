"""A game with a friend elsewhere. An undo and a rematch need the other player's consent."""

from collections import Counter
from dataclasses import asdict, replace
from functools import partial
from typing import TYPE_CHECKING

from fourfall._support.levels import HUMAN
from fourfall.connect4 import Player, Position
from fourfall.net.server_messages import Connect4State, RoomState
from fourfall.screens import online
from fourfall.screens.commands import UNDO_KEYS, Command, Place
from fourfall.screens.connect4 import saved
from fourfall.screens.connect4.board import DIGITS
from fourfall.screens.connect4.game import Connect4Page
from fourfall.screens.connect4.lessons import help_command
from fourfall.screens.connect4.match import Lineup, LocalPerson, Match, Participant, RemotePerson
from fourfall.screens.connect4.saved import Connect4Autosaver
from fourfall.screens.connect4.scene import Note
from fourfall.screens.connect4.session import Session, TurnPhase
from fourfall.screens.connect4.setup import remembered_lineup, remembered_rules
from fourfall.screens.connect4.tree import GameNode
from fourfall.screens.dialogs import QuestionPage
from fourfall.screens.inputs import CLICK, Input
from fourfall.screens.names import YOU, name_from_elsewhere
from fourfall.screens.online import CONNECTION_LOST, LobbyPage, copy_link_commands
from fourfall.screens.pages import Page, Stage
from fourfall.screens.palette import ACCENT, BAD, MUTED, Colour
from fourfall.screens.profile import Profile
from fourfall.screens.settings import settings_command

if TYPE_CHECKING:
    from fourfall.net.client import Connection

COLOURS = tuple(Colour)  # by seat
if TYPE_CHECKING:
    from fourfall.net.client import Connection
NO_HELP_YET = "Hints and analysis are off until the game ends"
LEAVING = (
    "That closes it for your friend too. It is kept under Your games, to finish on one screen."
)
FREEING = "Its player loses it, and whoever opens the link next takes over."
NOT_SENT = "That was not sent, because there is no connection"
SEAT_GIVEN_AWAY = "Your seat was given up while you were away, so you are watching"
HAS_LEFT = "Your friend has left"
# A button that takes the place of the one just pressed waits, in case that was a double click.
BUTTON_DELAY_MS = 500
OFFER_WORDS = {"undo": "to undo their last move", "rematch": "a rematch"}


class OnlineSession(Session):
    """A game that a server holds. A move is only a request until the server confirms it."""

    board: Connect4State

    def __init__(self, profile: Profile, connection: "Connection", state: RoomState) -> None:
        self.connection, self.state, self._profile = connection, state, profile
        self.has_unsent = False
        match = Match(Lineup.of(HUMAN, HUMAN), _participants(state))
        super().__init__(match, GameNode(Position()), Connect4Autosaver(profile))
        self._number: int | None = None
        self._follow(state)

    @property
    def phase(self) -> TurnPhase:
        return super().phase if self.cursor is self.head else TurnPhase.BROWSING

    @property
    def activity(self) -> str:
        """Nobody can move while a seat is free."""
        return super().activity if all(self.state.occupants) else "Waiting"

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

    def _follow(self, state: RoomState) -> None:
        if not isinstance(board := state.game, Connect4State):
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

    def _begin(self, board: Connect4State) -> None:
        """Its id comes from the room, so that a player who comes back does not store it twice."""
        self._number, self.head = board.number, GameNode(Position(board.position.rules))
        game_id = f"{self.connection.link.room} {board.number}"
        self._autosaver = Connect4Autosaver(self._profile, game_id=game_id)
        was_saved = (board.position.outcome or board.resigned is not None) and all(
            game.id != game_id for game in saved.unfinished(self._profile)
        )
        self._is_kept = self.state.seat is not None and not was_saved


def _participants(state: RoomState) -> dict[Colour, Participant]:
    return {
        colour: LocalPerson() if seat == state.seat else RemotePerson()
        for seat, colour in enumerate(COLOURS)
    }


def _name_of(state: RoomState, seat: int) -> str:
    occupant = state.occupants[seat]
    return name_from_elsewhere(occupant.name) if occupant else "Free seat"


def invitation(stage: Stage) -> Page:
    """Open a room with the board, colour and starter that the menu shows."""
    settings = stage.profile.settings
    rules, lineup = remembered_rules(settings), remembered_lineup(settings)
    sizes = asdict(rules)
    sides = {
        "seat": COLOURS.index(lineup.own_colour(settings)),
        "starter": COLOURS.index(lineup.starter),
    }
    return LobbyPage(
        stage,
        online.inviting(stage.profile, {"game": "connect4", **sides, **sizes}),
        Connect4OnlinePage,
    )


class Connect4OnlinePage(Connect4Page):
    session: OnlineSession

    def __init__(self, stage: Stage, connection: "Connection", state: RoomState) -> None:
        super().__init__(stage, OnlineSession(stage.profile, connection, state))
        self._connection = connection
        self._last_note = self.note()
        self._just_sent, self._button_delay_ms = "", 0

    @property
    def subtitle(self) -> str:
        state = self.session.state
        audience = "you are watching" if state.seat is None else f"{state.watchers} watching"
        return super().subtitle + (f" · {audience}" if state.watchers else "")

    @property
    def takes_move(self) -> bool:
        is_full = all(self.session.state.occupants)
        return super().takes_move and self._connection.is_connected and is_full

    @property
    def allows_help(self) -> bool:
        return self.session.is_finished

    def note(self) -> Note | None:
        connection, state, offer = self._connection, self.session.state, self.session.board.offer
        if connection.ending:
            is_saved = (
                state.seat is not None and self.session.head.moves and not self.session.is_finished
            )
            return Note(
                "The game is closed",
                connection.ending + " It is kept under Your games." * bool(is_saved),
                BAD,
            )
        if not connection.is_connected:
            return Note("Reconnecting", CONNECTION_LOST, BAD)
        if not all(state.occupants):
            return Note("A seat is free", f"Whoever opens {connection.link} takes it.", ACCENT)
        if offer and offer.seat == state.seat:
            return Note(
                "Waiting for an answer",
                f"You have asked for {'a rematch' if offer.kind == 'rematch' else 'an undo'}.",
                MUTED,
            )
        if offer:
            name = self.session.match.lineup.names[COLOURS[offer.seat]]
            return Note(
                f"{name} asks",
                f"They would like {OFFER_WORDS.get(offer.kind, 'something new')}.",
                ACCENT,
            )
        for seat, occupant in enumerate(state.occupants):
            if occupant and seat != state.seat and not occupant.is_here:
                has_done = "has left" if occupant.has_left else "lost the connection"
                return Note(f"{occupant.name} {has_done}", "They can come back by the link.", MUTED)
        return None

    def handle_board(self, event: Input) -> bool:
        is_move = event.meaning in (CLICK, *DIGITS, *self.drop_keys)
        if (
            is_move
            and self.session.phase is TurnPhase.CHOOSING
            and not self._connection.is_connected
        ):
            self.stage.toast(NOT_SENT)
        return super().handle_board(event)

    def resign_command(self) -> Command:
        return super().resign_command().only_if(self._connection.is_connected, NOT_SENT)

    def commands(self) -> list[Command]:
        tool, is_over = partial(Command, place=Place.TOOL), self.allows_help
        board = tool("Analysis board", partial(self.analyse, self.cursor), ("b",), icon="branch")
        return [
            *self._seat_commands(),
            *self._buttons_for_now(),
            Command("Analysis", self.toggle_analysis, ("a", "h"), place=Place.KEY).only_if(
                is_over, NO_HELP_YET
            ),
            board.only_if(is_over, NO_HELP_YET),
            self.resign_command(),
            *copy_link_commands(self, str(self._connection.link), Place.TOOL),
            help_command(self),
            settings_command(self),
            self.back(),
        ]

    def back(self, place: Place = Place.KEY) -> Command:
        """A host who leaves ends the game for both, so one stray key must not do that."""
        leave, session, connection = super().back(place), self.session, self._connection
        if not connection.is_host or session.is_finished or not session.head.moves:
            return leave
        question = partial(
            QuestionPage,
            question="Leave the game?",
            about=LEAVING,
            action=Command("Leave", self.close),
        )
        return replace(leave, run=self.opener(question))

    def advance(self, milliseconds: int) -> None:
        session, had_seat = self.session, self.session.state.seat is not None
        super().advance(milliseconds)
        if had_seat and session.state.seat is None:
            self.stage.toast(SEAT_GIVEN_AWAY)
        if session.has_unsent:
            session.has_unsent = False
            self.stage.toast(NOT_SENT)
        self._button_delay_ms -= milliseconds
        if self._just_sent and self._button_delay_ms <= 0:
            self._just_sent, self.stage.is_stale = "", True
        while self._connection.refusals:
            self.stage.toast(self._connection.refusals.popleft().reason)
        if (note := self.note()) != self._last_note:
            self._last_note, self.stage.is_stale = note, True

    def closing(self) -> None:
        super().closing()
        self._connection.close()

    def _send(self, kind: str, /, **fields: object) -> None:
        self._just_sent, self._button_delay_ms = kind, BUTTON_DELAY_MS
        self.session.send(kind, **fields)

    def _request(self, command: Command, kind: str, is_possible: bool = True) -> Command:
        if not self._connection.is_connected:
            return command.only_if(False, NOT_SENT)
        if kind == "offer" and any(each and each.has_left for each in self.session.state.occupants):
            return command.only_if(False, HAS_LEFT)
        return command.only_if(is_possible and self._just_sent in ("", kind))

    def _seat_commands(self) -> list[Command]:
        state = self.session.state
        if not self._connection.is_connected:
            return []
        if state.can_sit:
            return [Command("Take the seat", partial(self._send, "sit"), ("t",))]
        free = Command("Free the seat", partial(self._send, "free"))
        question = partial(
            QuestionPage, question="Free the other seat?", about=FREEING, action=free
        )
        return [Command(free.name, self.opener(question), ("f",))] if state.can_free else []

    def _buttons_for_now(self) -> list[Command]:
        session, offer, send = self.session, self.session.board.offer, self._send
        state = session.state
        can_ask = state.seat is not None and all(state.occupants) and not offer
        if offer and offer.seat == state.seat:
            withdraw = Command("Withdraw", partial(send, "withdraw"), ("w",))
            return [self._request(withdraw, "withdraw")]
        if offer and session.state.seat == 1 - offer.seat and self._connection.is_connected:
            # Both may press the key for a rematch, and the slower one must not decline it.
            accept = ("y", "pad y", "n") if offer.kind == "rematch" else ("y", "pad y")
            return [
                Command("Decline", partial(send, "answer", yes=False), ("d", "pad x")),
                Command("Accept", partial(send, "answer", yes=True), accept, place=Place.PRIMARY),
            ]
        if session.phase is TurnPhase.BROWSING:
            return [
                Command(
                    "Back to the game", session.play_from_here, ("return",), place=Place.PRIMARY
                )
            ]
        if session.is_finished:
            rematch = Command(
                "Rematch", partial(send, "offer", kind="rematch"), ("n",), place=Place.PRIMARY
            )
            review = Command("Review", self.opener(self.review), ("r",))
            if state.can_sit or state.can_free:
                rematch = rematch.shown_if(False)  # The seat's button takes its place.
            return [review, self._request(rematch, "offer", can_ask)]
        undo = Command("Ask to undo", partial(send, "offer", kind="undo"), UNDO_KEYS, icon="undo")
        return [self._request(undo, "offer", can_ask and session.board.can_undo)]
