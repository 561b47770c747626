"""The window and the terminal do the same, and offer the same."""

import pytest
from every_page import WAYS, visit

from fourfall.screens.commands import Place
from fourfall.screens.tetris.game import TetrisPage
from fourfall.screens.tetris.new_game import NewGame
from fourfall.terminal.ui.menu import Menu

# All that differs. The terminal also has the classic menu in place of the Dates page.
WINDOW_ONLY = {
    "Volume",
    "Theme",
    "Full screen",
    "Copy the position",
    "Paste a position",
    "Copy the link",
}
# The window has a card for each choice. The terminal has keys for the others.
BY_OTHER_MEANS = {
    *((way, "Mode") for way in ("tetris menu", "versus menu")),
    *((way, "Pause") for way in ("tetris", "versus", "versus bot")),
    ("openers", "Opener"),
    ("perfect clears", "Set-up"),
    *((way, "Opponent") for way in ("connect4 menu", "versus menu")),
    ("invitation", "Cancel"),
    ("on a tablet", "Stop"),
    *((way, "Speed") for way in ("replay", "versus replay")),
}


@pytest.mark.usefixtures("two_people")
def test_one_game_of_connect4(window, terminal):
    script = ["left", "return", *"445uy", "right", "space", *"u3n1212121u1n76"]
    endings = []
    for screen in (window, terminal):
        screen.click("Connect Four", "Play")
        for key in script:
            screen.keys(key)
            screen.wait(50)
        session = screen.page.session
        endings.append(
            (session.head.moves, session.phase, session.match.lineup, session.match.wins)
        )
    assert endings[0] == endings[1]
    assert (endings[0][0], endings[0][3]) == ((6, 5), {"red": 1})


def test_one_game_of_tetris(window, terminal):
    script = ["left", "left", "x", "space", "c", "z", "right", "right", "space", "up", "space"] * 2
    endings = []
    for screen in (window, terminal):
        screen.stage.open(TetrisPage(screen.stage, NewGame(seed=1)))
        screen.wait(1500)
        for key in script:
            screen.keys(key)
            screen.wait(150)
        game = screen.page.game
        endings.append((game.pieces, game.stack, game.piece, game.held, game.score, game.time))
    assert endings[0] == endings[1]
    assert endings[0][0] == script.count("space")


def names_on(page):
    commands = [command for command in page.commands() if command.place is not Place.KEY]
    return {offer.name for offer in (*commands, *page.options())}


def within_reach_in(terminal):
    """Items of a menu that can be seen when they are chosen, and commands that have a key."""
    page, view = terminal.page, terminal.app.views.top
    names = {command.name for command in page.commands() if command.hint.caps}
    names |= {entry.opening for entry in getattr(page, "entries", ())}  # Enter on an entry
    menu = view._menu if getattr(page, "dialog_title", "") else view
    for index, item in enumerate(menu.items() if isinstance(menu, Menu) else []):
        menu.selected = index
        if item.label in terminal.text:
            names.add(item.label)
    return names


@pytest.mark.parametrize(
    "way", [way for way in WAYS if not way.startswith(("dates", "trying the handling"))]
)
def test_both_offer_the_same_commands_and_settings(window, terminal, way):
    visit(window.stage, way)
    visit(terminal.stage, way)
    window.app.draw()
    offered = names_on(window.page) - {name for page, name in BY_OTHER_MEANS if page == way}
    assert offered <= window.within_reach
    assert offered - WINDOW_ONLY <= within_reach_in(terminal)
    assert names_on(terminal.page) == names_on(window.page) - WINDOW_ONLY
