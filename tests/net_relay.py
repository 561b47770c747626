"""A relay on the loopback address that delays what passes through it, and can be cut."""

import asyncio
import random
import threading
from contextlib import contextmanager, suppress


class Relay:
    """Each way takes `delay` seconds, give or take a third. The bytes stay in order."""

    def __init__(self, target_port, delay):
        self._target, self._delay, self._chance = target_port, delay, random.Random(1)
        self._writers, self.is_open, self.connections = [], True, 0
        self._loop = asyncio.new_event_loop()
        self._server = self._loop.run_until_complete(
            asyncio.start_server(self._serve, "127.0.0.1", 0)
        )
        self.port = self._server.sockets[0].getsockname()[1]

    def cut(self):
        """Drop every connection, with whatever is on its way."""
        self._loop.call_soon_threadsafe(lambda: [w.transport.abort() for w in self._writers])

    async def _serve(self, reader, writer):
        if not self.is_open:
            writer.transport.abort()
            return
        self.connections += 1
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
        self._writers += [writer, far_writer]
        await asyncio.gather(self._pass(reader, far_writer), self._pass(far_reader, writer))

    async def _pass(self, reader, writer):
        due = 0
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                due = max(
                    due + 1e-6, self._loop.time() + self._delay * self._chance.uniform(0.67, 1.33)
                )
                self._loop.call_at(due, lambda data=data: writer.is_closing() or writer.write(data))
        await asyncio.sleep(2 * self._delay)
        writer.close()

    async def _stop(self):
        self._server.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for writer in self._writers:
            writer.transport.abort()
        await asyncio.gather(*others, return_exceptions=True)


@contextmanager
def relay_to(port, delay=0.0):
    relay = Relay(port, delay)
    thread = threading.Thread(target=relay._loop.run_forever)
    thread.start()
    try:
        yield relay
    finally:
        asyncio.run_coroutine_threadsafe(relay._stop(), relay._loop).result(10)
        relay._loop.call_soon_threadsafe(relay._loop.stop)
        thread.join()
        relay._loop.close()
