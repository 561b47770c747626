"""A server that is left running: its rooms, its file and its log."""

import asyncio
import random
import socket
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from net_support import play, serve, serving, site_at, site_with
from support import COMMAND, posix_only

from fourfall.net.protocol import new_token
from fourfall.net.server.web import Server

HOUR, DAY, PAGE = 3_600, 86_400, 4_096


class Clock:
    now = 2e9

    def __call__(self):
        return self.now


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "rooms.sqlite"


async def left_room(site, moves):
    pair = await site.pair()
    await play(pair, moves)
    for client in pair:
        await client.socket.close()
    while pair[0].room in site.rooms.live:
        await asyncio.sleep(0.001)
    return pair[0]


async def exists(site, client):
    back = await site.knock(client.room, secret=client.secret)
    return (await back.socket.receive_json())["type"] == "state"


def test_an_unused_room_goes_after_an_hour_and_a_game_after_a_week(path):
    async def scenario():
        async with site_with(path, clock=(clock := Clock())) as site:
            unused, game, older_game = [await left_room(site, moves) for moves in ("", "3", "3")]
            waiting = await site.enter()
            clock.now += HOUR + 1
            site.rooms.sweep()
            assert [await exists(site, each) for each in (unused, game)] == [False, True]
            clock.now += 7 * DAY
            site.rooms.sweep()
        async with site_with(path, clock=clock) as site:
            assert [await exists(site, each) for each in (older_game, waiting)] == [False, True]

    asyncio.run(scenario())


def test_a_full_server_drops_what_will_be_missed_least(path, monkeypatch):
    async def scenario():
        async with site_with(path, clock=(clock := Clock())) as site:
            game, finished, unused = [await left_room(site, m) for m in ("3", "0101010", "")]
            clock.now += HOUR
            waiting = [await site.enter() for _ in range(2)]
            assert [await exists(site, each) for each in (finished, unused)] == [False, False]
            assert "full" in (await site.turned_away())[1]
            clock.now += DAY
            waiting.append(await site.enter())
            assert not await exists(site, game)

    monkeypatch.setattr("fourfall.net.server.rooms.MOST_ROOMS", 3)
    asyncio.run(scenario())


def test_a_locked_file_refuses_only_what_must_be_stored(path, caplog):
    async def scenario():
        async with site_with(path) as site:
            red, yellow = pair = await site.pair()
            await play(pair, "33")
            with closing(sqlite3.connect(path, isolation_level=None)) as other:
                other.execute("BEGIN EXCLUSIVE")
                await red.send("move", column=0, ply=2)
                await yellow.send("ping")
                refusal, pong = (
                    asyncio.create_task(c.hear(k)) for c, k in ((red, "refused"), (yellow, "pong"))
                )
                done, _ = await asyncio.wait([refusal, pong], return_when=asyncio.FIRST_COMPLETED)
                assert (done, (await refusal)["code"]) == ({pong}, "trouble")
                back = await site.enter(red.room, secret=red.secret)
                assert back.state["moves"] == [3, 3]
            await play((back, yellow), "4")
            return red

    red = asyncio.run(scenario())
    assert "locked by another program" in caplog.text
    assert red.room not in caplog.text


def fill(path, count):
    """Copies of one real room. Gives their names."""

    async def make():
        async with site_with(path) as site:
            await left_room(site, "3342")

    asyncio.run(make())
    with closing(sqlite3.connect(path)) as database, database:
        copy = "INSERT INTO rooms SELECT ?, touched, record FROM rooms LIMIT 1"
        database.executemany(copy, [[new_token()] for _ in range(count - 1)])
        return {name for (name,) in database.execute("SELECT id FROM rooms")}


def rooms_after_a_start(path):
    async def start_and_stop():
        await (server := Server(path)).start("127.0.0.1", 0)
        await server.stop()

    asyncio.run(start_and_stop())
    with closing(sqlite3.connect(path)) as database:
        return {name for (name,) in database.execute("SELECT id FROM rooms")}


@pytest.mark.parametrize("spoil", [bytes, random.Random(1).randbytes], ids=["zeros", "noise"])
def test_a_damaged_page_costs_only_the_rooms_on_it(path, spoil, caplog):
    names, image = fill(path, 300), path.read_bytes()
    for start in range(0, len(image), PAGE):
        page = image[start : start + PAGE]
        lost = {name for name in names if page[0] == 13 and name.encode() in page}
        path.write_bytes(image[:start] + spoil(PAGE) + image[start + PAGE :])
        caplog.clear()
        assert names - lost <= rooms_after_a_start(path) <= names, start
        assert "was damaged" in caplog.text


def test_salvage_brings_back_no_room_that_was_dropped(path):
    fill(path, 300)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA secure_delete = OFF")
        database.execute("DELETE FROM rooms WHERE rowid > 100")
        kept = {name for (name,) in database.execute("SELECT id FROM rooms")}
    image = path.read_bytes()
    path.write_bytes(image[:PAGE] + bytes(PAGE) + image[2 * PAGE :])
    assert rooms_after_a_start(path) == kept


def test_a_second_server_on_one_folder_refuses_to_start(fourfall):
    with serving():
        done = fourfall("serve", "--port", 0)
    assert (done.status, "another server is using" in done.err) == (1, True)


def test_a_port_in_use_and_a_damaged_or_newer_file_are_named(fourfall, path):
    path.write_text("not a database" * 100)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = fourfall("serve", "--port", taken.getsockname()[1])
    assert (done.status, "is in use" in done.err, "was damaged" in done.err) == (1, True, True)
    assert path.with_stem("rooms-damaged").read_text() == "not a database" * 100
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    assert "from a newer fourfall" in fourfall("serve", "--port", 0).err


@posix_only
def test_a_server_out_of_descriptors_says_so_once():
    import resource

    async def scenario():
        async with site_at(address) as site:
            await play(await site.pair(), "3")

    with subprocess.Popen(
        [*COMMAND, "serve", "--port", "0"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)),
    ) as server:
        address = server.stdout.readline().split()[-1]
        try:
            port = int(address.rpartition(":")[2])
            crowd = [socket.create_connection(("127.0.0.1", port)) for _ in range(70)]
            crowd[0].sendall(b"GET /r/a-link \x01 nonsense\r\n\r\n")
            time.sleep(0.3)
            for each in crowd:
                each.close()
            asyncio.run(scenario())
        finally:
            server.kill()
        log = server.stderr.read()
    assert (log.count("Too many open files"), "Traceback" in log, "a-link" in log) == (
        1,
        False,
        False,
    )


@posix_only
@pytest.mark.parametrize("is_deleted", [False, True])
def test_after_a_stop_the_main_file_holds_every_room(path, is_deleted):
    async def scenario():
        async with site_at(address) as site:
            await play(await site.pair(), "3")

    server, address = serve()
    with server:
        asyncio.run(scenario())
        for file in path.parent.glob("rooms.sqlite*") if is_deleted else ():
            file.unlink()
        server.terminate()
    (copy := path.with_name("backup")).write_bytes(path.read_bytes())
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT count(*) FROM rooms").fetchone() == (1,)
