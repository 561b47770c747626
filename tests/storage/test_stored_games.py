"""Stored games survive locks and damage."""

import json
import os
import random
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import pytest
from support import IS_FULL_LENGTH

from fourfall.screens.connect4 import saved
from fourfall.screens.profile import Profile
from fourfall.screens.tetris import records
from fourfall.storage.game_store import Shelf
from fourfall.tetris import Mode

GAMES, DATA_SIZES = 16, (10, 10, 300, 300, 5000)
HEADER_AND_PAGE_HEAD, PAGE, VERSION_LOW_BYTE = 112, 4096, 63
MARATHON = "tetris/marathon"
RECORDS, OTHER = Shelf(MARATHON, dict), Shelf("shelf", str)


def summary(score):
    tally = {"score": score, "lines": 1, "level": 1, "pieces": 9, "time": 900, "ending": None}
    return json.dumps({"mode": "marathon", "counts": True, "tally": tally})


def keep(profile, score, size=10):
    profile.games.save_finished(
        RECORDS,
        json.loads(summary(score)),
        lambda: "x" * size,
        replacing=(OTHER, "none"),
        rank=-score,
    )


def scores(profile=None, limit=99):
    if profile:
        return [
            record.summary.tally.score for record in records.best(profile, Mode.MARATHON, limit)
        ]
    with Profile() as opened:
        return scores(opened, limit)


@contextmanager
def opened(file):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        yield connection


def run(file, statement, *values):
    with opened(file) as connection:
        # Builds of SQLite differ in whether they wipe what is deleted.
        connection.execute("PRAGMA secure_delete = ON")
        return connection.execute(statement, values).fetchall()


@pytest.fixture
def no_syncing(monkeypatch):
    def connect(*arguments, real=sqlite3.connect, **options):
        connection = real(*arguments, **options)
        with suppress(sqlite3.Error, UnicodeDecodeError):
            connection.execute("PRAGMA synchronous = OFF")
        return connection

    monkeypatch.setattr(sqlite3, "connect", connect)
    monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.fixture
def file(home):
    with Profile() as profile:
        for score in (3, 2, 1):
            keep(profile, score)
    return home / "games.sqlite"


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_saves_outlast_a_lock_and_the_program(file, lock):
    with opened(file) as other:
        other.execute(f"BEGIN {lock}")
        with Profile() as profile:
            for save in range(5):
                profile.games.save(OTHER, "kept", "", lambda save=save: f"save {save}")
            profile.games.save(OTHER, "dropped", "")
            profile.games.delete(OTHER, "dropped")
            keep(profile, 9)
    assert (list(profile.notices), len(list(file.parent.glob("games-waiting/*")))) == ([], 3)
    assert scores() == [9, 3, 2, 1]
    assert run(file, "SELECT id, data FROM games WHERE shelf = 'shelf'") == [("kept", "save 4")]
    assert not list(file.parent.glob("games-waiting/*"))


def test_waiting_saves_are_listed_while_the_lock_lasts(file, profile):
    with opened(file) as other:
        other.execute("BEGIN IMMEDIATE")
        profile.games.delete(RECORDS, records.best(profile, Mode.MARATHON)[0].id)
        keep(profile, 9, size=3)
        assert scores(profile) == [9, 2, 1]
        assert profile.games.load(records.best(profile, Mode.MARATHON)[0].id, str).result() == "xxx"


def test_a_damaged_waiting_save_is_set_aside_and_blocks_no_other(file):
    with opened(file) as other:
        other.execute("BEGIN IMMEDIATE")
        with Profile() as profile:
            keep(profile, 8)
            keep(profile, 9)
    min(file.parent.glob("games-waiting/*")).write_text('[["id"]]')
    assert scores() == [9, 3, 2, 1]
    assert len(list(file.parent.glob("games-waiting/*-damaged.json"))) == 1


@pytest.mark.parametrize("saved_at", [1e300, -1e300, float("inf"), "soon", b"\xff"])
def test_an_impossible_date_hides_nothing(file, saved_at):
    run(file, "UPDATE games SET saved_at = ? WHERE rank = -3", saved_at)
    assert scores() == [3, 2, 1]


@pytest.mark.parametrize(
    "text",
    ["", "[]", "[" * 10_000, b"\xff", summary("3"), summary(None), summary(10**400)],
    ids=len,
)
def test_a_bad_row_takes_no_place_in_a_list(file, text):
    run(file, "UPDATE games SET summary = CAST(? AS TEXT) WHERE rank = -3", text)
    assert scores(limit=2) == [2, 1]


@pytest.mark.parametrize("moves", [["4"], [99], None])
def test_a_bad_connect4_game_hides_no_older_one(profile, moves):
    game = {"rules": {}, "seats": ["human", "human"], "start": "", "cursor": 1, "winner": None}
    profile.games.save(saved.UNFINISHED, "good", game | {"moves": [3]})
    profile.games.save(saved.UNFINISHED, "bad", game | {"moves": moves})
    assert [found.id for found in saved.unfinished(profile)] == ["good"]


