import copy
import pickle

import numpy as np
import pytest

from fourfall.tetris import Action, Bot, Game, Piece, Replay, ReplayError

HOUR = 3_600_000
WAYS = [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]


def play(game, pieces):
    for count in range(pieces):
        game.press([Action.LEFT, Action.RIGHT][count % 2])
        game.advance(37 * (count % 9))
        game.release([Action.RIGHT, Action.LEFT][count % 3 == 0])
        game.tap(Action.HARD_DROP)
    return game


@pytest.mark.parametrize("duplicate", WAYS)
def test_a_copy_is_independent_and_exact(duplicate):
    game = play(Game(mode="zen", seed=3), 60)
    twin = play(duplicate(game), 90)
    twin.undo()
    untouched = play(play(Game(mode="zen", seed=3), 60), 90)
    assert Replay.of(play(game, 90)).to_json() == Replay.of(untouched).to_json()
    assert (game.stack, game.queue) == (untouched.stack, untouched.queue)
    untouched.undo()
    assert Replay.of(twin).play().stack == twin.stack == untouched.stack


@pytest.mark.parametrize("duplicate", WAYS)
def test_a_bot_that_has_planned_can_be_copied(duplicate):
    bot, game = Bot(), Game(seed=1)
    taps = bot.plan(game)
    assert duplicate(bot).plan(game) == taps


def test_a_game_of_over_a_hundred_hours_loads():
    game = Game(mode="zen", seed=1)
    game.advance(101 * HOUR)
    assert Replay.from_json(Replay.of(game).to_json()).duration == 101 * HOUR


def test_what_could_not_be_loaded_is_not_written(monkeypatch):
    game = play(Game(mode="zen", seed=1), 50)
    monkeypatch.setattr("fourfall.tetris.game.replay.MAX_BYTES", 1_000)
    with pytest.raises(ReplayError, match="larger than the limit"):
        Replay.of(game).to_json()
    monkeypatch.setattr("fourfall.tetris.game.replay.MAX_DURATION_MS", 1_000)
    with pytest.raises(ReplayError, match="longer than the limit"):
        Replay.of(game).to_json()


def test_numpy_integers_work_as_ints():
    cells = np.array([(3, 10), (4, 10), (5, 10), (4, 11)])
    for piece in (Piece.from_cells("T", "0", cells), Piece("T", "0", np.int8(3), np.int64(9))):
        game = Game(seed=np.uint32(5), rows=np.int64(22), piece=piece)
        game.advance(np.int32(10))
        game.tap(Action.HARD_DROP)
        assert Replay.from_json(Replay.of(game).to_json()).play().stack[-1] == "...TTT...."


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: Piece.from_cells("T", "0", None),
        lambda: Piece.from_cells("T", "0", [(0.5, 1)] * 4),
        lambda: Game(piece=Piece("T", "0", 3.0, 9)),
        lambda: Game(handling=0),
        lambda: Game(seed=np.array([1, 2])),
        lambda: Game(held=np.array(["T", "I"])),
        lambda: Replay.from_json(None),
        lambda: Replay.of("game"),
        lambda: Bot().plan(None),
    ],
)
def test_a_wrong_type_is_a_value_error(misuse):
    with pytest.raises(ValueError, match="not"):
        misuse()
