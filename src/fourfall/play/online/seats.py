"""Take a seat in a room: by inviting, or by following a link."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from fourfall.net import addresses
from fourfall.net.links import Link, checked_server
from fourfall.net.protocol import GAMES, new_token
from fourfall.play.profile import Profile
from fourfall.storage.rows import Row

if TYPE_CHECKING:
    from fourfall.net.client import Connection

SHELF, MOST_KEPT = "net/seats", 50
NO_NETWORK = (
    "this computer is on no local network. Connect it to one, or name a server or a "
    "network_address in the settings file"
)


class Ticket(NamedTuple):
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


def inviting(profile: Profile, game: Mapping[str, object]) -> Ticket:
    settings = profile.settings
    if settings.server:
        return joining(profile, Link(checked_server(settings.server), new_token()))._replace(
            create=game
        )
    if not (address := settings.network_address or next(iter(addresses.local_addresses()), "")):
        raise ValueError(NO_NETWORK)
    link = Link(checked_server(f"http://{address}"), new_token())
    return Ticket(link, new_token(), settings.player_name, game, is_host=True)


def joining(profile: Profile, link: Link) -> Ticket:
    """The seat's secret is kept, so that the same link leads back to the same seat."""
    seats = profile.shelf(SHELF, _seat)
    secret = dict(seats).get(link) or new_token()
    profile.store(_id_of(link), SHELF, json.dumps({"link": str(link), "secret": secret}))
    for old, _ in seats[MOST_KEPT:]:
        if old != link:
            profile.discard(_id_of(old), SHELF)
    return Ticket(link, secret, profile.settings.player_name)


def last_link(profile: Profile) -> str:
    return "".join(str(link) for link, _ in profile.shelf(SHELF, _seat, limit=1))


def _id_of(link: Link) -> str:
    return f"seat {link}"


def _seat(row: Row) -> tuple[Link, str]:
    seat = json.loads(row.summary)
    return Link.parse(seat["link"]), str(seat["secret"])
