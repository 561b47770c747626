"""A player's connection to a room. It runs in a thread, so that no screen ever waits for it."""

import asyncio
import threading
from collections import deque
from contextlib import AsyncExitStack, suppress

import aiohttp

from fourfall.net import news
from fourfall.net.links import Link
from fourfall.net.news import Refusal, Relayed, State
from fourfall.net.protocol import LARGEST_MESSAGE, VERSION, Message, encoded
from fourfall.net.server.web import Server

CONNECT_SECONDS, HEARTBEAT_SECONDS, FAREWELL_SECONDS = 8, 2, 0.5
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.2, 2
MOST_UNREAD = 500


class Connection:
    """It comes back by itself after a drop, until its `ending` says why it cannot.

    With `is_host`, it first starts a server at the link's address, and the link gains its port.
    """

    def __init__(self, link: Link, hello: Message, *, is_host: bool = False) -> None:
        self.link, self.ending = link, ""
        self.state: State | None = None
        self.is_connected = False
        self.refusals: deque[Refusal] = deque(maxlen=MOST_UNREAD)
        self.relayed: deque[Message] = deque(maxlen=MOST_UNREAD)
        self._hello, self.is_host = {"type": "hello", "version": VERSION, **hello}, is_host
        self._loop = asyncio.new_event_loop()
        self._outgoing: asyncio.Queue[Message] = asyncio.Queue()
        self._task = self._loop.create_task(self._run())
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def send(self, kind: str, /, **fields: object) -> None:
        """It is dropped if there is no connection just now."""
        if self.is_connected:
            with suppress(RuntimeError):  # the loop has ended
                self._loop.call_soon_threadsafe(self._outgoing.put_nowait, {"type": kind, **fields})

    def close(self) -> None:
        """Leave the room. A host also stops listening."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(FAREWELL_SECONDS)

    def _work(self) -> None:
        with suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)
        self._loop.close()

    async def _run(self) -> None:
        async with AsyncExitStack() as running:
            if self.is_host:
                await self._listen(running)
            session = await running.enter_async_context(aiohttp.ClientSession())
            pause = FIRST_RETRY_SECONDS
            while not self.ending:
                before, trouble = self.state, await self._try(session)
                self.is_connected = False
                if self.state is None:  # It has never worked, so the link is to blame.
                    self.ending = self.ending or trouble
                pause = (
                    min(2 * pause, LONGEST_RETRY_SECONDS)
                    if self.state is before
                    else FIRST_RETRY_SECONDS
                )
                await asyncio.sleep(0 if self.ending else pause)

    async def _listen(self, running: AsyncExitStack) -> None:
        server = Server(None)
        try:
            port = await server.start(self.link.host, 0)
        except OSError as error:
            self.ending = f"Cannot invite anyone: {error.strerror or error}"
        else:
            running.push_async_callback(server.stop)
            self.link = self.link._replace(server=f"{self.link.server}:{port}")

    async def _try(self, session: aiohttp.ClientSession) -> str:
        """Talk until the connection ends. Returns why it did."""
        host = self.link.host
        try:
            async with asyncio.timeout(CONNECT_SECONDS) as patience:
                address = f"{self.link}/ws"
                async with session.ws_connect(
                    address, heartbeat=HEARTBEAT_SECONDS, max_msg_size=2 * LARGEST_MESSAGE
                ) as socket:
                    await self._talk(socket, patience)
        except aiohttp.ClientSSLError:
            return f"The certificate of {host} cannot be trusted."
        except aiohttp.ClientResponseError:
            return f"{host} answers, but has no fourfall game at that link."
        except (aiohttp.ClientError, OSError, ValueError):
            return (
                f"Nothing answers at {host}. The invitation may be closed, or on another network."
            )
        return f"{host} closed the connection."

    async def _talk(
        self, socket: aiohttp.ClientWebSocketResponse, patience: asyncio.Timeout
    ) -> None:
        self._outgoing = asyncio.Queue()
        await socket.send_json(self._hello | ({"create": None} if self.state else {}))
        sending = asyncio.create_task(self._send_all(socket))
        try:
            async for message in socket:
                patience.reschedule(None)
                if message.type is aiohttp.WSMsgType.TEXT:
                    self._hear(message.data)
                if self.ending:
                    return
        except asyncio.CancelledError:
            with suppress(aiohttp.ClientError, OSError):
                await socket.send_json({"type": "leave"})
            raise
        finally:
            sending.cancel()

    async def _send_all(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        with suppress(aiohttp.ClientError, OSError):  # the reader finds that it has ended
            while True:
                await socket.send_str(encoded(await self._outgoing.get()))

    def _hear(self, text: str) -> None:
        try:
            heard = news.read(text)
        except ValueError as error:
            self.ending = f"The server sent something that makes no sense: {error}"
            return
        if isinstance(heard, State):
            self.state, self.is_connected = heard, True
        elif isinstance(heard, Relayed):
            self.relayed.append(heard.data)
        elif heard and heard.is_final:
            self.ending = heard.reason or "The server refused."
        elif heard:
            self.refusals.append(heard)
