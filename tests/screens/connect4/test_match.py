"""Names, colours, resigning, the end of a game and the progress page, in both front ends."""

import pytest
from every_page import play_tetris, run
from wcwidth import width

from fourfall._support.levels import HUMAN, Level
from fourfall.connect4 import Player, Position, Rules
from fourfall.screens.connect4 import saved
from fourfall.screens.connect4.game import Connect4Page
from fourfall.screens.connect4.match import Lineup
from fourfall.screens.connect4.puzzles.progress import ATTEMPTS, PuzzleAttempt
from fourfall.screens.connect4.tree import GameNode
from fourfall.screens.inputs import WHEEL_DOWN, Input
from fourfall.screens.palette import Colour
from fourfall.screens.profile import Profile
from fourfall.screens.tetris.wording import panel_figures
from fourfall.terminal.ui.sheet import Sheet
from fourfall.tetris import Game

WIDE_NAME = "太郎" * 12


def start(screen, moves, opponent=Level.NOVICE, rules=None):
    position = Position.parse(moves, rules or Rules())
    screen.stage.open(Connect4Page.starting(screen.stage, position, Lineup.of(HUMAN, opponent)))


def type_name(screen, text):
    screen.click("Connect Four", "Board and colours", "Your name")
    screen.type(text) if hasattr(screen, "type") else screen.keys(*text)


@pytest.mark.usefixtures("two_people")
def test_a_typed_name_is_remembered_and_kept_with_the_game(screen, profile):
    type_name(screen, "Zoë Quinnx")
    screen.keys("backspace" if hasattr(screen, "type") else "\x7f", "return", "escape")
    screen.keys(*() if hasattr(screen, "type") else ["up"] * 2, "return", *"1212121")
    assert "Zoë Quinn wins!" in screen.text
    profile.change(player_name="Other")
    assert saved.finished(profile)[0].lineup.names[Colour.RED] == "Zoë Quinn"
    with Profile() as later:
        assert later.settings.player_name == "Other"


def test_a_name_stops_at_24_characters_and_escape_keeps_the_former(screen, profile):
    type_name(screen, "n" * 30)
    screen.keys("return")
    screen.click("Your name")
    screen.page.editor.type("x")
    screen.keys("escape")
    assert profile.settings.player_name == "n" * 24


def test_capitals_and_signs_from_a_terminal_that_reports_each_key(terminal, profile):
    keys = ["\x1b[97:65;2u", "\x1b[97:65;2:3u", "\x1b[113u", "\x1b[32u", "\x1b[49:33;2u"]
    type_name(terminal, [*keys, "\x1b[98;65u", "\x1b[120;5u", "\x1b[57441;2u", "return"])
    assert profile.settings.player_name == "Aq !B"


@pytest.mark.parametrize("name", ["a\x1b[31m", "a\nb", "\u202eab", "n" * 25, 7])
def test_a_name_that_is_not_short_plain_text_is_refused(profile, name):
    with pytest.raises(ValueError, match="plain text of at most 24 characters"):
        profile.change(player_name=name)


def test_a_stored_name_loses_its_control_characters(terminal, profile):
    start(terminal, "121212")
    terminal.keys("1")
    (game,) = (each.summary for each in profile.games.read(saved.FINISHED))
    game.names = "A\x1b\x07n", "b" * 99
    profile.games.save(saved.FINISHED, "edited", game)
    assert list(saved.finished(profile)[0].lineup.names.values()) == ["An", "b" * 24]


@pytest.mark.usefixtures("two_people")
def test_wide_names_keep_the_terminal_in_line(terminal, profile):
    terminal.app.device.painter._is_unicode = True
    profile.change(player_name=WIDE_NAME, friend_name="e\u0301🙂" * 8)
    terminal.click("Connect Four")
    frames = [terminal.lines]
    terminal.click("Play")
    for keys in ("1", ["g"], ["escape", *"212121"], "n", ["escape"]):
        terminal.keys(*keys)
        frames.append(terminal.lines)
    terminal.click("Your games")
    assert "… wins!" in "".join(frames[3])
    assert {width(line) for frame in (*frames, terminal.lines) for line in frame} == {80}


@pytest.mark.parametrize(("x", "shown"), [(1, " x郎 "), (2, "太x  "), (4, "太郎x")])
def test_half_of_a_wide_character_is_never_left(x, shown):
    sheet = Sheet(5, 1, 0, is_unicode=True)
    sheet.put(0, 0, "太郎太")
    sheet.put(x, 0, "x")
    assert "".join(cell.character for cell in sheet.rows[0]) == shown


@pytest.mark.parametrize("opponent", ["human", "novice"])
def test_colour_and_who_starts_are_chosen_apart(screen, profile, opponent):
    profile.change(connect4_second=opponent, player_name="Ann")
    screen.click("Connect Four")
    menu = screen.page
    screen.click("Board and colours")

    def choose(name):
        screen.click(name, **({"across": 0.75} if hasattr(screen, "type") else {}))
        lineup = menu.lineup
        return lineup.names[Colour.YELLOW], lineup.starter

    assert choose("Your colour") == ("Ann", Colour.YELLOW)
    assert choose("Who starts") == ("Ann", Colour.RED)
    assert menu.lineup.seats == {Colour.RED: opponent, Colour.YELLOW: "human"}


