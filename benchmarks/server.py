"""Load `fourfall serve` with live games, run it for a week, lock its file and kill it.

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
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing, suppress
from pathlib import Path

import aiohttp
from aiohttp import web
from report import COMMAND, heading, percentile, row

from fourfall.net.protocol import VERSION, new_token
from fourfall.net.server.web import Server

SERVE = [*COMMAND, "serve", "--port", "0", "--rooms-per-minute", "5000"]
BARE = [sys.executable, __file__, "--bare"]
# A board that fills up before anyone wins.
CREATE = {"game": "connect4", "seat": 0, "starter": 0, "columns": 15, "rows": 15, "connect": 15}
USUAL = CREATE | {"columns": 7, "rows": 6, "connect": 4}
DRAWN_GAME = [int(digit) - 1 for digit in "547125662261271266215743771576315353334444"]
KILLED_GAMES, LOCKED_GAMES, LOCK_SECONDS = 20, 200, 20
DAYS, DAILY_INVITATIONS, DAY_SECONDS = 7, 2_000, 86_400
WON_GAME = [0, 1, 0, 1, 0, 1, 0]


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


def megabytes(pid: int) -> float:
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def new_session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))


async def load(name: str, command: list[str], count: int, seconds: int) -> None:
    async def play(game: Game, begins: float) -> None:
        for second, column in enumerate(DRAWN_GAME[:seconds]):
            await asyncio.sleep(begins + second - time.perf_counter())
            delays.append(1000 * await game.move(column))

    (server, address), games, delays = start(command), [Game(USUAL) for _ in range(count)], []
    with server:
        idle = megabytes(server.pid)
        async with new_session() as session:
            for game in games:
                await game.connect(session, address)
            now, chance = time.perf_counter(), random.Random(1)
            await asyncio.gather(*(play(game, now + 1 + chance.random()) for game in games))
            used = megabytes(server.pid)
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


async def week() -> None:
    """On a simulated clock. Half are played out, and the rest left with no move or with two."""
    now, refused, chance = time.time(), 0, random.Random(1)
    server = Server(Path(os.environ["FOURFALL_HOME"], "week.sqlite"), clock=lambda: now)
    address = f"http://127.0.0.1:{await server.start('127.0.0.1', 0)}"
    async with new_session() as session:
        for _ in range(DAYS * DAILY_INVITATIONS):
            now += DAY_SECONDS / DAILY_INVITATIONS
            server.rooms.sweep()
            game = Game(USUAL)
            try:
                await game.connect(session, address)
                for column in WON_GAME[: chance.choice([0, 2, len(WON_GAME), len(WON_GAME)])]:
                    await game.move(column)
            except KeyError:  # A refusal has no moves.
                refused += 1
            for socket in game.sockets:
                await socket.close()
    await server.stop()
    print(f"\nA week: {refused} of {DAYS * DAILY_INVITATIONS:,} invitations were refused.")


async def lock() -> None:
    async def keep_trying(game: Game, until: float) -> bool:
        """Whether both players are still there, and can play once the lock is gone."""

        async def listen() -> None:  # Only a socket that is being read answers a heartbeat.
            while not (await game.sockets[1].receive_json()).get("moves"):
                pass

        listening = asyncio.create_task(listen())
        with suppress(aiohttp.ClientError, OSError, TypeError):
            while not listening.done() and time.perf_counter() < until + LOCK_SECONDS:
                await game.sockets[0].send_json({"type": "move", "column": 0, "ply": 0})
                await game.sockets[0].receive_json()
                await asyncio.sleep(1)
            await asyncio.wait_for(listening, 1)
            return time.perf_counter() > until
        return False

    (server, address), games = start(SERVE), [Game(USUAL) for _ in range(LOCKED_GAMES)]
    path = Path(os.environ["FOURFALL_HOME"], "rooms.sqlite")
    with server, closing(sqlite3.connect(path, isolation_level=None)) as other:
        async with new_session() as session:
            for game in games:
                await game.connect(session, address)
            other.execute("BEGIN EXCLUSIVE")
            until = time.perf_counter() + LOCK_SECONDS
            asyncio.get_running_loop().call_later(LOCK_SECONDS, other.rollback)
            kept = sum(await asyncio.gather(*(keep_trying(game, until) for game in games)))
        server.kill()
    print(f"\nLocked for {LOCK_SECONDS} s: {kept} of {len(games)} games went on afterwards.")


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
        asyncio.run(week())
        asyncio.run(lock())
        asyncio.run(kill(options.kills))


if __name__ == "__main__":
    main()
