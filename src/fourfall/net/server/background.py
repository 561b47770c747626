"""A server with its front page, behind a screen: it has a thread of its own, and no disk."""

import asyncio
import threading
from urllib.parse import urlsplit

# A browser keeps its stars and its streak for each port, so the same one is tried first.
PORTS = 8046, 0
POLL_SECONDS = 0.05


class BackgroundServer:
    """It gets either a `link` or some `trouble`, and listens until it is closed."""

    def __init__(self, address: str) -> None:
        self.link = self.trouble = ""
        self._address, self._closed = address, threading.Event()
        threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    async def _serve(self) -> None:
        from fourfall.net.server.web import Server

        for wanted in PORTS:
            server = Server(None, has_front_page=True)
            try:
                port = await server.start(urlsplit(self._address).netloc, wanted)
            except OSError as error:
                cause = error.strerror or error
                continue
            self.link = f"{self._address}:{port}/"
            # Not in a pool's thread, which the program would wait for as it ends.
            while not self._closed.is_set():
                await asyncio.sleep(POLL_SECONDS)
            await server.stop()
            return
        self.trouble = f"Cannot listen on the network: {cause}"
