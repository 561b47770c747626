"""The trainers for openers and for perfect clears, played in the real engine."""

from threading import Event

import pytest
from every_page import run, wait_for_trainer

from fourfall.screens.tetris.exercises import DealJob
from fourfall.screens.tetris.menu import TetrisMenu
from fourfall.screens.tetris.new_game import NewGame
from fourfall.screens.worker import JobContext
from fourfall.tetris import Game, Mode, Spin
from fourfall.tetris.game.openers import OPENERS

TKI = OPENERS[1]
SPUN_LINES = {"TKI": 2, "Hachispin": 1}


def place(game, step):
    wanted = step.piece.cells, step.holds
    return game.place(next(p for p in game.placements() if (p.piece.cells, p.holds) == wanted))


def start(screen, name):
    screen.stage.open(TetrisMenu(screen.stage, NewGame(seed=1)))
    run(screen.stage, name)
    return settled(screen)


def settled(screen):
    screen.wait(50)
    wait_for_trainer(screen.stage)
    screen.wait(50)
    return screen.page


def follow_the_way(screen):
    page = screen.page
    while not page.is_done:
        rest = [step.piece.kind for step in page.way[1:]]
        place(page.game, page.way[0])
        assert not settled(screen).is_lost
        assert sorted(step.piece.kind for step in page.way) == sorted(rest) or page.game.lines


@pytest.mark.parametrize("opener", OPENERS, ids=lambda opener: opener.name)
def test_every_opener_is_built_from_the_bag_that_is_dealt(opener):
    for seed in range(3):
        exercise, way = DealJob(opener, seed).run(JobContext(Event(), print))
        assert sorted(exercise.start.queue[:7]) == sorted("IOTSZJL")
        game = exercise.start.start()
        clear = [place(game, step) for step in way][-1]
        assert exercise.is_done(game)
        assert exercise.opener in (opener, opener.mirrored())
        assert game.stack == tuple(row for row in exercise.opener.rows if "." in row)
        assert game.lines == SPUN_LINES.get(opener.name, 0)
        assert clear.spin is Spin.FULL or not game.lines


def test_a_bag_may_need_the_mirror_image_or_build_neither():
    def builds(queue):
        game = Game(mode=Mode.PRACTICE, queue=queue + "OO")
        return [bool(each.way(game, each.outline)) for each in (TKI, TKI.mirrored())]

    assert builds("ILOTSZJ") == [True, False]
    assert builds("IJOTZSL") == [False, True]
    assert builds("SZTLJOI") == [False, False]


def test_an_opener_is_outlined_lost_taken_back_and_built(screen):
    page = start(screen, "Openers")
    screen.keys("tab")
    assert (settled(screen).topic, len(page.outline)) == (TKI, 7)
    screen.keys("x", "space")
    assert "cannot be built" in settled(screen).status
    assert "cannot be built" in screen.words
    screen.keys("u", "h")
    assert (settled(screen).is_lost, page.game.pieces) == (False, 0)
    follow_the_way(screen)
    screen.keys("space")
    assert ("Built!" in screen.words, page.outline, page.game.pieces) == (True, (), 7)
    screen.keys("return")
    assert (settled(screen).is_done, page.game.stack) == (False, ())


def test_every_set_up_is_cleared_by_the_way_that_is_shown(terminal):
    page = start(terminal, "Perfect clears")
    for _ in range(page.options()[0].count):
        terminal.keys("h")
        assert len(page.way) == (page.topic or 4)
        gaps = 10 * page.exercise.lines - len("".join(page.game.stack).replace(".", ""))
        assert len({cell for shape in page.outline for cell in shape.cells}) == gaps
        follow_the_way(terminal)
        assert (page.game.stack, "Perfect clear!" in terminal.words) == ((), True)
        terminal.keys("tab")
        settled(terminal)


@pytest.mark.parametrize("key", ["u", "r", "h", "return"])
def test_a_lost_clear_is_said_at_once_and_one_key_mends_it(window, key):
    page = start(window, "Perfect clears")
    before = page.game.to_fumen()
    page.game.place(
        max(page.game.placements(), key=lambda each: max(y for _, y in each.piece.cells))
    )
    settled(window)
    assert "The clear is lost." in window.words
    window.keys("space", key)
    assert (settled(window).is_lost, page.game.to_fumen()) == (False, before)
    assert bool(page.way) == (key == "h")
