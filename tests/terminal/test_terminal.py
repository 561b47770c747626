import re
import signal

import pytest
from support import posix_only

from fourfall.screens.connect4 import saved
from fourfall.screens.tetris import records

pytestmark = posix_only

TWO_PEOPLE = ["connect4", "--terminal", "--first", "human", "--second", "human"]
SPRINT = ["tetris", "--terminal", "--mode", "sprint", "--seed", "1"]


@pytest.fixture
def start():
    from terminal_driver import Session  # It cannot be imported on Windows.

    sessions = []

    def begin(*arguments, **options):
        sessions.append(Session(*arguments, **options))
        return sessions[-1]

    yield begin
    for session in sessions:
        session.close()


def past_the_countdown(session):
    session.until(lambda: re.search(r"0:0\d\.(?!00)", session.text))
    return session


def test_the_home_menu_leads_to_the_date_menu(start):
    session = start()
    session.until("Connect Four")
    session.send("\x1b[B\x1b[B\r")
    session.until("Enter a month")
    assert b"There is no display" in session.output
    assert session.is_restored()


def test_without_releases_each_key_is_a_tap_and_only_changes_are_drawn(start):
    session = past_the_countdown(start(*SPRINT, NO_COLOR="1"))
    drawn = len(session.output)
    session.send("\x1b[D\x1b[D ")
    session.until("│ ·[][][][] ·")
    assert b"Hold" not in session.output[drawn:]
    assert not re.search(rb"\x1b\[[0-9;]*[34][0-8][;m]", session.output.replace(b"H", b"|"))
    session.send("p")
    session.until("Paused")
    session.send("q")
    assert (session.status(), session.is_restored()) == (0, True)


def test_with_releases_a_held_key_repeats(start):
    session = past_the_countdown(start(*SPRINT, kitty=True, NO_COLOR="1"))
    session.send("\x1b[1;1:1C")
    session.until("░░░░░░░░│")
    session.send("\x1b[1;1:3C\x1b[32u\x1b[32;1:2u\x1b[32;1:3u")
    session.until(lambda: "[][][][]│" in session.screen.display[21])
    session.send("\x1b[99;5u")
    assert (session.status(), session.is_restored()) == (130, True)


def test_connect4_by_mouse_and_keys_to_a_review(start, profile):
    session = start(*TWO_PEOPLE)
    session.until("Your move")
    session.read(1.5)  # a click on a board that has only just appeared is ignored
    x = session.screen.display[2].index("1") + 1
    session.send(f"\x1b[<0;{x};9M\x1b[<0;{x};9m212121")
    session.until("Player 1 wins")
    session.send("r")
    session.until("Key moment:")
    session.until("It lets Red")
    assert saved.finished(profile)[0].moves == (0, 1, 0, 1, 0, 1, 0)


def test_the_analysis_flag_opens_the_board_at_a_position(start, profile):
    session = start("connect4", "--terminal", "--analysis", "--position", "445")
    session.until("Analysis board")
    session.send("1")
    session.until(lambda: saved.analyses(profile))
    assert saved.analyses(profile)[0].moves == (3, 3, 4, 0)


def test_15x15_fits_in_ascii_and_a_small_terminal_gets_a_message(start):
    session = start(
        *TWO_PEOPLE, "--columns", "15", "--rows", "15", LC_ALL="C", TERM="vt100", COLORTERM=""
    )
    session.until("14 15")
    session.send("2")
    session.until("[R]")
    assert session.output.isascii()
    session.resize(40, 12)
    session.until("too small")
    session.resize(100, 30)
    session.until("[R]")


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_saves_the_game_and_restores_the_terminal(start, profile, name):
    number = signal.Signals[name]
    session = past_the_countdown(start(*SPRINT, NO_COLOR="1"))
    session.send(" xz" * 4)  # a run of spaces would be taken for one held key
    session.until("│ 4          │")  # the count of pieces
    session.process.send_signal(number)
    assert (session.status(), session.is_restored()) == (128 + number, True)
    assert records.unfinished(profile)[0].summary.tally.pieces == 4


def test_suspending_gives_the_terminal_back_and_pauses(start):
    session = past_the_countdown(start(*SPRINT))
    session.process.send_signal(signal.SIGTSTP)
    session.until(session.is_restored)
    session.read(0.2)
    session.process.send_signal(signal.SIGCONT)
    session.until("Paused")
    assert not session.is_restored()
