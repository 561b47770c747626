"""A player's connection, over a slow link, through a proxy, and to a server that misbehaves."""

import asyncio
import json
import socket
import time

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from net_relay import relay_to
from net_support import CONNECT4, serving
from x_display import eventually

from fourfall.net.client import Connection
from fourfall.net.links import Link
from fourfall.net.protocol import new_token

STATE = {"type": "state", "game": "connect4", "you": 0, "players": [None, None], "watchers": 0}
STATE |= {"columns": 7, "rows": 6, "connect": 4, "number": 0, "starter": 0, "moves": []}
STATE |= {"discs": [], "turn": 0, "legal": [], "result": None, "wins": [0, 0], "offer": None}


def connect(server):
    hello = {"secret": new_token(), "name": "", "games": ["connect4"], "create": CONNECT4}
    return Connection(Link(server, new_token()), hello)


@pytest.mark.parametrize(
    ("change", "words"),
    [({"columns": 9}, "changed the rules"), ({"wins": [10**4000, 0]}, "makes no sense")],
)
def test_a_server_that_talks_nonsense_gets_a_plain_message(change, words):
    async def talk(request):
        await (line := web.WebSocketResponse()).prepare(request)
        for state in (STATE, STATE | change):
            await line.send_str(json.dumps(state))
        async for _ in line:
            pass
        return line

    async def scenario():
        async with RawTestServer(talk) as server, asyncio.timeout(10):
            connection = connect(f"http://127.0.0.1:{server.port}")
            while not connection.ending:
                await asyncio.sleep(0.01)
            return connection

    connection = asyncio.run(scenario())
    assert (words in connection.ending, len(connection.ending) < 200) == (True, True)
    assert connection.state.game.position.rules.columns == 7


def test_a_slow_link_stays_connected():
    with serving() as address, relay_to(int(address.rpartition(":")[2]), delay=0.7) as relay:
        connection = connect(f"http://127.0.0.1:{relay.port}")
        eventually(lambda: connection.is_connected)
        time.sleep(4)
        assert (connection.is_connected, relay.connections) == (True, 1)
        connection.close()


def test_the_proxy_is_obeyed_except_for_the_local_network(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as proxy, serving() as address:
        for name in ("HTTP_PROXY", "http_proxy"):
            monkeypatch.setenv(name, f"127.0.0.1:{proxy.getsockname()[1]}")
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        near, far = connect(address), connect("http://games.invalid")
        proxy.settimeout(5)
        with proxy.accept()[0] as asked:
            assert b"games.invalid" in asked.recv(1000)
        eventually(lambda: near.is_connected)
        near.close()
        far.close()
