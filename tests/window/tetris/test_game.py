import pygame
import pytest

from fourfall.screens.tetris import records
from fourfall.tetris import Bot, Mode, Replay


@pytest.fixture
def playing(window):
    window.click("Tetris", "Play")
    window.wait(1500)
    return window


def game(window):
    return window.page.game


def top_out(window):
    while not game(window).over:
        window.keys("space")
    window.wait(1100)


def test_a_key_shows_in_the_very_next_frame(playing):
    x, picture = game(playing).piece.x, playing.picture()
    playing.key_down("left")
    assert (game(playing).piece.x, playing.picture() != picture) == (x - 1, True)


def test_the_systems_key_repeat_is_ignored(playing):
    for _ in range(3):
        playing.key_down("space")
    assert game(playing).pieces == 1


def test_losing_focus_pauses_and_releases_the_keys(playing):
    playing.wait(50)
    playing.key_down("right")
    x = game(playing).piece.x
    playing.send(pygame.WINDOWFOCUSLOST)
    playing.wait(1000)
    assert (playing.page.dialog_title, game(playing).time) == ("Paused", 50)
    playing.keys("p")
    playing.wait(1500)
    assert (game(playing).time, game(playing).piece.x) == (550, x)


def test_a_restart_is_quick_and_nothing_leaks_into_it(playing):
    playing.keys("c", "space")
    playing.key_down("left")
    playing.keys("r")
    playing.key_up("left")
    playing.wait(900)
    fresh = game(playing)
    assert (fresh.time > 0, fresh.held, fresh.score, fresh.piece.x >= 3) == (True, None, 0, True)


def test_a_finished_game_is_a_record_that_can_be_watched_and_exported(playing, home, fourfall):
    top_out(playing)
    score = game(playing).score
    assert (playing.page.dialog_title, playing.page.autosaver.is_new_best) == ("Game over", True)
    playing.click("Leave", "Your games", "Watch replay")
    playing.wait_until(lambda: playing.showing == "ReplayPage")
    playing.click("Position", across=0.999)
    assert game(playing).score == score
    playing.keys("left")
    assert game(playing).score == 0
    playing.click("Export")
    (exported,) = (home / "exports").iterdir()
    assert f"{score} points" in fourfall("tetris", "replay", exported, "--check").out
    assert str(score) in fourfall("tetris", "scores").out


def test_a_game_closed_halfway_is_offered_again(playing):
    playing.keys("space", "left", "space", "space", "space")
    stack = game(playing).stack
    playing.click("Back", "Continue")
    playing.wait_until(lambda: playing.showing == "TetrisPage")
    assert game(playing).stack == stack
    playing.wait(1000)
    top_out(playing)
    assert records.unfinished(playing.stage.profile) == []
    assert len(records.best(playing.stage.profile, Mode.MARATHON)) == 1


def test_a_gamepad_drives_the_menus_and_plays(window):
    window.app.form.focus = "Tetris"
    window.pad("A", "A")
    window.wait(1500)
    window.pad("DPAD_UP", "LEFTSHOULDER")
    window.send(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTX, value=-32000)
    window.wait(500)
    assert (game(window).pieces, bool(game(window).held)) == (1, True)
    assert min(x for x, _ in game(window).piece.cells) == 0
    window.pad("START", *["DPAD_DOWN"] * 4, "A")
    assert window.showing == "TetrisMenu"


def test_settings_by_mouse_and_by_keyboard(window, profile):
    window.click("Settings", "Ghost piece", "Hold 1")
    window.keys("z")
    assert window.widgets["Hold 1"].colour == window.widgets["Turn left 1"].colour != ""
    window.click("Handling")
    window.click("Repeat interval (ARR)", across=0.001, down=0.8)
    window.keys("up", "right", "right")
    settings = profile.settings
    assert (settings.ghost, settings.keys_hold, settings.arr) == (False, ("z", "shift"), 0)
    assert settings.das == 169


def test_tab_reaches_every_widget_and_shows_the_focus(window):
    window.click("Settings")
    picture, reached = window.picture(), set()
    for _ in window.widgets.copy():
        window.keys("tab")
        reached.add(window.app.form.focus)
    assert (reached, window.picture() != picture) == (set(window.widgets), True)


def test_nothing_is_drawn_while_nothing_moves(window):
    window.app.canvas.surface.fill("red")
    picture = window.picture()
    window.wait(1000)
    assert window.picture() == picture


def test_a_hint_outlines_a_placement_and_ends_the_record(playing):
    page = playing.page
    playing.keys("h")
    playing.wait_until(lambda: page.target)
    trial = Replay.of(page.game).play()
    for action in Bot().plan(trial):
        trial.tap(action)
    (placed,) = [event.piece for event in trial.advance(0) if event.clear]
    assert (page.target.cells, page.autosaver.counts) == (placed.cells, False)


def test_a_late_frame_does_not_turn_a_tap_into_a_slide(window, profile):
    profile.change(das=80, arr=0)
    window.click("Tetris", "Play")
    window.wait(1500)
    x = game(window).piece.x
    window.key_down("left")
    window.app.step(100, [pygame.Event(pygame.KEYUP, key=pygame.K_LEFT, mod=0)])
    assert game(window).piece.x == x - 1
    window.key_down("left")
    window.app.step(100, [])
    assert min(x for x, _ in game(window).piece.cells) == 0


@pytest.mark.parametrize("side", ["left", "right"])
def test_shift_means_both_keys(playing, side):
    playing.keys(f"{side} shift")
    assert game(playing).held


def test_left_and_right_shift_can_be_bound_apart(window, profile):
    window.click("Settings", "Hard drop 2")
    window.keys("right shift")
    assert profile.settings.keys_hard_drop == ("space", "right shift")
    window.click("Back", "Tetris", "Play")
    window.wait(1500)
    window.keys("right shift")
    assert (game(window).pieces, game(window).held) == (1, None)
    window.keys("left shift")
    assert (game(window).pieces, bool(game(window).held)) == (1, True)


def test_the_bot_plays_until_the_player_takes_over(window):
    window.click("Tetris", "Watch the bot")
    window.keys("left shift", "=", "=", "=")
    window.wait_until(lambda: game(window).lines)
    window.keys("left")
    pieces = game(window).pieces
    window.wait(1000)
    assert (game(window).pieces, window.page.autosaver.counts) == (pieces, False)
