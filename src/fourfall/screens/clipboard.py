"""Copy a position as text, and paste one, in either game."""

from collections.abc import Callable
from functools import partial

from fourfall.screens.commands import Command, Place
from fourfall.screens.pages import Clipboard, Page


def position_commands(
    page: Page, text: Callable[[], str], take: Callable[[str], None]
) -> list[Command]:
    """None, where there is no clipboard."""

    def copy(clipboard: Clipboard) -> None:
        clipboard.copy(text())
        page.stage.toast("Copied the position")

    def paste(clipboard: Clipboard) -> None:
        if not (pasted := clipboard.paste().strip()):
            raise ValueError("there is no text to paste")
        page.stage.toast("")
        take(pasted)

    if not (clipboard := page.stage.host.clipboard):
        return []
    tool = partial(Command, place=Place.TOOL)
    return [
        tool("Copy the position", partial(copy, clipboard), ("ctrl c",), icon="copy"),
        tool("Paste a position", partial(paste, clipboard), ("ctrl v",), icon="paste"),
    ]