@pytest.mark.usefixtures("two_people")
def test_resigning_asks_counts_and_is_stored_once(screen, profile):
    screen.click("Connect Four", "Play")
    screen.keys(*"445g", "escape")
    assert not screen.page.session.is_finished
    screen.keys("g")
    screen.click("Resign")
    assert "Player 2 resigned" in screen.text
    screen.keys(*"1uy1g")
    session = screen.page.session
    assert (str(session.position), session.match.wins) == ("445", {Colour.RED: 1})
    assert saved.unfinished(profile) == []
    screen.keys("escape")
    screen.click("Your games")
    assert [entry.title for entry in screen.page.entries] == ["Player 1 wins by resignation"]
    screen.keys("return")
    assert (screen.page.subtitle, screen.page.note().heading) == ("Review", "The whole game")


def test_it_is_the_person_who_resigns_while_the_computer_thinks(screen, profile):
    start(screen, "4")
    run(screen.stage, "Resign", "Resign")
    screen.wait(1000)
    assert "Novice wins" in screen.text
    assert screen.page.celebration is None
    assert [(g.moves, g.winner) for g in saved.finished(profile)] == [((3,), Player.SECOND)]


@pytest.mark.parametrize("is_calm", [False, True])
def test_a_win_is_celebrated_briefly_unless_motion_is_reduced(screen, profile, is_calm):
    profile.change(reduced_motion=is_calm)
    start(screen, "121212")
    screen.keys("1")
    for milliseconds in (1000, 1000):
        screen.stage.advance(milliseconds)
    party = screen.page.celebration
    assert bool(party and list(party.confetti())) is not is_calm
    assert "You win!" in screen.text
    screen.stage.advance(3000)
    assert not screen.page.is_moving


def test_a_draw_has_a_banner(screen):
    start(screen, "123412342143214", HUMAN, Rules(columns=4, rows=4))
    screen.keys("3")
    assert "The board is full" in screen.text


def test_progress_counts_results_and_judges_each_game_once(window, terminal, profile):
    for moves, level, resigned in (
        ("1212121", Level.NOVICE, None),
        ("44", Level.STRONG, Player.FIRST),
    ):
        head = GameNode.leading_to(Position.parse(moves))
        saved.Connect4Autosaver(profile).save(Lineup.of(HUMAN, level), head, head, resigned)
    start(terminal, "121212")  # A win from a set-up position does not count.
    terminal.keys("1", "escape")
    start(terminal, "121212", HUMAN)
    terminal.keys("1", "escape")
    profile.games.save(ATTEMPTS, "attempt", PuzzleAttempt("puzzle", solved=True))
    window.click("Connect Four", "Your games")
    played = {level: score for level, score in window.page.record.items() if sum(score)}
    assert played == {"novice": (1, 0, 0), "strong": (0, 0, 1)}
    window.wait_until(lambda: not window.page.accuracies.waiting)
    assert window.page.accuracies.shares[0] < window.page.accuracies.shares[1] == 1
    terminal.click("Connect Four", "Your games")
    assert "Last game 100%" in terminal.text
    assert "Puzzles solved: 1" in terminal.text


def test_home_offers_the_last_unfinished_game_and_the_daily_puzzle(screen):
    assert "Continue" not in screen.text
    start(screen, "", HUMAN)
    screen.keys("4", "4", "q")
    assert "Continue Connect Four" in screen.text
    play_tetris(screen.stage, 4)
    screen.page.close()
    assert "Continue Tetris" in screen.text
    screen.click("Continue Tetris")
    assert screen.page.game.pieces == 4
    screen.stage.close(screen.stage.pages[1])
    screen.keys("p")
    assert screen.page.title == "Daily puzzle"


def test_the_mouse_wheel_plays_no_move_in_a_terminal(terminal):
    start(terminal, "", HUMAN)
    terminal.app.step(0, [Input(WHEEL_DOWN)])
    assert terminal.page.position.ply == 0


def test_a_marathon_s_bar_does_not_fall_back_within_a_level():
    game, shares = Game(level=5, seed=1), []
    for lines in (39, 40, 49):
        engine = game.engine
        engine.snapshot = engine.snapshot._replace(lines=lines)
        shares.append(round(panel_figures(game).share, 2))
    assert shares == [0.78, 0.8, 0.98]


@pytest.mark.usefixtures("two_people")
def test_a_wide_board_takes_a_number_of_two_digits(screen, profile):
    profile.change(connect4_columns=15)
    screen.click("Connect Four", "Play")
    screen.keys("1", "2", "3", "1", "return")
    assert screen.page.position.moves == (11, 2, 0)
