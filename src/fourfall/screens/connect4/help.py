"""The "How to play" of a page that has a board, with its way to the lessons."""

from fourfall.screens.commands import Command
from fourfall.screens.connect4 import wording
from fourfall.screens.connect4.board import BoardPage
from fourfall.screens.connect4.keys import keys_command
from fourfall.screens.connect4.lessons.page import LessonsPage


def help_command(page: BoardPage, gamepad: str = wording.GAMEPAD) -> Command:
    lessons = Command(LessonsPage.title, page.opener(LessonsPage), ("l",))
    return keys_command(page, gamepad, [lessons])
