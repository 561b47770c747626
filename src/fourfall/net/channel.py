"""A stream between two players that survives dropped connections, since the server only relays.

Items are numbered. Each message says how many its sender has heard, and what is not confirmed in
time is sent again. Its timers go by the real clock, whatever the game's does.
"""

import secrets
import time
from collections import deque
from itertools import accumulate, islice, takewhile
from typing import Protocol

import msgspec

from fourfall.net.protocol import Count, decode

BATCH_SECONDS, PULSE_SECONDS, RESEND_SECONDS = 0.025, 0.25, 1
BATCH_BYTES, MOST_UNREAD = 48_000, 10_000


class Batch(msgspec.Struct):
    sender: str = msgspec.field(name="from")
    receiver: str | None = msgspec.field(name="to")
    first: Count
    items: list[object]
    heard: Count


_BATCH = msgspec.json.Decoder(Batch)


class Transport(Protocol):
    relayed: deque[msgspec.Raw]
    is_connected: bool

    def send(self, kind: str, /, **fields: object) -> bool: ...


class ReliableChannel:
    """`is_broken` means that the other end has started afresh, or talks nonsense."""

    def __init__(self, carrier: Transport) -> None:
        self.incoming: deque[object] = deque()
        self.is_broken = False
        self._carrier, self._id = carrier, secrets.token_hex(4)
        self._their_id: str | None = None
        self._unconfirmed: deque[object] = deque()
        self._confirmed = self._sent = self._heard = 0
        self._heard_at = self._sent_at = self._confirmed_at = time.perf_counter()

    @property
    def silence(self) -> float:
        """The seconds for which this end has been connected, and has heard nothing."""
        return time.perf_counter() - self._heard_at

    def put(self, item: object) -> None:
        self._unconfirmed.append(item)

    def exchange(self) -> None:
        """Call this in each frame."""
        now = time.perf_counter()
        while self._carrier.relayed:
            try:
                self._take(decode(_BATCH, self._carrier.relayed.popleft()), now)
            except ValueError:
                self.is_broken = True
        if not self._carrier.is_connected:
            self._heard_at, self._sent = now, self._confirmed
            return
        if self._sent == self._confirmed or now - self._confirmed_at > RESEND_SECONDS:
            self._sent, self._confirmed_at = self._confirmed, now
        has_news = self._sent < self._confirmed + len(self._unconfirmed)
        if now - self._sent_at >= (BATCH_SECONDS if has_news else PULSE_SECONDS):
            self._send(now)

    def _take(self, batch: Batch, now: float) -> None:
        self._their_id = self._their_id or batch.sender
        if batch.sender != self._their_id or batch.receiver not in (None, self._id):
            raise ValueError("it is from another match")
        if len(self.incoming) > MOST_UNREAD:
            raise ValueError("its items cannot be taken")
        if batch.heard > self._confirmed + len(self._unconfirmed):
            raise ValueError("it confirms what was never sent")
        self._heard_at = now
        if batch.first <= self._heard:  # Otherwise some were lost, and all will come again.
            self.incoming += batch.items[self._heard - batch.first :]
            self._heard = max(self._heard, batch.first + len(batch.items))
        while self._confirmed < batch.heard:
            self._unconfirmed.popleft()
            self._confirmed, self._confirmed_at = self._confirmed + 1, now
        self._sent = max(self._sent, self._confirmed)

    def _send(self, now: float) -> None:
        start = self._sent - self._confirmed
        sizes = accumulate(
            len(msgspec.json.encode(item)) for item in islice(self._unconfirmed, start, None)
        )
        count = len(list(takewhile(lambda size: size <= BATCH_BYTES, sizes)))
        items = list(islice(self._unconfirmed, start, start + count))
        batch = Batch(self._id, self._their_id, self._sent, items, self._heard)
        self._carrier.send("relay", data=batch)
        self._sent, self._sent_at = self._sent + count, now
