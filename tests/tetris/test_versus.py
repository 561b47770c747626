import random

from fourfall.tetris import Bot, Game
from fourfall.tetris.bot import planner_of, ranking
from fourfall.tetris.bot.levels import LEVELS, SLIP_AMONG
from fourfall.tetris.bot.situation import Situation
from fourfall.tetris.versus import Duel, take_turns

bot = Bot()


class AtLevel:
    def __init__(self, name):
        self.level, self.chance = LEVELS[name], random.Random(1)

    def think(self, game):
        self.ranked = ranking(Situation.of(game), planner_of(bot), self.level.effort)

    def choose(self, game):
        return self.level.pick(self.ranked, self.chance)


def test_an_attack_cancels_first_and_only_the_rest_is_sent():
    duel = Duel(seed=1)
    attacker = duel.games[0] = Game(stack=["#########."] * 5, queue="I", seed=1)
    attacker.receive(1)
    duel.place(0, next(p for p in attacker.placements() if {(9, 0), (9, 3)} <= p.piece.cells))
    assert [game.pending for game in duel.games] == [0, 3]
    assert duel.result(None, "").attack == (4, 0)


def test_a_higher_level_wins_even_at_the_same_pace():
    result = take_turns([AtLevel("beginner"), AtLevel("expert")], seed=1)
    assert (result.loser, result.cause) == (0, "topped out")
    assert result.attack[1] > result.attack[0]


def test_only_the_lower_levels_slip_and_never_far():
    ranked, chance = bot.rank(Game(seed=1)), random.Random(1)
    picks = {name: {LEVELS[name].pick(ranked, chance) for _ in range(300)} for name in LEVELS}
    assert picks["best"] == {ranked[0][0]}
    assert picks["beginner"] == {placement for placement, _ in ranked[:SLIP_AMONG]}
