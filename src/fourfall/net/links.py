"""The link to a room."""

import re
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
