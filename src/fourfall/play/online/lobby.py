"""The page on which a player waits: for the room to answer, and for a friend to come."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from fourfall.net.protocol import Terms
from fourfall.net.server_messages import State
from fourfall.play.commands import Command, Place
from fourfall.play.online.seats import Ticket
from fourfall.play.pages import Page, Stage

if TYPE_CHECKING:
    from fourfall.net.client import Connection

Opener = Callable[[Stage, "Connection", State], Page]

INVITE, JOIN = "Invite a friend", "Join a friend"
CONNECTION_LOST = "The connection is lost. Trying again…"
LISTENING = (
    "This computer listens on your local network until you leave the game, so your friend must "
    "be on that network."
)


def copy_link_commands(page: Page, link: str, place: Place) -> list[Command]:
    """None, where there is no clipboard."""

    def copy() -> None:
        if clipboard:
            clipboard.copy(link)
            page.stage.toast("Copied the link")

    clipboard = page.stage.host.clipboard
    command = Command("Copy the link", copy, ("ctrl c",), icon="copy", place=place)
    return [command] if clipboard else []


class LobbyPage(Page):
    """Once there is a game to play or watch, it gives way to the page that `open_game` makes."""

    def __init__(self, stage: Stage, ticket: Ticket, open_game: Opener) -> None:
        super().__init__(stage)
        self.title = INVITE if ticket.create else JOIN
        self._ticket, self._open_game, self._is_handed_over = ticket, open_game, False
        thread = ThreadPoolExecutor(1)
        self._connecting = thread.submit(ticket.connect)
        thread.shutdown(wait=False)
        self._said: object = None

    @property
    def link(self) -> str:
        """To give to the friend, once there is a room."""
        connection = self._connection
        return (
            str(connection.link)
            if connection and connection.state and not connection.ending
            else ""
        )

    @property
    def heading(self) -> str:
        if self._connection and self._connection.ending:
            return "That did not work"
        return "Waiting for your friend…" if self.link else "Connecting…"

    def text(self) -> list[str]:
        if not (connection := self._connection) or not (connection.state or connection.ending):
            return []
        if connection.ending or not connection.is_connected:
            return [connection.ending or CONNECTION_LOST]
        is_tetris = connection.state and isinstance(connection.state.game, Terms)
        how = (
            "They paste it into Join a friend, in fourfall."
            if is_tetris
            else "They can open it in a browser, on a phone too."
        )
        return [f"Give your friend this link. {how}", *[LISTENING] * self._ticket.is_host]

    def commands(self) -> list[Command]:
        copy = copy_link_commands(self, self.link, Place.PRIMARY) if self.link else []
        return [
            Command("Cancel", self.close, place=Place.BUTTON if copy else Place.PRIMARY),
            *copy,
            self.back(),
        ]

    def advance(self, milliseconds: int) -> None:
        connection, saying = self._connection, (self.heading, self.text())
        self.stage.is_stale |= saying != self._said
        self._said = saying
        state = connection.state if connection else None
        if connection and state and (all(state.occupants) or state.seat is None):
            self._is_handed_over = True
            self.close()
            self.stage.open(self._open_game(self.stage, connection, state))
            self.stage.play_sound("level")

    def closing(self) -> None:
        if not self._is_handed_over:
            self._connecting.add_done_callback(lambda connecting: connecting.result().close())

    @property
    def _connection(self) -> "Connection | None":
        return self._connecting.result() if self._connecting.done() else None
