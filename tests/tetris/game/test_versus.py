import random

from fourfall.arena.tetris import LevelBot, take_turns
from fourfall.tetris import Bot, Game
from fourfall.tetris.bot.levels import SLIP_AMONG, STRENGTHS
from fourfall.tetris.game.game import Duel

bot = Bot()


def test_an_attack_cancels_first_and_only_the_rest_is_sent():
    duel = Duel(seed=1)
    attacker = duel.games[0] = Game(stack=["#########."] * 5, queue="I", seed=1)
    attacker.receive(1)
    duel.place(0, next(p for p in attacker.placements() if {(9, 0), (9, 3)} <= p.piece.cells))
    assert [game.pending for game in duel.games] == [0, 3]
    assert duel.attack == [4, 0]


def test_a_higher_level_wins_even_at_the_same_pace():
    result = take_turns([LevelBot("beginner", 1), LevelBot("expert", 1)], seed=1)
    assert (result.loser, result.cause) == (0, "topped out")
    assert result.duel.attack[1] > result.duel.attack[0]


def test_only_the_lower_levels_slip_and_never_far():
    ranked, chance = bot.rank(Game(seed=1)), random.Random(1)
    picks = {name: {STRENGTHS[name].pick(ranked, chance) for _ in range(300)} for name in STRENGTHS}
    assert picks["best"] == {ranked[0][0]}
    assert picks["beginner"] == {placement for placement, _ in ranked[:SLIP_AMONG]}
