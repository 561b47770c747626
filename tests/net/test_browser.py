"""Whole games in a real browser."""

import re
from urllib.parse import urlsplit

import pygame
import pytest
from browser import CHROMIUM, DESKTOP, PHONE, Person, chromium
from net_support import serve
from x_display import eventually, needs_x, window_on_x, xdotool

from fourfall.play.connect4 import saved
from fourfall.play.connect4.shared.page import invitation

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium")


@pytest.fixture
def browser():
    with chromium() as launched:
        yield launched


def test_browser_against_browser_on_a_large_board(browser):
    server, address = serve()
    try:
        red = Person(browser, address, **DESKTOP)
        link = red.start("<b>x</b>", columns=15, rows=15)
        yellow = Person(browser, link, **PHONE)
        yellow.sees("<b>x</b> to move")
        red.column(1).click()
        yellow.column(15).tap()
        watcher = Person(browser, link, **DESKTOP)
        watcher.sees("you are watching")
        watcher.page.keyboard.press("5")
        red.column(1).press("Enter")
        yellow.has_discs(3)
        yellow.page.reload()
        yellow.column(15).tap()
        watcher.has_discs(4)

        yellow.press("Ask to undo")
        red.press("Accept")
        watcher.has_discs(3)
        server.kill()
        server.communicate()
        red.sees("Reconnecting")
        server, _ = serve(urlsplit(address).port)
        for _ in range(2):
            yellow.column(15).tap()
            red.column(1)
            red.page.keyboard.press("1")
        red.sees("You win!")
        watcher.sees("<b>x</b> wins")
        assert red.page.locator("#rings circle").count() == 4
        assert yellow.page.locator("b").count() == 0
        assert yellow.page.evaluate("document.documentElement.scrollWidth") == 360
        assert yellow.page.get_by_label("Column 15, from the bottom yellow, yellow, yellow").count()

        yellow.press("Rematch")
        red.press("Accept")
        yellow.column(8).tap()
        red.has_discs(1)
        red.press("Resign")
        red.press("Resign")
        yellow.sees("<b>x</b> resigned")
        assert watcher.page.locator(".tag").all_inner_texts() == ["1", "1"]
        watcher.page.goto(re.sub(r".{5}$", "wrong", link))
        watcher.sees("There is no game at this link")
        assert red.errors + yellow.errors + watcher.errors == []
    finally:
        server.kill()
        server.communicate()


def press(window, key):
    xdotool("key", key)
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        window.app.step(0, eventually(lambda kind=kind: pygame.event.get(kind)))


@needs_x
def test_browser_against_the_real_window(browser, profile, monkeypatch):
    with window_on_x(profile, monkeypatch) as window:
        window.stage.open(invitation(window.stage))
        window.wait_until(lambda: window.page.link)
        friend = Person(browser, window.page.link, **PHONE)
        friend.page.locator("#name").fill("<b>x</b>")
        friend.page.keyboard.press("Enter")
        window.wait_until(lambda: "<b>x</b>" in window.text)
        for turn in range(4):
            window.wait_until(lambda: window.page.is_aiming)
            press(window, "4")
            window.wait_until(lambda turn=turn: window.page.session.head.position.ply > 2 * turn)
            if turn == 1:
                friend.page.reload()
            if turn < 3:
                friend.column(5).tap()
        friend.sees("Player 1 wins")
        assert [game.moves for game in saved.finished(profile)] == [(3, 4, 3, 4, 3, 4, 3)]
        friend.press("Rematch")
        window.wait_until(lambda: "Accept" in window.text)
        press(window, "y")
        window.wait_until(lambda: not window.page.session.head.moves)
        friend.sees("Your move")
        window.page.close()
        friend.sees("The host has left")
    assert friend.errors == []
