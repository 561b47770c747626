"""Whether there is a screen to open a window on."""

import os

import pygame

# SDL falls back to these, which show nothing. Tests ask for the dummy by name.
UNSEEN_DRIVERS = ("offscreen", "dummy")


def is_available() -> bool:
    try:
        pygame.display.init()
        # A display can start, and still refuse every window.
        probe = pygame.Window(size=(1, 1), hidden=True)
        probe.get_surface()
        probe.destroy()
    except pygame.error:
        return False
    driver = pygame.display.get_driver()
    return driver not in UNSEEN_DRIVERS or os.environ.get("SDL_VIDEODRIVER") == driver == "dummy"