@pytest.mark.parametrize(
    ("statement", "left"),
    [
        ("DROP TABLE games", []),
        ("ALTER TABLE games RENAME COLUMN data TO other", [3, 2, 1]),
        ("ALTER TABLE games ADD COLUMN other", [3, 2, 1]),
        ("PRAGMA user_version = 0", [3, 2, 1]),
        ("PRAGMA user_version = -1", [3, 2, 1]),
        ("PRAGMA user_version = 258", [3, 2, 1]),
    ],
)
def test_a_file_of_the_wrong_shape_is_set_aside_and_saving_goes_on(file, statement, left):
    run(file, statement)
    before = file.read_bytes()
    with Profile() as profile:
        keep(profile, 9)
    assert ["damaged" in notice for notice in profile.notices] == [True]
    assert scores() == [9, *left]
    assert file.with_stem("games-damaged").read_bytes() == before


def test_a_row_whose_shelf_was_hit_is_found_through_the_index(file):
    file.write_bytes(file.read_bytes().replace(MARATHON.encode(), b"tetris/marathoN", 1))
    assert scores() == [3, 2, 1]


def rows_in(file, ids):
    """What plain SQLite can read, by a scan or through either index."""
    found = set()
    queries = [("NOT INDEXED", ()), ("WHERE shelf = ?", (MARATHON,))]
    queries += [("WHERE id = ?", (game_id,)) for game_id in ids]
    with opened(file) as connection:
        connection.text_factory = bytes
        for clause, values in queries:
            with suppress(sqlite3.Error, UnicodeDecodeError, MemoryError):
                query = f"SELECT shelf, summary, data FROM games {clause}"
                found.update(connection.execute(query, values))
    return found


@pytest.mark.usefixtures("no_syncing")
def test_many_changes_of_one_byte(home, file):
    rng = random.Random(1)
    ids = [rng.randbytes(16).hex() for _ in range(GAMES)]
    run(file, "DELETE FROM games")
    run(file, "VACUUM")
    for score, game_id in enumerate(ids):
        row = (game_id, MARATHON, 1.8e9, -score, summary(score), "x" * rng.choice(DATA_SIZES))
        run(file, "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)", *row)
    whole = file.read_bytes()
    sound = rows_in(file, ids)
    # Most bytes are data or free space, so half of the changes go for the file's structure.
    heads = [page + at for page in range(0, len(whole), PAGE) for at in range(24)]
    structure = [*range(HEADER_AND_PAGE_HEAD), *range(PAGE - 350, PAGE), *heads]
    for trial in range(1000 if IS_FULL_LENGTH else 200):
        at = rng.choice(structure if trial % 2 else range(len(whole)))
        if at == VERSION_LOW_BYTE:  # nothing tells the result from a newer release's file
            at -= 1
        shutil.rmtree(home)
        home.mkdir()
        file.write_bytes(whole[:at] + bytes([whole[at] ^ rng.randrange(1, 256)]) + whole[at + 1 :])
        readable = rows_in(file, ids) & sound
        with Profile() as profile:
            if trial % 3 == 0:  # the damage is met by a read, or else by a write
                scores(profile)
            keep(profile, 99)
            listed = scores(profile)
        expected = {json.loads(text)["tally"]["score"] for _, text, _ in readable}
        assert {99, *expected} <= set(listed), at
        assert readable <= rows_in(file, []), at
        assert run(file, "SELECT count(*) FROM games WHERE rank = -99") == [(1,)], at


@pytest.mark.usefixtures("no_syncing")
def test_threads_can_share_the_shelves(tmp_path):
    from fourfall.storage.game_database import GameDatabase, GameRow

    (tmp_path / "games.sqlite").write_bytes(b"garbage" * 100)
    set_aside = []
    shelves = GameDatabase(tmp_path / "games.sqlite", set_aside.append)

    def save_and_load(number):
        shelves.apply(GameRow(str(number), "shelf", 1e9, number, "", "x" * number))
        return len(shelves.game(str(number)).data)

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(save_and_load, range(60))) == list(range(60))
    assert ([row.rank for row in shelves.shelf("shelf")], len(set_aside)) == (list(range(60)), 1)


def test_a_save_does_not_overtake_one_that_is_waiting(tmp_path):
    from fourfall.storage.game_database import GameDatabase, GameRow

    shelves = GameDatabase(path := tmp_path / "games.sqlite", print)
    older, newer = (GameRow("game", "shelf", 1e9, 0, "", data) for data in ("older", "newer"))
    shelves.apply(older._replace(data="first"))
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        shelves.apply(older)
    (waiting,) = (tmp_path / "games-waiting").iterdir()
    left_behind = waiting.read_bytes()
    with pytest.MonkeyPatch.context() as patch:  # as when it is killed before it can tidy up
        patch.setattr("pathlib.Path.unlink", lambda *_, **__: None)
        shelves.apply(newer)
    assert waiting.read_bytes() == left_behind
    assert GameDatabase(path, print).game("game").data == "newer"
