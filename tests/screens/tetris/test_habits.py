"""What each habit cost, in games that are small enough to work out by hand."""

from fourfall.screens.tetris.habits import PlayedGame, costliest_habits
from fourfall.tetris import Game, Replay


def habits(game, **who):
    found = costliest_habits([PlayedGame(Replay.of(game))], **who)
    return [(habit.name, habit.times, habit.figure) for habit in found]


def dithering(mode):
    """Eight Os, each after four needless presses 100 ms apart, and one after 5 s of thought."""
    game = Game(mode=mode, seed=1, queue="O" * 9)
    for number in range(8):
        game.advance(5_000 * (number == 1))
        for action in ("left", "right", "left", "right", "hard_drop"):
            game.advance(100)
            game.tap(action)
    return game


def test_a_race_counts_finesse_and_pauses_in_seconds():
    assert habits(dithering("sprint")) == [("Pauses", 1, "5.0 s"), ("Finesse", 32, "3.2 s")]
    assert habits(dithering("sprint"), is_bot=True) == []
    assert habits(dithering("marathon")) == []


def test_singles_cost_score_and_attack_but_no_time():
    found = {}
    for mode in ("marathon", "versus", "sprint"):
        game = Game(mode=mode, seed=1, stack=["L........."] + ["LLL....LLL"] * 4, queue="IIII")
        for _ in range(4):
            game.tap("hard_drop")
        found[mode] = habits(game)
    assert found == {
        "marathon": [("Singles", 4, "2 lines")],
        "versus": [("Singles", 4, "4 lines")],
        "sprint": [],
    }


def test_a_sealed_cell_is_a_hole_and_an_overhang_is_not():
    for row, expected in (("LLLL.LLLLL", [("Holes", 1, "2 lines")]), ("LLLL....LL", [])):
        game = Game(seed=1, stack=[row] * 2, queue="I")
        game.tap("hard_drop")
        assert habits(game) == expected
