"""Load `fourfall serve` with games against the computer, beside games between people.

A client also asks for reviews of 15x15 games without end. The peer is the same games between
people, on the same server, before the rest begins. Everything comes from one address, as a class
would, and stays on loopback. Memory is read in Linux's way.
"""

import argparse
import asyncio
import os
import random
import resource
import subprocess
import tempfile
import time
from collections import Counter, defaultdict
from itertools import cycle
from pathlib import Path

import aiohttp
from report import heading, percentile, row
from server import DRAWN_GAME, SERVE, USUAL, Game, megabytes, new_session

from fourfall._support.levels import Level
from fourfall.connect4 import Computer, Position, Rules
from fourfall.connect4.game.position import winning_columns

GAMES, REVIEWERS, RETRY_SECONDS, REVIEW_PAUSE = 200, 4, 0.4, 0.05
THINKING_SECONDS = 1, 3  # a person's, before each move against the computer
TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")
LARGE = Rules(columns=15, rows=15)


def as_sent(position: Position) -> dict:
    rules = position.rules
    sizes = {"columns": rules.columns, "rows": rules.rows, "connect": rules.connect}
    return sizes | {"moves": position.moves}


def careful_move(position: Position, chance: random.Random) -> int:
    """It wins or blocks if it can, and is otherwise random, so it soon leaves the book."""
    urgent = (winning_columns(position, side) for side in (position.turn, position.turn.opponent))
    return chance.choice(next(filter(None, urgent), position.legal_moves))


class Load:
    def __init__(self, session: aiohttp.ClientSession, address: str, seconds: int) -> None:
        self.session, self.address, self.seconds = session, address, seconds
        self.delays: dict[str, list[float]] = defaultdict(list)
        self.statuses: dict[str, Counter[int]] = defaultdict(Counter)

    async def ask(self, name: str, pause: float = RETRY_SECONDS, **fields: object) -> dict:
        """As the page does, it asks again when the server is busy."""
        while True:
            async with self.session.post(f"{self.address}/api/{name}", json=fields) as response:
                self.statuses[name][response.status] += 1
                if response.status not in (429, 503):
                    response.raise_for_status()
                    return await response.json()
            await asyncio.sleep(pause)

    async def seat_people(self) -> list[Game]:
        games = [Game(USUAL) for _ in range(GAMES)]
        await asyncio.gather(*(game.connect(self.session, self.address) for game in games))
        return games

    async def people(self, name: str, games: list[Game]) -> None:
        async def play(game: Game, begins: float) -> None:
            for second, column in enumerate(DRAWN_GAME[: self.seconds]):
                await asyncio.sleep(begins + second - time.perf_counter())
                self.delays[name].append(await game.move(column))

        now, chance = time.perf_counter(), random.Random(1)
        await asyncio.gather(*(play(game, now + chance.random()) for game in games))

    async def against(self, level: Level, seed: int) -> None:
        """It starts some way into a game, so that every stage of one is in the load."""
        chance, until, position = (
            random.Random(seed),
            time.perf_counter() + self.seconds,
            Position(),
        )
        for _ in range(chance.randrange(16)):
            position = position.play(careful_move(position, chance))
            position = Position() if position.outcome else position
        await asyncio.sleep(chance.uniform(0, max(THINKING_SECONDS)))
        while time.perf_counter() < until:
            position = position.play(careful_move(position, chance))
            await self.ask("play", game=as_sent(position))
            if not position.outcome:
                started = time.perf_counter()
                reply = await self.ask("move", game=as_sent(position), level=level)
                await self.ask("play", game=as_sent(position := position.play(reply["column"])))
                for name in ("The computer, all levels", level.title()):
                    self.delays[name].append(time.perf_counter() - started)
            position = Position() if position.outcome else position
            await asyncio.sleep(chance.uniform(*THINKING_SECONDS))

    async def review_without_end(self, seed: int) -> None:
        player = Computer(Level.NOVICE, seed=seed)
        while True:
            position = Position(LARGE)
            while not position.outcome:
                position = position.play(player.choose(position))
            await self.ask("review", REVIEW_PAUSE, game=as_sent(position))


def family(pid: int) -> list[int]:
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(int(child) for task in tasks for child in task.read_text().split())]


def processor_seconds(pid: int) -> float:
    stats = (Path(f"/proc/{each}/stat").read_text().rpartition(")")[2] for each in family(pid))
    return sum(int(ticks) for stat in stats for ticks in stat.split()[11:13]) / TICKS_PER_SECOND


async def measure(pid: int, address: str, seconds: int) -> None:
    async def watch_memory() -> None:
        while True:
            memory.append(sum(map(megabytes, family(pid))))
            await asyncio.sleep(1)

    memory: list[float] = []
    async with new_session() as session:
        load = Load(session, address, seconds)
        await load.people("People, with nothing else", await load.seat_people())
        for level in (Level.EXPERT, Level.BEST):  # The workers start, and load their searches.
            started, position = time.perf_counter(), Position.parse("44444123332")
            await load.ask("move", game=as_sent(position), level=level)
            print(f"The first answer of {level} took {time.perf_counter() - started:.1f} s.")
        seated = await load.seat_people()
        endless = [watch_memory(), *map(load.review_without_end, range(REVIEWERS))]
        beside = list(map(asyncio.create_task, endless))
        games = map(load.against, cycle(Level), range(GAMES))
        started, spent = time.perf_counter(), processor_seconds(pid)
        await asyncio.gather(load.people("People, under the load", seated), *games)
        cores = (processor_seconds(pid) - spent) / (time.perf_counter() - started)
        for task in beside:
            if not task.cancel():
                task.result()
    heading("Moves of", "Moves", "Median", "99th percentile", "Worst")
    for name, delays in load.delays.items():
        times = (f"{1000 * percentile(delays, share):.0f} ms" for share in (0.5, 0.99, 1))
        row(name, f"{len(delays):,}", *times)
    print("\nStatuses:", {name: dict(counts) for name, counts in load.statuses.items()})
    print(f"The server and its workers had {cores:.2f} cores.")
    print("MB in all processes, each second:", *(f"{each:.0f}" for each in memory))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=20, help="of play, at most 42")
    seconds = parser.parse_args().seconds
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOURFALL_HOME"] = home
        with subprocess.Popen(SERVE, stdout=subprocess.PIPE, text=True) as server:
            try:
                asyncio.run(measure(server.pid, server.stdout.readline().split()[-1], seconds))
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
