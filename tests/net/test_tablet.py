"""The home screen's QR code."""

import json
import socket
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest


def is_listening(link):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(link).port)) == 0


@pytest.mark.parametrize("front_end", ["window", "terminal"])
def test_it_listens_only_while_its_screen_is_open(request, monkeypatch, front_end):
    monkeypatch.setattr("fourfall.net.server.background.PORTS", [0])
    screen = request.getfixturevalue(front_end)
    screen.click("On a tablet")
    screen.wait_until(lambda: screen.page.link)
    link = screen.page.link
    screen.wait(50)
    assert link in screen.text
    assert "only while this screen is open" in " ".join(screen.page.text())
    with build_opener(ProxyHandler({})).open(f"{link}api/levels") as response:
        assert json.load(response)[1]["about"] == "Misses diagonals"
    screen.keys("escape")
    screen.wait_until(lambda: not is_listening(link))


def test_no_network_is_explained(window, monkeypatch):
    monkeypatch.setattr("fourfall.net.links.local_addresses", list)
    window.click("On a tablet")
    assert (window.showing, "no local network" in window.stage.message) == ("HomePage", True)
