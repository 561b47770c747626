"""The link to a room, and the addresses of this machine that a link can have."""

import re
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple, Self
from urllib.parse import urlsplit

from fourfall._support.checks import quoted
from fourfall.net.protocol import is_token

LONGEST = 2_000
_IN_TEXT = re.compile(r"https?://[!-~]+", re.IGNORECASE)


class Link(NamedTuple):
    """`server` is the part before the room, such as "http://192.168.1.5:8044"."""

    server: str
    room: str

    @classmethod
    def parse(cls, text: str) -> Self:
        """It may be pasted with the rest of a message around it."""
        if not (found := _IN_TEXT.search(text[:LONGEST])):
            raise ValueError(f"{quoted(text)} is not a link: one starts with http:// or https://")
        server, _, rest = found[0].rpartition("/r/")
        room = re.split(r"[^\w-]", rest)[0]
        if not server or not is_token(room):
            raise ValueError("that link is cut short, or is not to a fourfall game")
        return cls(checked_server(server), room)

    @property
    def host(self) -> str:
        return urlsplit(self.server).netloc

    def __str__(self) -> str:
        return f"{self.server}/r/{self.room}"


def checked_server(address: str) -> str:
    try:
        parts = urlsplit(address)
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound:
        raise ValueError(f"{quoted(address)} is not an address such as https://example.org")
    return address.rstrip("/")


# Homes use the first. The last is also where containers and virtual machines have theirs.
_LIKELIEST_FIRST = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "virtual", "vmware", "tun", "wsl")


def local_addresses() -> list[str]:
    """The one that a friend is likeliest to reach comes first. A public address is left out."""
    import ifaddr

    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL)
        for address in (IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            for rank, network in enumerate(_LIKELIEST_FIRST):
                ranked += [(is_virtual, rank, str(address))] if address in network else []
    return [address for *_, address in sorted(ranked)]
