"""One WebSocket, from its hello to its close. However it behaves, it holds up no other."""

import asyncio
import time
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

from fourfall.net import client_messages
from fourfall.net.client_messages import Hello, Ping, Request
from fourfall.net.protocol import LARGEST_MESSAGE, MESSAGES_PER_SECOND, is_token
from fourfall.net.server.room import Room
from fourfall.net.server.rooms import NO_ROOM, Rooms
from fourfall.net.server_messages import Pong, Refusal, RefusedError, ServerMessage

HELLO_SECONDS, HEARTBEAT_SECONDS, FAREWELL_SECONDS = 10, 10, 1
# A message up to this size is read, so that it can be refused in words. Beyond it, the
# WebSocket's own close code says that it was too large.
MOST_READ = 4 * LARGEST_MESSAGE
MOST_UNSENT = 16 * LARGEST_MESSAGE


class ClientConnection:
    def __init__(self, rooms: Rooms, room_name: str, address: str) -> None:
        self._rooms, self._room_name, self._address = rooms, room_name, address
        self._room: Room | None = None
        self._socket = web.WebSocketResponse(
            heartbeat=HEARTBEAT_SECONDS,
            timeout=FAREWELL_SECONDS,
            max_msg_size=MOST_READ,
            compress=False,
        )
        self._outgoing: asyncio.Queue[bytes | None] = asyncio.Queue()  # None closes the socket.
        self._unsent, self._is_dismissed = 0, False
        self._allowance, self._counted_at = float(MESSAGES_PER_SECOND), time.monotonic()

    async def run(self, request: web.Request) -> web.WebSocketResponse:
        await self._socket.prepare(request)
        self._transport, sending = request.transport, asyncio.create_task(self._send_all())
        impatience = asyncio.get_running_loop().call_later(HELLO_SECONDS, self._expect_hello)
        try:
            async for message in self._socket:
                if message.type is not WSMsgType.ERROR and not self._is_dismissed:
                    await self._hear(message.data)
                await asyncio.sleep(0)  # A backlog of messages must not starve the other games.
        finally:
            impatience.cancel()
            self.dismiss()
            if self._room:
                await self._rooms.part(self._room, self)
            await asyncio.wait([sending], timeout=FAREWELL_SECONDS)
            sending.cancel()
        return self._socket

    def tell(self, message: ServerMessage) -> None:
        if self._is_dismissed:
            return
        self._outgoing.put_nowait(data := msgspec.json.encode(message))
        self._unsent += len(data)
        if self._unsent > MOST_UNSENT and self._transport:  # It has stopped reading.
            self._transport.abort()

    def refuse(self, refusal: Refusal) -> None:
        """Any refusal at the door is final."""
        refusal.is_final |= not self._room
        self.tell(refusal)
        if refusal.is_final:
            self.dismiss()

    def dismiss(self) -> None:
        self._is_dismissed = True
        self._outgoing.put_nowait(None)

    def _expect_hello(self) -> None:
        if not self._room:
            self.refuse(Refusal("not_now", f"No hello came in {HELLO_SECONDS} seconds.", True))

    async def _hear(self, data: object) -> None:
        try:
            self._count_message()
            if not isinstance(data, str):
                raise RefusedError("malformed", "A message must be text.")
            await self._obey(client_messages.read(data))
        except RefusedError as error:
            self.refuse(error.refusal)

    async def _obey(self, request: Request) -> None:
        if isinstance(request, Hello):
            if self._room:
                raise RefusedError("not_now", "You are in the room already.")
            if not is_token(self._room_name):
                raise RefusedError("no_room", NO_ROOM)
            self._room = await self._rooms.enter(self._room_name, self, request, self._address)
        elif not self._room:
            raise RefusedError("not_now", "The first message must be a hello.")
        elif isinstance(request, Ping):
            self.tell(Pong())
        else:
            await self._room.handle(self, request)

    def _count_message(self) -> None:
        now = time.monotonic()
        earned = (now - self._counted_at) * MESSAGES_PER_SECOND
        self._allowance = min(self._allowance + earned, MESSAGES_PER_SECOND) - 1
        self._counted_at = now
        if self._allowance < 0:
            reason = f"A connection can send {MESSAGES_PER_SECOND} messages a second."
            raise RefusedError("limit", reason, is_final=True)

    async def _send_all(self) -> None:
        with suppress(OSError):  # The reader finds that it has ended.
            while (data := await self._outgoing.get()) is not None:
                await self._socket.send_frame(data, WSMsgType.TEXT)
                self._unsent -= len(data)
            await self._socket.close()
