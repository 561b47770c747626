"""Load `fourfall serve` with live Connect Four games, and kill it in mid-play.

The peer is a bare aiohttp server that passes each move on, with no rules and no disk. Everything
stays on the loopback address. Memory and the choice of core are read and set in Linux's way.
"""

import argparse
import asyncio
import json
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import aiohttp
from aiohttp import web
from report import COMMAND, heading, percentile, row

from fourfall.net.protocol import VERSION, new_token

SERVE = [*COMMAND, "serve", "--port", "0", "--rooms-per-minute", "5000"]
BARE = [sys.executable, __file__, "--bare"]
# A board that fills up before anyone wins.
CREATE = {"game": "connect4", "seat": 0, "starter": 0, "columns": 15, "rows": 15, "connect": 15}
USUAL = CREATE | {"columns": 7, "rows": 6, "connect": 4}
DRAWN_GAME = [int(digit) - 1 for digit in "547125662261271266215743771576315353334444"]
KILLED_GAMES = 20


class Game:
    def __init__(self, create: dict) -> None:
        self.create, self.room, self.secrets = create, new_token(), (new_token(), new_token())
        self.moves: list[int] = []

    async def connect(self, session: aiohttp.ClientSession, address: str) -> list[int]:
        """Returns the moves that the server knows."""
        self.sockets = []
        for secret in self.secrets:
            self.sockets.append(socket := await session.ws_connect(f"{address}/r/{self.room}/ws"))
            hello = {"version": VERSION, "secret": secret, "name": "", "games": ["connect4"]}
            await socket.send_json({"type": "hello", **hello, "create": self.create})
            state = await socket.receive_json()
        return state["moves"]

    async def move(self, column: int) -> float:
        """The seconds until the other side has it."""
        ply, started = len(self.moves), time.perf_counter()
        mover, other = self.sockets[ply % 2], self.sockets[1 - ply % 2]
        await mover.send_json({"type": "move", "column": column, "ply": ply})
        while len((await other.receive_json())["moves"]) <= ply:
            pass
        self.moves.append(column)
        return time.perf_counter() - started


def start(command: list[str]) -> tuple[subprocess.Popen, str]:
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    os.sched_setaffinity(server.pid, {max(os.sched_getaffinity(0))})
    return server, server.stdout.readline().split()[-1]


def megabytes(server: subprocess.Popen) -> float:
    return (
        int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]) / 1024
    )


def new_session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))


async def load(name: str, command: list[str], count: int, seconds: int) -> None:
    async def play(game: Game, begins: float) -> None:
        for second, column in enumerate(DRAWN_GAME[:seconds]):
            await asyncio.sleep(begins + second - time.perf_counter())
            delays.append(1000 * await game.move(column))

    (server, address), games, delays = start(command), [Game(USUAL) for _ in range(count)], []
    with server:
        idle = megabytes(server)
        async with new_session() as session:
            for game in games:
                await game.connect(session, address)
            now, chance = time.perf_counter(), random.Random(1)
            await asyncio.gather(*(play(game, now + 1 + chance.random()) for game in games))
            used = megabytes(server)
            server.kill()
    times = [f"{percentile(delays, share):.1f} ms" for share in (0.5, 0.99, 1)]
    row(name, f"{count:,}", *times, f"{used:.0f} MB", f"{1024 * (used - idle) / count:.0f} KB")


async def kill(times: int) -> None:
    async def play(game: Game) -> None:
        with suppress(aiohttp.ClientError, OSError, TypeError):
            while len(game.moves) < 200:
                await game.move(len(game.moves) % 15)

    games, chance, acknowledged, lost = [], random.Random(1), 0, 0
    for _ in range(times + 1):
        server, address = start(SERVE)
        with server:
            async with new_session() as session:
                for game in games:
                    known = await game.connect(session, address)
                    acknowledged += len(game.moves)
                    lost += sum(
                        known[ply : ply + 1] != [move] for ply, move in enumerate(game.moves)
                    )
                games = [Game(CREATE) for _ in range(KILLED_GAMES)]
                for game in games:
                    await game.connect(session, address)
                asyncio.get_running_loop().call_later(chance.uniform(0.02, 0.3), server.kill)
                await asyncio.gather(*map(play, games))
    print(f"\n{times} kills: {lost} of {acknowledged:,} acknowledged moves were lost.")


async def serve_bare() -> None:
    async def talk(request: web.Request) -> web.WebSocketResponse:
        await (socket := web.WebSocketResponse(compress=False)).prepare(request)
        sockets, moves = rooms[request.path]
        sockets.append(socket)
        async for message in socket:
            moves += [move["column"]] if "column" in (move := json.loads(message.data)) else []
            for each in sockets:
                await each.send_json({"moves": moves})
        return socket

    rooms, application = defaultdict(lambda: ([], [])), web.Application()
    application.router.add_get("/r/{room}/ws", talk)
    await (runner := web.AppRunner(application)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    print(f"http://127.0.0.1:{runner.addresses[0][1]}", flush=True)
    await asyncio.Event().wait()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=20, help="of play, at most 42")
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--bare", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    if options.bare:
        asyncio.run(serve_bare())
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOURFALL_HOME"] = home
        heading("Server", "Games", "Median", "99th percentile", "Worst", "Memory", "For each game")
        for count in (100, 1000):
            for name, command in (("fourfall", SERVE), ("Bare aiohttp", BARE)):
                asyncio.run(load(name, command, count, options.seconds))
        asyncio.run(kill(options.kills))


if __name__ == "__main__":
    main()
