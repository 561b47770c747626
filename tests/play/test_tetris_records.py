import sqlite3
import threading
from contextlib import closing

import pytest

from fourfall.play.profile import Profile
from fourfall.play.tetris import records
from fourfall.play.tetris.session import Choice, Session
from fourfall.tetris import Mode


def top_out(profile, **choice):
    session = Session(profile, Choice(**choice))
    while not session.game.over:
        session.advance(250)
        session.tap("space")
    session.advance(0)
    return session


def scores(profile):
    return [record.tally.score for record in records.best(profile, Mode.MARATHON)]


def test_records_are_ranked_and_two_copies_keep_each_others(profile):
    with Profile() as other:
        sessions = [top_out(copy) for copy in (profile, other) * 3]
    assert scores(profile) == sorted((s.game.score for s in sessions), reverse=True)


@pytest.mark.parametrize("choice", [{"seed": 1}, {"rows": 20}, {"mode": Mode.SPRINT}])
def test_games_that_set_no_record(profile, choice):
    assert not top_out(profile, **choice).is_new_best
    assert [records.best(profile, mode) for mode in Mode] == [[]] * len(Mode)


def test_a_damaged_database_is_moved_aside(home):
    home.mkdir()
    (home / "games.sqlite").write_bytes(b"garbage" * 100)
    with Profile() as profile:
        score = top_out(profile).game.score
        assert scores(profile) == [score]
    assert (home / "games-damaged.sqlite").read_bytes() == b"garbage" * 100
    assert "damaged" in profile.notices[0]


def test_a_newer_database_is_left_untouched(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "games.sqlite")) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = (home / "games.sqlite").read_bytes()
    with Profile() as profile:
        top_out(profile)
    assert (home / "games.sqlite").read_bytes() == before
    assert "newer fourfall" in profile.notices[0]


def test_with_nowhere_to_save_it_plays_and_says_so_once(home):
    home.write_text("a file where the folder should be")
    with Profile() as profile:
        top_out(profile)
        profile.change(das=1)
        top_out(profile)
    assert [notice[:11] for notice in profile.notices] == ["Cannot save"]


def begun(profile):
    session = Session(profile, Choice())
    while not session.game.pieces:
        session.advance(250)
        session.tap("space")
    return session


def test_a_copy_with_the_same_game_open_cannot_erase_its_record(profile):
    one = begun(profile)
    one.save()
    other = Session.resumed(profile, records.unfinished(profile))
    while not one.game.over:
        one.tap("space")
    one.save()
    other.save()
    assert scores(profile) == [one.game.score]


def test_it_is_saved_as_it_goes_and_after_the_bot_takes_over(profile):
    session = begun(profile)
    for _ in range(60):
        session.advance(250)
    assert records.unfinished(profile).counts
    session.tap("b")
    session.save()
    assert not records.unfinished(profile).counts


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_record_set_under_a_lock_is_stored_in_a_later_run(home, lock):
    with Profile() as profile:
        first = top_out(profile).game.score
    with closing(sqlite3.connect(home / "games.sqlite")) as other:
        other.execute(f"BEGIN {lock}")
        with Profile() as profile:
            second = top_out(profile).game.score
    with Profile() as profile:
        assert scores(profile) == sorted([first, second], reverse=True)


def test_game_over_does_not_wait_for_the_disk(profile):
    session, frame_is_done, waits = begun(profile), threading.Event(), []
    profile.store("slow", "shelf", "", lambda: str(waits.append(frame_is_done.wait(5))))
    while not session.game.over:
        session.tap("space")
    session.advance(0)
    assert session.standing() == "New best"
    frame_is_done.set()
    assert (scores(profile), waits) == ([session.game.score], [True])
