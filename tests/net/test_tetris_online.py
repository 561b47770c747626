"""Tetris between two machines."""

import json
import subprocess
import sys
import time
from urllib.parse import urlsplit

import pytest
from net_relay import relay_to
from net_support import serving
from support import IS_FULL_LENGTH, ROOT

from fourfall.net.links import Link
from fourfall.net.protocol import new_token
from fourfall.screens.join import joining
from fourfall.screens.tetris import online, records
from fourfall.screens.tetris.online import invitation

MATCHES, ROUNDS, DELAY_SECONDS = 25 if IS_FULL_LENGTH else 6, 4, 0.15


@pytest.fixture
def port():
    with serving() as address:
        yield urlsplit(address).port


def test_two_processes_agree_on_many_rounds_through_a_slow_relay(port):
    rooms = [new_token() for _ in range(MATCHES)]

    def player(seat, through):
        links = [str(Link(f"http://127.0.0.1:{through}", room)) for room in rooms]
        command = [
            sys.executable,
            ROOT / "tests/net_tetris_player.py",
            str(seat),
            str(ROUNDS),
            *links,
        ]
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    with (
        relay_to(port, DELAY_SECONDS) as relay,
        player(0, port) as near,
        player(1, relay.port) as far,
    ):
        try:
            assert far.stdout.readline() == "1\n"
            relay.cut()
            ours, theirs = (
                json.loads(each.communicate(timeout=100)[0].splitlines()[-1])
                for each in (near, far)
            )
        finally:
            near.kill()
            far.kill()
    assert (ours, relay.connections) == (theirs, 2 * MATCHES)
    rounds = [each for match in ours for each in match]
    assert len(rounds) == MATCHES * ROUNDS
    assert {each["winner"] for each in rounds} >= {0, 1}
    assert sum(any(well[-1] for well in each["wells"]) for each in rounds) > MATCHES  # garbage came


class Pair:
    """The window invites, and the terminal joins through a relay."""

    def __init__(self, window, terminal):
        self.screens = self.host, self.guest = window, terminal

    def wait_until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, (self.host.text, self.guest.text)
            for screen in self.screens:
                screen.stage.advance(50)
            time.sleep(0.004)

    def wait_for_play(self):
        pages = [screen.page for screen in self.screens]
        self.wait_until(lambda: all(p.round.is_live and p.game.time > 0 for p in pages))


@pytest.fixture
def pair(window, terminal, profile):
    profile.change(tetris_first_to=3)
    window.stage.open(invitation(window.stage))
    window.wait_until(lambda: window.page.link)
    link, both = Link.parse(window.page.link), Pair(window, terminal)
    with relay_to(urlsplit(link.server).port) as both.relay:
        terminal.stage.open(
            joining(terminal.stage, link._replace(server=f"http://127.0.0.1:{both.relay.port}"))
        )
        both.wait_until(lambda: all(screen.page.title == "Tetris" for screen in both.screens))
        both.wait_for_play()
        yield both


def test_a_key_needs_no_network_and_the_friend_sees_it(pair):
    pair.guest.keys("c", "space")
    assert pair.guest.page.game.pieces == 1
    seen = pair.host.page.round.sides[1].game
    pair.wait_until(lambda: seen.pieces == 1)
    assert (seen.stack, seen.held) == (pair.guest.page.game.stack, pair.guest.page.game.held)
    pair.host.keys("h", "b", "escape")
    assert (pair.host.page.title, "cannot be paused" in pair.host.words) == (
        "Leave the match?",
        True,
    )


def test_a_round_waits_for_a_lost_friend_and_is_then_forfeit(pair, monkeypatch):
    monkeypatch.setattr(online, "STALL_SECONDS", 0.4)
    monkeypatch.setattr(online, "FORFEIT_SECONDS", 1)
    host, guest = pair.host.page, pair.guest.page
    pair.relay.is_open = False
    pair.relay.cut()
    pair.wait_until(lambda: "Connection lost" in host.advice and "Trying again" in guest.advice)
    time_then, pieces = host.game.time, host.game.pieces
    pair.host.keys("space")
    pair.wait_until(lambda: host.wins == [1, 0])
    assert (host.game.time, host.game.pieces, guest.wins) == (time_then, pieces, [0, 0])
    pair.relay.is_open = True
    pair.wait_until(lambda: guest.wins == [0, 1])
    pair.wait_for_play()


def test_when_the_host_leaves_the_match_ends_and_is_kept(pair, profile):
    pair.host.page.close()
    pair.wait_until(lambda: pair.guest.page.dialog_title)
    pair.guest.keys("r")
    assert (pair.guest.page.dialog_title, pair.guest.stage.message) == (
        "You win: Player 1 has left",
        "Player 1 has left",
    )
    assert [record.summary.wins for record in records.finished(profile)] == [[1, 0]]


def test_a_wish_for_a_rematch_is_shown(pair):
    def drop_until_over():
        pair.guest.keys(*["space"] * pair.guest.page.round.is_live)
        return all(screen.page.dialog_title for screen in pair.screens)

    pair.wait_until(drop_until_over)
    pair.guest.keys("r")
    pair.wait_until(lambda: pair.host.page.dialog_title == "Player 2 would like a rematch")


@pytest.mark.parametrize(
    "item",
    [
        "text",
        {"round": "0"},
        {"round": 0, "until": 10**6, "inputs": [[10**6, "undo", None]], "end": False},
        {"round": 0, "until": 10**6, "inputs": [[10**6, "receive", [10**9, 0]]], "end": True},
        {"round": 0, "until": 10**6, "inputs": [[0]], "end": False},
    ],
)
def test_nonsense_from_the_other_side_ends_the_match_in_plain_words(pair, item):
    pair.guest.page.players[1].source._channel.put(item)
    pair.wait_until(lambda: pair.host.page.is_decided)
