"""The system's clipboard. Where there is none, it is always empty."""

from contextlib import suppress

import pygame


def copy(text: str) -> None:
    with suppress(pygame.error):
        pygame.scrap.put_text(text)


def paste() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""
