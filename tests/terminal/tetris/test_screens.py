"""The characters that the Tetris views draw."""

import pytest
from tetris_driver import Player

from fourfall.screens.pages import Views
from fourfall.screens.tetris.menu import TetrisMenu
from fourfall.terminal.ui.sheet import Sheet
from fourfall.terminal.views import VIEWS
from fourfall.tetris import Mode


def screen(stage):
    sheet = Sheet(80, 23, colours=0, is_unicode=True)
    Views(stage, VIEWS).top.draw(sheet)
    return ["".join(cell.character for cell in row) for row in sheet.rows]


def well(stage):
    """Its rows from the top down, with one character for each cell."""
    return [line[30:50:2].replace(" ", ".") for line in screen(stage)[:22]]


def figure(stage, caption):
    """What stands under a caption."""
    lines = screen(stage)
    (y,) = [y for y, line in enumerate(lines) if caption in line]
    return lines[y + 1][lines[y].index(caption) - 1 :].split()[0]


def cells_of(rows, mark):
    return {(x, y) for y, row in enumerate(rows[::-1]) for x, c in enumerate(row) if c == mark}


@pytest.fixture
def player(profile):
    profile.change(patterns=True)
    return Player(profile)


def test_the_stack_the_piece_and_its_ghost_are_drawn(player):
    player.start(seed=1).tap("left", "left", "left", "space", "right", "space", "x", "space")
    game, rows = player.game, well(player.stage)
    assert tuple(row.replace("░", ".") for row in rows[-len(game.stack) :]) == game.stack
    assert cells_of(rows, game.piece.kind) == game.piece.cells
    assert cells_of(rows, "░") == game.ghost.cells


def test_a_pause_hides_the_pieces(player):
    kind = player.start(seed=1).game.piece.kind
    text = "\n".join(screen(player.tap("space", "p").stage))
    assert ("Paused" in text, kind * 2 in text) == (True, False)


def test_ultra_counts_down_the_time_left(player):
    assert figure(player.start(mode=Mode.ULTRA).wait(1500).stage, "Time left") == "1:58.50"


def test_sprint_leads_with_the_lines_left(player):
    assert figure(player.start(mode=Mode.SPRINT).stage, "Lines left") == "40"


def test_a_hint_shows_that_the_record_is_forfeit(player):
    stage = player.start().stage
    assert "no record" not in "".join(screen(stage))
    player.tap("h")
    assert ("no record" in "".join(screen(stage)), "no record" in stage.message) == (True, True)


def test_zens_card_does_not_deny_its_clock(player, profile):
    profile.change(tetris_mode=Mode.ZEN)
    player.stage.open(TetrisMenu(player.stage))
    text = "".join(screen(player.stage))
    assert ("as long as you like" in text, "clock" in text) == (True, False)
