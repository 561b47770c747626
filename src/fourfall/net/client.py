"""A player's connection to a room. It runs in a thread, so that no screen ever waits for it."""

import asyncio
import ipaddress
import threading
import urllib.request
from collections import deque
from collections.abc import Mapping
from contextlib import AsyncExitStack, suppress
from urllib.parse import urlsplit

import aiohttp
import msgspec

from fourfall.net import server_messages
from fourfall.net.links import Link
from fourfall.net.protocol import LARGEST_MESSAGE, VERSION, Relay
from fourfall.net.server.web import Server
from fourfall.net.server_messages import Refusal, RoomState

# An answer to a heartbeat may take half of its interval.
CONNECT_SECONDS, HEARTBEAT_SECONDS, FAREWELL_SECONDS = 12, 6, 0.5
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.2, 2
MOST_UNREAD = 500
LOCAL_ENDINGS = (".local", ".localhost", ".lan", ".home.arpa")


class Connection:
    """It comes back by itself after a drop, until its `ending` says why it cannot.

    With `is_host`, it first starts a server at the link's address, and the link gains its port.
    """

    def __init__(self, link: Link, hello: Mapping[str, object], *, is_host: bool = False) -> None:
        self.link, self.ending = link, ""
        self.state: RoomState | None = None
        self.is_connected = False
        self.refusals: deque[Refusal] = deque(maxlen=MOST_UNREAD)
        self.relayed: deque[msgspec.Raw] = deque(maxlen=MOST_UNREAD)
        self._hello, self.is_host = {"type": "hello", "version": VERSION, **hello}, is_host
        self._loop = asyncio.new_event_loop()
        self._outgoing: asyncio.Queue[bytes] = asyncio.Queue()
        self._task = self._loop.create_task(self._run())
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def send(self, kind: str, /, **fields: object) -> bool:
        """False if it was dropped, because there is no connection just now."""
        if self.is_connected:
            with suppress(RuntimeError):  # the loop has ended
                data = msgspec.json.encode({"type": kind, **fields})
                self._loop.call_soon_threadsafe(self._outgoing.put_nowait, data)
                return True
        return False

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
        host, proxy = self.link.host, _proxy_for(self.link)
        try:
            async with asyncio.timeout(CONNECT_SECONDS) as patience:
                address = f"{self.link}/ws"
                async with session.ws_connect(
                    address,
                    heartbeat=HEARTBEAT_SECONDS,
                    proxy=proxy,
                    max_msg_size=2 * LARGEST_MESSAGE,
                ) as socket:
                    await self._talk(socket, patience)
        except aiohttp.ClientSSLError:
            return f"The certificate of {host} cannot be trusted."
        except (aiohttp.ClientProxyConnectionError, aiohttp.ClientHttpProxyError):
            return f"Your proxy does not lead to {host}. Check HTTP_PROXY and HTTPS_PROXY."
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
                await socket.send_frame(await self._outgoing.get(), aiohttp.WSMsgType.TEXT)

    def _hear(self, text: str) -> None:
        try:
            heard = server_messages.read(text)
        except ValueError as error:
            self.ending = f"The server sent something that makes no sense: {error}"
            return
        if isinstance(heard, RoomState) and self.state and heard.setup != self.state.setup:
            self.ending = "The server has changed the rules in the middle of the game."
        elif isinstance(heard, RoomState):
            self.state, self.is_connected = heard, True
        elif isinstance(heard, Relay):
            self.relayed.append(heard.data)
        elif heard and heard.is_final:
            self.ending = heard.reason or "The server refused."
        elif heard:
            self.refusals.append(heard)


def _proxy_for(link: Link) -> str | None:
    """The system's proxy, which could not reach the local network."""
    parts = urlsplit(link.server)
    host = parts.hostname or ""
    try:
        is_local = not ipaddress.ip_address(host).is_global
    except ValueError:
        is_local = "." not in host or host.endswith(LOCAL_ENDINGS)
    proxy = None if is_local else urllib.request.getproxies().get(parts.scheme)
    if not proxy or urllib.request.proxy_bypass(host):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"
