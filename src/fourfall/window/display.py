"""Whether there is a screen to open a window on."""

import os

import pygame

# SDL falls back to these, which show nothing. Tests ask for the dummy by name.
UNSEEN_DRIVERS = ("offscreen", "dummy")


def is_available() -> bool:
    try:
        pygame.display.init()
    except pygame.error:
        return False
    driver = pygame.display.get_driver()
    return driver not in UNSEEN_DRIVERS or os.environ.get("SDL_VIDEODRIVER") == driver == "dummy"
