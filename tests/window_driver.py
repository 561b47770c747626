"""Use the window as a player does: by sending it events."""

from unittest.mock import patch

import pygame
from support import Waiting

from fourfall.screens.home import HomePage
from fourfall.window.app import App
from fourfall.window.ui.canvas import Canvas

FRAME_MS = 50
MENU = "More"


class Driver(Waiting):
    def __init__(self, profile, size=(800, 600)):
        self.app = App(profile, size)
        self.stage = self.app.stage
        self.stage.open(HomePage(self.stage))
        self.wait(FRAME_MS)

    @property
    def page(self):
        return self.stage.page

    @property
    def showing(self):
        return type(self.page).__name__

    @property
    def widgets(self):
        return self.app.form.widgets

    @property
    def within_reach(self):
        """The names of the widgets, and of those behind a board page's menu."""
        names = set(self.widgets)
        if MENU in names:
            self.click(MENU)
            names |= set(self.widgets)
            self.keys("escape")
        return names

    @property
    def text(self):
        """All that is written in a frame."""
        with patch.object(Canvas, "text", autospec=True, side_effect=Canvas.text) as written:
            self.app.draw()
        return "\n".join(call.args[1] for call in written.call_args_list)

    @property
    def words(self):
        return " ".join(self.text.split())

    def send(self, kind, **fields):
        self.take_input([pygame.Event(kind, fields)])

    def wait(self, milliseconds):
        for _ in range(milliseconds // FRAME_MS):
            self.app.step(FRAME_MS, [])

    def key_down(self, name, mod=0):
        self.send(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=mod)

    def key_up(self, name):
        self.send(pygame.KEYUP, key=pygame.key.key_code(name), mod=0)

    def keys(self, *names, mod=0):
        for name in names:
            self.key_down(name, mod)
            self.key_up(name)

    def pad(self, *names):
        for name in names:
            button = getattr(pygame, f"CONTROLLER_BUTTON_{name}")
            self.send(pygame.CONTROLLERBUTTONDOWN, button=button)
            self.send(pygame.CONTROLLERBUTTONUP, button=button)

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)

    def click(self, *names, across=0.5, down=0.5):
        """Click widgets, so far across and down each. The menu is opened if need be."""
        for name in names:
            if name not in self.widgets and MENU in self.widgets:
                self.click(MENU)
            rect, scale = self.widgets[name].rect, self.app.canvas.scale
            at = ((rect.x + across * rect.w) * scale, (rect.y + down * rect.h) * scale)
            self.send(pygame.MOUSEMOTION, pos=at)
            self.send(pygame.MOUSEBUTTONDOWN, pos=at, button=pygame.BUTTON_LEFT)
            self.send(pygame.MOUSEBUTTONUP, pos=at, button=pygame.BUTTON_LEFT)

    def picture(self):
        return pygame.image.tobytes(self.app.canvas.surface, "RGB")
