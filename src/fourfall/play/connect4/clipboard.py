"""Copy a position as text, and paste one."""

from collections.abc import Callable
from functools import partial

from fourfall.connect4 import Player, Position
from fourfall.connect4.game import diagram
from fourfall.connect4.game.playable import playable
from fourfall.play.commands import Command, Place
from fourfall.play.connect4.board import BoardPage
from fourfall.play.pages import Clipboard


def clipboard_commands(page: BoardPage, take: Callable[[Position], None]) -> list[Command]:
    """None, where there is no clipboard. `take` gets a pasted position."""

    def copy(clipboard: Clipboard) -> None:
        clipboard.copy(str(page.position))
        page.stage.toast("Copied the position")

    def paste(clipboard: Clipboard) -> None:
        if not (text := clipboard.paste().strip()):
            raise ValueError("there is no text to paste")
        position = Position.parse(text, page.position.rules)
        playable(position.rules)
        page.stage.toast("")
        take(position)
        if (letters := diagram.letters_in(text)) != diagram.LETTERS:
            page.stage.toast(diagram.swap_notice(letters, [*map(page.name_of, Player)]))

    if not (clipboard := page.stage.host.clipboard):
        return []
    tool = partial(Command, place=Place.TOOL)
    return [
        tool("Copy the position", partial(copy, clipboard), ("ctrl c",), icon="copy"),
        tool("Paste a position", partial(paste, clipboard), ("ctrl v",), icon="paste"),
    ]
