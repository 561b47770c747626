"""The help of a page that has a board: the aim of the game, and that page's keys."""

from collections.abc import Sequence

from fourfall.screens.commands import HELP_KEYS, Command, Place
from fourfall.screens.connect4 import wording
from fourfall.screens.connect4.board import BoardPage
from fourfall.screens.dialogs import HelpPage
from fourfall.screens.pages import Stage


def keys_command(page: BoardPage, gamepad: str, links: Sequence[Command] = ()) -> Command:
    def make(stage: Stage) -> HelpPage:
        keys = [command.hint for command in page.commands() if "return" not in command.keys]
        about = wording.how_to_play(page.position.rules)
        return HelpPage(stage, about, page.board_keys + keys, gamepad, links)

    return Command(HelpPage.title, page.opener(make), HELP_KEYS, icon="help", place=Place.TOOL)
