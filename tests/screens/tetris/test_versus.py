"""A match, on either screen."""

import json
import sys

import pygame
import pytest
from every_page import run

from fourfall.screens.inputs import Input, Stroke
from fourfall.screens.tetris import records
from fourfall.screens.tetris.new_game import NewGame
from fourfall.screens.tetris.round_page import START_COUNTDOWN_MS
from fourfall.screens.tetris.versus import VersusPage
from fourfall.screens.tetris_well.round import VERSUS_DELAY_MS
from fourfall.tetris import Bot, Mode


def start(screen, opponent="human", **wanted):
    page = VersusPage(screen.stage, NewGame(mode=Mode.VERSUS, opponent=opponent, **wanted))
    screen.stage.open(page)
    screen.wait_until(lambda: page.game.time >= 0 or page.round.has_ended)
    return page


def games(page):
    return [side.game for side in page.round.sides]


def lose_round(screen, side):
    while not screen.page.round.has_ended:
        screen.keys(["space", "return"][side])


def test_a_beginner_starts_a_match_from_the_menu(screen, profile):
    profile.change(tetris_mode="versus")
    screen.click("Tetris", "Play")
    # The game's clock waits for each plan, so that a slow machine does not slow the bot.
    while games(screen.page)[1].pieces < 2 and not screen.page.round.has_ended:
        screen.wait(50)
        screen.finish_thinking()
    own, bots = games(screen.page)
    assert 3_900 <= bots.time < 8_000  # half a piece a second
    assert (own.seed, "Beginner" in screen.text) == (bots.seed, True)


def test_two_people_have_their_own_keys_and_handling(screen, profile):
    profile.change(second_das=50, second_arr=0)
    left, right = games(start(screen, seed=1))
    screen.keys("a", "a", "w", "right", "/")
    assert (left.piece.state, left.held, right.piece.state, right.held) == ("R", None, "0", "I")
    assert (left.piece.x, left.handling.das, right.handling.das) == (1, 167, 50)


def test_the_first_gamepad_is_the_second_persons(window, profile):
    profile.change(second_gamepad=True)
    left, right = games(start(window))
    for pad in (4, 4, 2):
        for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            window.send(kind, button=pygame.CONTROLLER_BUTTON_DPAD_UP, instance_id=pad)
    window.keys("c", "return")
    assert (left.pieces, right.pieces, bool(left.held), right.held) == (1, 2, True, None)


def test_an_attack_flies_waits_and_rises_and_the_danger_is_shown(screen):
    page, bot = start(screen, seed=1), Bot(nodes=2_000)
    left, right = games(page)
    while not right.pending:
        left.place(bot.rank(left)[0][0])
        screen.wait(50)
    assert [flight.rows for flight in page.side.effects.flying_attacks()] == [right.pending]
    while right.pending < 10:
        left.place(bot.rank(left)[0][0])
        screen.stage.advance(1)
    screen.wait(500)
    assert "Danger" not in screen.text
    while "Danger" not in screen.text:
        screen.keys("return")
        assert not right.over
    assert any("#" in row for row in right.stack)


def test_a_match_is_counted_kept_watched_and_exported(screen, profile, home, fourfall):
    page = start(screen, first_to=3)
    for loser in (0, 1, 1):
        lose_round(screen, loser)
        assert "Round won" in screen.text
        if loser:
            screen.keys("r")
            assert page.round.is_live  # a restart skips the moment
        screen.wait_until(lambda: page.round.is_live and page.game.time >= 0)
    screen.keys("r")  # but does nothing in the middle of a round
    lose_round(screen, 1)
    screen.keys("space", "return", "q")  # frantic keys press nothing
    screen.wait(VERSUS_DELAY_MS)
    assert (page.wins, page.dialog_title) == ([3, 1], "Player 1 wins")
    stacks = [game.stack for game in games(page)]
    run(screen.stage, "Replay")
    screen.wait_until(lambda: screen.page.title == "Replay")
    screen.keys("n", "n", "n", "right", "e")
    assert ([well.game.stack for well in screen.page.wells], screen.page.wins) == (stacks, [3, 1])
    (exported,) = (home / "exports").iterdir()
    assert json.loads(fourfall("tetris", "replay", exported, "--json").out)["winners"] == [
        1,
        0,
        0,
        0,
    ]
    screen.stage.close(page)
    assert [record.summary.wins for record in records.finished(profile)] == [[3, 1]]


def test_a_match_that_is_left_keeps_its_rounds(terminal, profile):
    page = start(terminal)
    lose_round(terminal, 0)
    page.close()
    assert [record.summary.wins for record in records.finished(profile)] == [[0, 1]]


def test_a_pause_stops_both_wells(terminal):
    page = start(terminal)
    terminal.stage.handle(Input("p", Stroke.TAP))
    times = [game.time for game in games(page)]
    terminal.wait(START_COUNTDOWN_MS)
    assert [game.time for game in games(page)] == times
    run(terminal.stage, "Resume")
    terminal.wait(START_COUNTDOWN_MS)
    assert min(game.time for game in games(page)) > max(times)


def test_an_outside_bot_plays(terminal):
    page = start(terminal, f'"{sys.executable}" -m fourfall tetris tbp --seconds 0.002')
    terminal.wait_until(lambda: games(page)[1].pieces == 3)
    assert not page.round.has_ended


def test_an_outside_bot_that_dies_forfeits_with_the_cause(terminal):
    page = start(terminal, f'"{sys.executable}" -c "raise SystemExit(3)"', first_to=1)
    assert (page.wins, "exited with status 3" in terminal.stage.message) == ([1, 0], True)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"version": 2}, "newer fourfall"),
        ({"names": ["one"]}, "$.names"),
        ({"winners": [True]}, "$.winners[0]"),
        ({"rounds": [[{}, {}]]}, "not a fourfall Tetris replay"),
        ({"rounds": []}, "$.rounds"),
        ({"winners": [0, 1]}, "one winner for each round"),
    ],
)
def test_a_damaged_match_is_refused(terminal, fourfall, tmp_path, damage, cause):
    page = start(terminal)
    lose_round(terminal, 0)
    (path := tmp_path / "match.json").write_text(
        json.dumps(json.loads(page.recorded().to_json()) | damage)
    )
    done = fourfall("tetris", "replay", path, "--check")
    assert (done.status, cause in done.err) == (1, True)


def test_one_stray_key_does_not_end_a_match(terminal):
    page = start(terminal, "beginner")
    terminal.keys("q")
    assert (terminal.page, page.dialog_title) == (page, "Paused")


def test_the_bots_finesse_is_shown_nowhere(terminal, profile):
    profile.change(live_statistics=True)
    wanted = NewGame(mode=Mode.VERSUS, opponent="beginner", first_to=1, seed=1)
    terminal.stage.open(page := VersusPage(terminal.stage, wanted))
    assert ["Finesse faults" in page.live_figures(side) for side in (0, 1)] == [True, False]
    terminal.wait_until(lambda: page.game.time > 0)
    while not page.game.over:
        page.game.tap("hard_drop")
    terminal.wait(100)
    assert page.report().figures()["Finesse faults"] == ["0", "–"]
    assert (page.report().face, page.recorded().bots) == (("beginner", True), [1])
