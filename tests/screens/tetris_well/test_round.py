"""Who wins when both wells top out."""

import pytest

from fourfall.screens.tetris_well.round import Round
from fourfall.screens.tetris_well.sources import InputSource
from fourfall.tetris import Action, Game, Mode


def topped_out_at(milliseconds):
    game = Game(mode=Mode.VERSUS, seed=1)
    game.advance(milliseconds)
    while not game.over:
        game.tap(Action.HARD_DROP)
    return game


@pytest.mark.parametrize(("times", "winner"), [((100, 110), 1), ((110, 100), 0), ((90, 90), None)])
def test_the_well_that_tops_out_later_wins(times, winner):
    both = Round([(topped_out_at(time), InputSource()) for time in times], lambda _sound: None)
    both.advance(16)
    assert (both.has_ended, both.winner) == (True, winner)
