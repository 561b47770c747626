"""Photograph the real terminal front end for the docs, as an emulator renders it."""

import os
import sys
import tempfile
from pathlib import Path

import pygame

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))
from terminal_driver import Session  # noqa: E402

CELL = (12, 24)
SHOTS = {
    "terminal-tetris": (["tetris", "--terminal", "--autoplay", "--seed", "3"], "====", "T-spin"),
    "terminal-connect4": (
        ["connect4", "--terminal", "--position", "35533342236252"],
        "a",
        "can force",
    ),
}


def render(screen) -> pygame.Surface:
    font = pygame.font.SysFont("dejavusansmono,menlo,consolas,monospace", 20)
    picture = pygame.Surface((screen.columns * CELL[0], screen.lines * CELL[1]))
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell, rect = screen.buffer[y][x], pygame.Rect((x * CELL[0], y * CELL[1]), CELL)
            picture.fill(f"#{cell.bg}", rect)
            if cell.data == "▀":
                picture.fill(f"#{cell.fg}", rect.move_to(height=rect.h // 2))
            else:
                font.bold = cell.bold
                picture.blit(font.render(cell.data, True, f"#{cell.fg}"), rect)
    return picture


def main() -> None:
    pygame.font.init()
    for name, (arguments, keys, awaited) in SHOTS.items():
        with tempfile.TemporaryDirectory() as os.environ["FOURFALL_HOME"]:
            session = Session(*arguments)
            session.until("╭")
            session.send(keys)
            session.until(awaited)
            session.read(0.5)
            pygame.image.save(render(session.screen), ROOT / "docs" / "images" / f"{name}.png")
            session.close()


if __name__ == "__main__":
    main()
