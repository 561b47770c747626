"""The page of a game with a friend elsewhere. An undo and a rematch need the other's consent."""

from dataclasses import asdict, replace
from functools import partial
from typing import TYPE_CHECKING

from fourfall.net.server_messages import State
from fourfall.screens import online
from fourfall.screens.commands import UNDO_KEYS, Command, Place
from fourfall.screens.connect4.board import DIGITS
from fourfall.screens.connect4.choices import remembered_lineup, remembered_rules
from fourfall.screens.connect4.game import Connect4Page
from fourfall.screens.connect4.help import help_command
from fourfall.screens.connect4.scene import Note
from fourfall.screens.connect4.session import Phase
from fourfall.screens.connect4.shared.session import COLOURS, SharedSession
from fourfall.screens.dialogs import QuestionPage
from fourfall.screens.inputs import CLICK, Input
from fourfall.screens.online import CONNECTION_LOST, LobbyPage, copy_link_commands
from fourfall.screens.pages import Page, Stage
from fourfall.screens.palette import ACCENT, BAD, MUTED
from fourfall.screens.settings import settings_command

if TYPE_CHECKING:
    from fourfall.net.client import Connection

AFTERWARDS = "Hints and analysis are off until the game ends"
LEAVING = (
    "That closes it for your friend too. It is kept under Saved games, to finish on one screen."
)
FREEING = "Its player loses it, and whoever opens the link next takes over."
NOT_SENT = "That was not sent, because there is no connection"
SEAT_GIVEN_AWAY = "Your seat was given up while you were away, so you are watching"
HAS_LEFT = "Your friend has left"
# A button that takes the place of the one just pressed waits, in case that was a double click.
SETTLING_MS = 500
WISHES = {"undo": "to undo their last move", "rematch": "a rematch"}


def invitation(stage: Stage) -> Page:
    """With the board, the colour and the starter of the menu."""
    settings = stage.profile.settings
    rules, lineup = remembered_rules(settings), remembered_lineup(settings)
    sizes = asdict(rules)
    sides = {
        "seat": COLOURS.index(lineup.own_colour(settings)),
        "starter": COLOURS.index(lineup.starter),
    }
    return LobbyPage(
        stage, online.inviting(stage.profile, {"game": "connect4", **sides, **sizes}), SharedPage
    )


class SharedPage(Connect4Page):
    session: SharedSession

    def __init__(self, stage: Stage, connection: "Connection", state: State) -> None:
        super().__init__(stage, SharedSession(stage.profile, connection, state))
        self._connection = connection
        self._last_note = self.note()
        self._just_sent, self._settling_ms = "", 0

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
                connection.ending + " It is kept under Saved games." * bool(is_saved),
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
                f"They would like {WISHES.get(offer.kind, 'something new')}.",
                ACCENT,
            )
        for seat, occupant in enumerate(state.occupants):
            if occupant and seat != state.seat and not occupant.is_here:
                has_done = "has left" if occupant.has_left else "lost the connection"
                return Note(f"{occupant.name} {has_done}", "They can come back by the link.", MUTED)
        return None

    def handle_board(self, event: Input) -> bool:
        is_move = event.meaning in (CLICK, *DIGITS, *self.drop_keys)
        if is_move and self.session.phase is Phase.CHOOSING and not self._connection.is_connected:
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
                is_over, AFTERWARDS
            ),
            board.only_if(is_over, AFTERWARDS),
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
        self._settling_ms -= milliseconds
        if self._just_sent and self._settling_ms <= 0:
            self._just_sent, self.stage.is_stale = "", True
        while self._connection.refusals:
            self.stage.toast(self._connection.refusals.popleft().reason)
        if (note := self.note()) != self._last_note:
            self._last_note, self.stage.is_stale = note, True

    def closing(self) -> None:
        super().closing()
        self._connection.close()

    def _send(self, kind: str, /, **fields: object) -> None:
        self._just_sent, self._settling_ms = kind, SETTLING_MS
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
        if session.phase is Phase.BROWSING:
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
