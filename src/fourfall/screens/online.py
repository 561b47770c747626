"""Playing a friend elsewhere, in either game: taking a seat, and waiting for the game to start."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from fourfall._support.checks import printable
from fourfall._support.tasks import Task
from fourfall.net import links
from fourfall.net.links import Link, checked_server
from fourfall.net.protocol import GAMES, MatchTerms, new_token
from fourfall.net.server_messages import RoomState
from fourfall.screens.commands import Command, Place
from fourfall.screens.pages import Page, Stage
from fourfall.screens.profile import Profile
from fourfall.storage.game_store import Shelf

if TYPE_CHECKING:
    from fourfall.net.client import Connection

MOST_SEATS_KEPT = 50
NO_NETWORK = (
    "this computer is on no local network. Connect it to one, or name a server or a "
    "network_address in the settings file"
)


class KeptSeat(msgspec.Struct):
    link: str
    secret: str


SEATS = Shelf("net/seats", KeptSeat)


class SeatRequest(NamedTuple):
    """All that it takes to sit down. `create` describes a room that is still to be made."""

    link: Link
    secret: str
    name: str
    create: Mapping[str, object] | None = None
    is_host: bool = False

    def connect(self) -> "Connection":
        """This is slow the first time, because of what it imports."""
        from fourfall.net.client import Connection

        hello = {"secret": self.secret, "name": self.name, "games": GAMES, "create": self.create}
        return Connection(self.link, hello, is_host=self.is_host)


def local_server(profile: Profile) -> str:
    """Where others on the local network can reach this computer, without a port."""
    if not (address := profile.settings.network_address or next(iter(links.local_addresses()), "")):
        raise ValueError(NO_NETWORK)
    return checked_server(f"http://{address}")


def inviting(profile: Profile, game: Mapping[str, object]) -> SeatRequest:
    settings = profile.settings
    if settings.server:
        return joining(profile, Link(checked_server(settings.server), new_token()))._replace(
            create=game
        )
    link = Link(local_server(profile), new_token())
    return SeatRequest(link, new_token(), settings.player_name, game, is_host=True)


def joining(profile: Profile, link: Link) -> SeatRequest:
    """The seat's secret is kept, so that the same link leads back to the same seat."""
    seats = profile.games.read(SEATS)
    secret = next((s.summary.secret for s in seats if s.summary.link == str(link)), new_token())
    for old in seats[MOST_SEATS_KEPT:]:
        profile.games.delete(SEATS, old.id)
    profile.games.save(SEATS, f"seat {link}", KeptSeat(str(link), secret))
    return SeatRequest(link, secret, profile.settings.player_name)


def last_link(profile: Profile) -> str:
    return "".join(printable(seat.summary.link) for seat in profile.games.read(SEATS, limit=1))


Opener = Callable[[Stage, "Connection", RoomState], Page]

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


class LinkPage(Page):
    """A link and its QR code, which come from another thread. Override `link` and `heading`."""

    way_out = "Cancel"
    _said: object = None

    @property
    def link(self) -> str:
        raise NotImplementedError

    @property
    def heading(self) -> str:
        raise NotImplementedError

    def commands(self) -> list[Command]:
        copy = copy_link_commands(self, self.link, Place.PRIMARY) if self.link else []
        leave = Command(self.way_out, self.close, place=Place.BUTTON if copy else Place.PRIMARY)
        return [leave, *copy, self.back()]

    def advance(self, milliseconds: int) -> None:
        saying = self.heading, self.text()
        self.stage.is_stale |= saying != self._said
        self._said = saying


class LobbyPage(LinkPage):
    """Once there is a game to play or watch, it gives way to the page that `open_game` makes."""

    def __init__(self, stage: Stage, ticket: SeatRequest, open_game: Opener) -> None:
        super().__init__(stage)
        self.title = INVITE if ticket.create else JOIN
        self._ticket, self._open_game, self._is_handed_over = ticket, open_game, False
        self._thread = ThreadPoolExecutor(1)
        self._connecting = Task.of(self._thread.submit(ticket.connect))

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
        is_tetris = connection.state and isinstance(connection.state.game, MatchTerms)
        how = (
            "They paste it into Join a friend, in fourfall."
            if is_tetris
            else "They can open it in a browser, on a phone too."
        )
        return [f"Give your friend this link. {how}", *[LISTENING] * self._ticket.is_host]

    def advance(self, milliseconds: int) -> None:
        super().advance(milliseconds)
        connection = self._connection
        state = connection.state if connection else None
        if connection and state and (all(state.occupants) or state.seat is None):
            self._is_handed_over = True
            self.close()
            self.stage.open(self._open_game(self.stage, connection, state))
            self.stage.play_sound("level")

    def closing(self) -> None:
        if not self._is_handed_over:
            self._thread.submit(lambda: self._connecting.result().close())
        self._thread.shutdown(wait=False)

    @property
    def _connection(self) -> "Connection | None":
        return self._connecting.result() if self._connecting.is_done else None
