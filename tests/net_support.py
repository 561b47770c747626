"""A server on the loopback address, and a client that speaks the protocol by hand."""

import asyncio
import json
import subprocess
from contextlib import asynccontextmanager, contextmanager

import aiohttp
from support import COMMAND

from fourfall.net.protocol import new_token
from fourfall.net.server.web import Server

CONNECT4 = {"game": "connect4", "seat": 0, "starter": 0, "columns": 7, "rows": 6, "connect": 4}
TETRIS = {"game": "tetris", "seat": 0, "first_to": 3, "seed": 1}


def serve(port=0, *flags):
    """The real command, and its address."""
    command = [*COMMAND, "serve", "--port", str(port), *flags]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    return server, server.stdout.readline().split()[-1]


@contextmanager
def serving(*flags):
    server, address = serve(0, *flags)
    with server:
        try:
            yield address
        finally:
            server.kill()


class Client:
    def __init__(self, socket, room, secret):
        self.socket, self.room, self.secret, self.state = socket, room, secret, None

    async def send(self, kind, /, **fields):
        await self.socket.send_json({"type": kind, **fields})

    async def hear(self, kind="state", **expected):
        """The next message of that type, with those values."""
        while True:
            message = json.loads(await self.socket.receive_str(timeout=10))
            self.state = message if message["type"] == "state" else self.state
            if message["type"] == kind and expected.items() <= message.items():
                return message

    async def refusal(self, kind, /, **fields):
        await self.send(kind, **fields)
        return await self.hear("refused")


class Site:
    def __init__(self, session, address):
        self.session, self.address = session, address

    async def knock(self, room=None, *, headers=None, **hello):
        """With no room, it makes one."""
        hello = {
            "version": 1,
            "secret": new_token(),
            "name": "",
            "games": ["connect4", "tetris"],
            "create": None if room else CONNECT4,
        } | hello
        room = room or new_token()
        socket = await self.session.ws_connect(f"{self.address}/r/{room}/ws", headers=headers)
        client = Client(socket, room, hello["secret"])
        await client.send("hello", **hello)
        return client

    async def enter(self, room=None, **hello):
        client = await self.knock(room, **hello)
        await client.hear()
        return client

    async def turned_away(self, room=None, **hello):
        refusal = await (await self.knock(room, **hello)).hear("refused", final=True)
        return refusal["code"], refusal["reason"]

    async def pair(self, **hello):
        first = await self.enter(**hello)
        second = await self.enter(first.room)
        await first.hear()
        return first, second


async def play(pair, columns):
    for column in columns:
        state = pair[0].state
        await pair[state["turn"]].send("move", column=int(column), ply=len(state["moves"]))
        for client in pair:
            await client.hear(moves=[*state["moves"], int(column)])


@asynccontextmanager
async def site_at(address):
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        yield Site(session, address)


@asynccontextmanager
async def site_with(database, **options):
    """A server in this process."""
    server = Server(database, **options)
    port = await server.start("127.0.0.1", 0)
    try:
        async with site_at(f"http://127.0.0.1:{port}") as site:
            site.rooms = server.rooms
            yield site
    finally:
        await server.stop()


def beside_another_game(test):
    """Runs `test(site)`, and checks that a game in another room goes on afterwards."""

    def run(tmp_path, monkeypatch):
        async def scenario():
            async with site_with(tmp_path / "rooms.sqlite") as site:
                bystanders = await site.pair()
                await play(bystanders, "3")
                site.patch = monkeypatch.setattr
                await test(site)
                await play(bystanders, "3")

        asyncio.run(scenario())

    return run
