"""A virtual screen, for the tests that use a real window."""

import shutil
import subprocess
import time
from contextlib import contextmanager

import pygame
import pytest
from window_driver import Driver

PATIENCE = 40

needs_x = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs xvfb and xdotool"
)


@contextmanager
def virtual_screen(monkeypatch):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        monkeypatch.setenv("SDL_FRAMEBUFFER_ACCELERATION", "0")
        try:
            yield
        finally:
            server.terminate()


@contextmanager
def window_on_x(profile, monkeypatch):
    """In this process, so that a test can look into it."""
    with virtual_screen(monkeypatch):
        driver = Driver(profile)
        try:
            focus_window(".")
            eventually(lambda: pygame.event.get() is not None and driver.app.window.focused)
            yield driver
        finally:
            driver.app.shut_down()


def focus_window(program="fourfall"):
    window = eventually(lambda: xdotool("search", "--onlyvisible", "--class", program)).strip()
    xdotool("windowfocus", "--sync", window)
    return window


def xdotool(*arguments):
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE).stdout


def eventually(attempt):
    deadline = time.monotonic() + PATIENCE
    while not (result := attempt()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result
