"""Practice, and the trial of the handling."""

from pathlib import Path

import pygame
import pytest
from every_page import SEVEN_PAGES

from fourfall.screens.tetris.menu import page_for
from fourfall.screens.tetris.new_game import NewGame
from fourfall.tetris import Bot, Game, Mode, Piece
from fourfall.tetris.formats.fumen import read_pages, write_pages
from fourfall.tetris.game.practice import Fumen
from fourfall.window.ui import clipboard

SLOT = ["##........", "#...######", "##.#######"]
FUMEN = Game(stack=SLOT, queue="TOISZJL", held="L").to_fumen()


def start(screen, fumen=None, queue=""):
    wanted = NewGame(mode=Mode.PRACTICE, fumen=fumen and Fumen(fumen), queue=queue, seed=1)
    screen.stage.open(page_for(screen.stage, wanted))
    screen.wait(50)
    return screen.page


def answer(screen, key, text):
    screen.keys(key)
    screen.page.editor.type(text)
    screen.keys("return")


def test_placements_and_edits_are_undone_and_redone_in_order(screen):
    page, seen = start(screen, FUMEN), []
    for step in (
        lambda: screen.keys("space"),
        lambda: answer(screen, "n", "i, i o"),
        lambda: screen.keys("space"),
        lambda: answer(screen, "m", ""),
    ):
        seen.append((page.game.stack, page.game.piece.kind, page.game.held))
        step()
    last = page.game.stack, page.game.piece.kind, page.game.held
    assert ([kind for _, kind, _ in seen], last[1:]) == (list("TOII"), ("I", None))
    for key, states in (("u", seen[::-1]), ("y", [*seen[1:], last]), ("u", seen[::-1])):
        for state in states:
            screen.keys(key)
            assert (page.game.stack, page.game.piece.kind, page.game.held) == state
    screen.keys("left", "space")
    assert not page.editor.can_redo


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [("n", "TIX", "'X' is not a piece"), ("m", "TI", "one piece"), ("e", "v115@", "damaged")],
)
def test_bad_text_is_named_and_changes_nothing(terminal, key, text, cause):
    page = start(terminal, FUMEN)
    answer(terminal, key, text)
    assert (cause in terminal.stage.message, page.game.to_fumen()) == (True, FUMEN)


def test_painting_is_kept_for_next_time(window):
    page = start(window)
    window.click("Brush T")
    well, scale = window.widgets["Well"].well, window.app.canvas.scale
    points = [[scale * value for value in well.cell(x, 0).center] for x in (0, 1, 2, 30)]
    window.send(pygame.MOUSEBUTTONDOWN, pos=points[0], button=pygame.BUTTON_LEFT)
    for point in points[1:]:
        window.send(pygame.MOUSEMOTION, pos=point)
    window.send(pygame.MOUSEBUTTONUP, pos=points[-1], button=pygame.BUTTON_LEFT)
    window.click("Well", across=0.15, down=0.99)
    assert page.game.stack == ("T.T.......",)
    window.keys("u", "u")
    assert page.game.stack == ()
    window.keys("y", "space", "escape")
    assert start(window).game.stack == ("TTT.......",)


def test_a_fumen_is_pasted_and_copied(window, monkeypatch):
    copied = []
    monkeypatch.setattr(clipboard, "paste", lambda: f"https://example.org/?{FUMEN}")
    monkeypatch.setattr(clipboard, "copy", copied.append)
    page = start(window)
    window.keys("v", "c", mod=pygame.KMOD_CTRL)
    assert (list(page.game.stack), page.game.held, copied) == (SLOT, "L", [FUMEN])


def test_gravity_is_off_until_it_is_asked_for(terminal):
    page, heights = start(terminal), []
    for key in ("g", "g", "g"):
        terminal.wait(1_000)
        heights.append(page.game.piece.bottom)
        terminal.keys(key)
    assert heights == [19, 18, 18]


def test_the_bots_three_best_placements_are_shown(screen):
    page = start(screen, FUMEN)
    screen.keys("h")
    screen.wait_until(lambda: page.suggestions)
    assert [plan.piece for plan in page.suggestions] == [
        p.piece for p, _ in Bot().rank(page.game)[:3]
    ]
    assert "1. " in screen.text


