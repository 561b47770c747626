import random

from fourfall.arena.tetris import LevelBot, take_turns
from fourfall.tetris import Action, Bot, Game, Spin
from fourfall.tetris.bot import ranking
from fourfall.tetris.bot.levels import SLIP_AMONG, STRENGTHS
from fourfall.tetris.bot.visible_state import VisibleState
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
    situation, chance = VisibleState.of(Game(seed=1)), random.Random(1)
    for name, choices, tries in (("expert", 1, 10), ("beginner", SLIP_AMONG, 100)):
        level = STRENGTHS[name]
        best = ranking(situation, bot.planner, level.effort)[:choices]
        picks = {level.choose(situation, bot.planner, chance) for _ in range(tries)}
        assert picks == {placement for placement, _ in best}


def test_the_lowest_two_levels_neither_spin_nor_tuck():
    game = Game(stack=["##........", "#...######", "##.#######"], queue="TOOOOO", held="O")
    for name in ("beginner", "novice"):
        player = LevelBot(name, 1)
        assert not any(Action.SOFT_DROP in player.choose(game).taps for _ in range(30))
        assert all(player.choose(game).spin is Spin.NONE for _ in range(30))
    assert LevelBot("expert", 1).choose(game).spin is Spin.FULL
