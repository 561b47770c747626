"""The first page: one card for each thing to do."""

from fourfall.play.commands import Command, Place
from fourfall.play.connect4.menu import Connect4Menu
from fourfall.play.dates.page import DatesPage
from fourfall.play.join import JOIN, ask_for_link
from fourfall.play.pages import Page, PageMaker
from fourfall.play.settings import settings_command
from fourfall.play.tetris.menu import TetrisMenu

CARDS: dict[str, tuple[str, PageMaker]] = {
    Connect4Menu.title: ("With a friend, or the computer.", Connect4Menu),
    TetrisMenu.title: ("Alone, against a friend, or the bot.", TetrisMenu),
    DatesPage.title: ("Any weekday, and the days between.", DatesPage),
}


class HomePage(Page):
    title = "fourfall"

    def text(self) -> list[str]:
        return ["What would you like to do?"]

    def commands(self) -> list[Command]:
        cards = [
            Command(name, self.opener(make), place=Place.CARD, detail=detail)
            for name, (detail, make) in CARDS.items()
        ]
        leave = Command("Quit", self.close, ("q", "ctrl q"), icon="close", place=Place.TOOL)
        join = Command(JOIN, self.opener(ask_for_link), ("j",), icon="link")
        return [*cards, join, settings_command(self), leave]
