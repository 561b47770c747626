"""Whatever happens while it saves, nothing that was saved before is lost."""

import asyncio
import random
import subprocess
import sys
import time
from contextlib import suppress

import aiohttp
import pytest
from keepsakes import census
from net_support import CONNECT4, play, serve, site_at
from support import IS_FULL_LENGTH, ROOT, posix_only

from fourfall.screens.profile import Profile
from fourfall.storage.game_store import Shelf

SHELF = Shelf("test", str)
KILLS = 200 if IS_FULL_LENGTH else 6
# Saves without end, and prints each game's id once it is known to be on disk.
SAVER = """
import itertools, sys
from fourfall.screens.profile import Profile
from fourfall.storage.game_store import Shelf
if len(sys.argv) > 2:
    import resource, signal
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]),) * 2)
profile, shelf = Profile(), Shelf("test", str)
for count in itertools.count(1):
    profile.change(das=count % 100 + 1)
    profile.games.save(shelf, f"{sys.argv[1]}-{count}", "", lambda: "x" * 9000)
    profile.games.fetch(shelf, 1).wait()  # it waits for the save
    if profile.notices:
        sys.exit(profile.notices[0])
    print(f"{sys.argv[1]}-{count}", flush=True)
"""


def saver(*arguments):
    command = [sys.executable, "-c", SAVER, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def ids_in(profile):
    return [game.id for game in profile.games.read(SHELF)]


def stored():
    with Profile() as profile:
        ids = set(ids_in(profile))
    assert (list(profile.notices), profile.settings.das <= 100) == ([], True)
    return ids


def test_two_copies_killed_at_random_moments():
    rng, confirmed = random.Random(1), set()
    for round_number in range(KILLS // 2):
        copies = [saver(f"{round_number}{name}") for name in "ab"]
        confirmed |= {copy.stdout.readline().strip() for copy in copies}
        for copy in copies:
            time.sleep(rng.random() * 0.03)
            copy.kill()
            confirmed |= set(copy.communicate()[0].split())
        assert confirmed <= stored()


def test_two_copies_that_store_everything_killed_at_random_moments():
    rng, rounds = random.Random(1), 0
    for _ in range(KILLS // 6):
        command = [sys.executable, ROOT / "tests/keepsakes.py"]
        copies = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
        rounds += sum(bool(copy.stdout.readline()) for copy in copies)
        for copy in copies:
            time.sleep(rng.random() * 0.1)
            copy.kill()
            rounds += len(copy.communicate()[0].split())
        with Profile() as profile:
            counts = census(profile)
        assert (list(profile.notices), profile.settings.date_holidays) == ([], ("GB-ENG",))
        assert min(counts.pop("set-up"), counts.pop("seats")) >= 1  # Only the last few are kept.
        assert min(counts.values()) >= rounds > 0, counts


def test_a_server_killed_at_random_moments():
    async def scenario(server, address):
        async with site_at(address) as site:
            for room, secret, moves in acknowledged[-2:]:
                kept = (await site.enter(room, secret=secret)).state["moves"]
                assert kept[: len(moves)] == moves
            red, _ = pair = await site.pair(
                create=CONNECT4 | {"columns": 15, "rows": 15, "connect": 15}
            )
            await play(pair, "0")
            asyncio.get_running_loop().call_later(rng.random() * 0.05, server.kill)
            with suppress(aiohttp.ClientError, OSError, TypeError):
                await play(pair, [*range(1, 15)] * 14)
            acknowledged.append((red.room, red.secret, red.state["moves"]))

    rng, acknowledged = random.Random(1), []
    for _ in range(KILLS // 3):
        server, address = serve()
        with server:
            try:
                asyncio.run(scenario(server, address))
            finally:
                server.kill()


@posix_only
def test_a_full_disk():
    out, errors = saver("full", 100_000).communicate(timeout=60)
    assert errors.startswith("Cannot save")
    assert set() < set(out.split()) <= stored()


@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
def test_a_truncated_database_is_kept(home, share):
    with Profile() as profile:
        for number in range(20):
            profile.games.save(SHELF, str(number), "", lambda: "x" * 9000)
    whole = (home / "games.sqlite").read_bytes()
    (home / "games.sqlite").write_bytes(cut := whole[: int(share * len(whole))])
    with Profile() as profile:
        profile.games.save(SHELF, "new", "")
        newest, *carried_over = ids_in(profile)
    assert newest == "new"
    assert len(carried_over) >= 20 * share - 3
    assert (home / "games-damaged.sqlite").read_bytes() == cut