def test_a_perfect_clear_is_the_first_hint_and_is_named(screen):
    stack = ["####....##", "####...###", "####..####", "####...###"]
    page = start(screen, Game(stack=stack, queue="ILSJIOTZ").to_fumen())
    screen.keys("h")
    screen.wait_until(lambda: page.suggestions)
    assert page.text()[0] == "1. Perfect clear in 3. The I"


def test_a_finesse_fault_is_taken_back_and_the_keys_are_shown(screen):
    page = start(screen, Game(queue="O").to_fumen())
    screen.keys("f", "left", "left", "left", "space")
    assert (page.game.pieces, page.game.piece.x) == (0, 4)
    assert [label for _, label in page.better_keys()] == [
        "Hold to the wall",
        "Tap right",
        "Hard drop",
    ]
    assert "Hold to the wall" in screen.text
    screen.keys("left", "space")
    assert (page.game.pieces, page.better_keys()) == (1, [])


def test_handling_is_typed_and_felt(window, profile):
    window.click("Settings", "Handling", "Type DAS cut delay")
    for text in ("1001", "abc", "640"):
        window.page.editor.set("")
        window.type(text)
        window.keys("return")
    window.click("Player", across=0.9)
    window.click("Repeat interval (ARR)", across=0.001, down=0.8)
    assert (profile.settings.das_cut, profile.settings.second_arr, profile.settings.arr) == (
        640,
        0,
        33,
    )
    window.click("Try it")
    window.key_down("left")
    window.wait(200)
    assert min(x for x, _ in window.page.side.game.piece.cells) == 0
    window.keys("escape")
    assert (window.showing, window.page.is_trying) == ("HandlingPage", False)


def test_an_opener_that_starts_empty_shows_its_pieces_and_steps(screen):
    page = start(screen, SEVEN_PAGES)
    assert "Page 1 of 7" in screen.words
    assert (page.game.piece.kind, page.game.stack, len(page.outline)) == ("I", (), 7)
    screen.keys(".", ".", ",")
    assert (page.game.stack, "Page 2 of 7" in screen.words) == (("...IIII...",), True)
    screen.keys("u")
    assert "Page 3 of 7" in screen.words


def test_empty_pages_are_passed_over_or_named(terminal):
    start(terminal, write_pages([], [None, None, Piece("O", "0", 0, 0)]))
    assert "Page 3 of 3" in terminal.words
    start(terminal, "v115@vhAAgH")
    assert "Page 1 of 1 is empty" in terminal.words


def test_a_page_becomes_an_outline_that_sinks_with_a_clear(screen):
    page = start(
        screen, Game(stack=["OO........", "OO.......T", "###IIII###"], queue="I").to_fumen()
    )
    screen.keys("o")
    assert (page.game.stack, len(page.outline)) == (("###....###",), 3)
    screen.keys("space")
    assert dict(page.outline) == {"O": {(0, 0), (1, 0), (0, 1), (1, 1)}, "T": {(9, 0)}}


def test_a_pattern_deals_again_at_each_restart(screen):
    page, queues = start(screen, FUMEN, "T,[SZ]!,*p3"), set()
    for _ in range(8):
        queues.add(page.game.piece.kind + "".join(page.game.queue))
        screen.keys("space", "r")
    assert ({queue[:3] for queue in queues}, list(page.game.stack)) == ({"TSZ", "TZS"}, SLOT)
    answer(screen, "n", "[I]")
    assert page.game.piece.kind == "I"


@pytest.mark.parametrize("undone", ["IOT", "[SZ]!"])
def test_the_queue_prompt_shows_the_pattern_that_undo_has_brought_back(terminal, undone):
    start(terminal, FUMEN, "T,*p4")
    answer(terminal, "n", undone)
    terminal.keys("u", "n")
    assert terminal.page.editor.text == "T,*p4"


def test_what_was_played_is_saved_as_pages(terminal):
    page, seen = start(terminal, FUMEN), []
    for keys in (("space",), ("c", "left", "space"), ("space", "u", "x", "space"), ("w",)):
        seen.append((list(page.game.stack), page.game.piece.kind, page.game.held))
        terminal.keys(*keys)
    text = Path(terminal.stage.message.removeprefix("Saved as ")).read_text()
    assert [(each.stack, each.queue[0], each.held) for each in read_pages(text)] == seen
