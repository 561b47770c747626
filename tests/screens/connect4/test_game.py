"""What Connect Four keeps and what it says, in both front ends."""

import pytest

from fourfall.connect4 import Position
from fourfall.screens.connect4 import saved
from fourfall.screens.connect4.game import Connect4Page
from fourfall.screens.palette import Colour
from fourfall.storage.game_store import Shelf

STARTER_WINS, OTHER_WINS = "1212121", "12121232"


@pytest.fixture
def game(two_people, screen):
    screen.click("Connect Four", "Play")
    return screen


def lines_of(stored):
    return [str(end.position) for game in stored for end in game.head().root.leaves()]


def test_a_new_game_leaves_the_last_under_saved_games(game):
    game.keys(*"445n")
    assert "kept under Your games" in game.text
    game.keys("1", "escape")
    game.click("Your games")
    assert "3 moves" in game.text
    game.keys("down", "return")
    assert str(game.page.session.position) == "445"


def test_a_new_game_keeps_one_that_came_from_a_flag(game, profile):
    lineup = game.page.session.match.lineup
    game.stage.open(Connect4Page.starting(game.stage, Position.parse("445"), lineup))
    game.keys("n")
    assert lines_of(saved.unfinished(profile)) == ["445"]


def test_undone_moves_outlast_another_move_and_saving(game, profile):
    game.keys(*"4567uuu1", "escape")
    assert lines_of(saved.unfinished(profile)) == ["41", "4567"]
    game.click("Continue")
    game.keys(*"u5yy")
    assert str(game.page.session.position) == "4567"


def test_an_undone_line_is_found_under_saved_games(game, profile):
    game.keys(*"4567uuu1", "escape")
    game.click("Your games")
    assert "Undone in the game above" in game.text
    game.keys("down", "return", "2")
    assert lines_of(saved.unfinished(profile)) == ["45672", "41"]


def test_the_newest_unfinished_game_is_offered_whoever_the_opponent_is(game, profile):
    game.keys("1", "n", "7", "escape")
    profile.change(connect4_second="beginner")
    assert "Continue" in game.text
    game.click("Continue")
    assert str(game.page.session.position) == "7"


def test_names_and_colours_outlast_a_rematch(game):
    game.keys(*STARTER_WINS)
    assert "Player 1 wins" in game.text
    game.keys("n")
    assert "Player 2 starts this time" in game.text
    game.keys("1")
    assert list(game.page.motion.discs()) == [(Colour.YELLOW, 0, 0)]
    game.keys(*STARTER_WINS[1:])
    game.wait(3500)
    assert "Player 2 wins" in game.text
    assert game.page.session.match.wins == {Colour.RED: 1, Colour.YELLOW: 1}


@pytest.mark.parametrize(("moves", "winner"), [(STARTER_WINS, 2), (OTHER_WINS, 1)])
def test_past_games_names_the_winner_of_a_rematch(game, moves, winner):
    game.keys(*OTHER_WINS, "n", *moves, "escape")
    game.click("Your games")
    titles = [f"Player {winner} wins", "Player 2 wins"]
    assert [entry.title for entry in game.page.entries] == titles
    assert game.text.count("Player 1 wins") == titles.count("Player 1 wins")


def test_replaying_the_last_move_stores_the_game_once(game, profile):
    game.keys(*STARTER_WINS, *"u1uy")
    assert (lines_of(saved.finished(profile)), saved.unfinished(profile)) == ([STARTER_WINS], [])
    assert game.page.session.match.wins == {Colour.RED: 1}


def test_a_line_tried_after_the_end_outlasts_replaying_the_end(game, profile):
    game.keys(*STARTER_WINS, *"u77uu1")
    assert "12121277" in lines_of(saved.unfinished(profile))
    assert len(saved.finished(profile)) == 1


def test_a_review_of_an_unfinished_game_says_why_not(game):
    game.keys("4", "r")
    assert "A review needs a finished game" in game.text


def test_you_win(game, profile):
    game.keys("escape")
    profile.change(connect4_second="beginner")
    start, lineup = Position.parse("121212"), game.page.lineup
    game.stage.open(Connect4Page.starting(game.stage, start, lineup))
    game.keys("1")
    assert "You win" in game.text
    assert "wins" not in game.text.lower()


def test_how_to_play_says_four_in_a_row(game):
    game.keys("/")
    assert "four in a row" in " ".join(game.text.replace("│", "").split())


@pytest.mark.usefixtures("two_people")
def test_the_keys_of_a_stored_game(terminal, profile):
    terminal.click("Connect Four", "Play")
    terminal.keys(*"45u6u")
    assert [each.summary for each in profile.games.read(Shelf(saved.UNFINISHED.name, dict))] == [
        {
            "rules": {"columns": 7, "rows": 6, "connect": 4},
            "seats": ["human", "human"],
            "names": ["Player 1", "Player 2"],
            "starter": "red",
            "start": "",
            "moves": [3, 5],
            "cursor": 1,
            "winner": None,
            "variations": [[3, 4]],
            "is_helped": True,
        }
    ]


def test_the_winner_is_marked_among_the_players(game):
    game.keys(*OTHER_WINS)
    names = game.text[: game.text.index("Winner")]
    assert names.rindex("Player 2") > names.rindex("Player 1")


def test_a_long_offer_in_the_terminal_keeps_its_count_of_moves(two_people, terminal, profile):
    profile.change(connect4_connect=5)
    terminal.click("Connect Four", "Play")
    terminal.keys(*"445", "escape")
    (offer,) = [line for line in terminal.lines if "Continue" in line]
    assert "… · 3 moves" in offer
