"""Copy a position as text, and paste one."""

from collections.abc import Callable

from fourfall.connect4 import Player, Position
from fourfall.connect4.game import diagram
from fourfall.connect4.game.rules import playable
from fourfall.screens.clipboard import position_commands
from fourfall.screens.commands import Command
from fourfall.screens.connect4.board import BoardPage


def clipboard_commands(page: BoardPage, take: Callable[[Position], None]) -> list[Command]:
    """`take` gets a pasted position."""

    def paste(text: str) -> None:
        position = Position.parse(text, page.position.rules)
        playable(position.rules)
        take(position)
        if (letters := diagram.letters_in(text)) not in (diagram.LETTERS, diagram.RED_FIRST):
            page.stage.toast(diagram.swap_notice(letters, [*map(page.name_of, Player)]))

    return position_commands(page, lambda: str(page.position), paste)
