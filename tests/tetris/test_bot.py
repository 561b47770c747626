import random

import pytest

from fourfall.tetris import Action, Bot, Game, Piece, Replay, Spin
from fourfall.tetris.bot import planner_of, trial
from fourfall.tetris.bot.routes import route
from fourfall.tetris.bot.situation import Situation

bot = Bot()
MOVES = [action for action in Action if action not in (Action.HOLD, Action.HARD_DROP)]


def engine_rests(stack, kind, level):
    """Every resting place, found by trying every tap in a real game."""
    setup = {"stack": stack, "rows": 10, "columns": 6, "level": level}
    waiting = [Game(queue=kind, **setup).piece]
    seen, rests = set(waiting), set()
    for piece in waiting:
        rests.add(Game(piece=piece, **setup).ghost.cells)
        for action in MOVES:
            game = Game(piece=piece, **setup)
            game.tap(action)
            if game.piece not in seen:
                seen.add(game.piece)
                waiting.append(game.piece)
    return rests


@pytest.mark.parametrize("level", [1, 20])
@pytest.mark.parametrize("kind", "IOTSZJL")
def test_its_copy_of_the_rules_agrees_with_the_engine(kind, level):
    rng = random.Random(kind)
    for _ in range(2):
        stack = ["".join(rng.sample("##....", 6)) for _ in range(4)]
        game = Game(stack=stack, rows=10, columns=6, level=level, queue=kind)
        situation = Situation.of(game)._replace(can_hold=False)
        choices = list(planner_of(bot).choices(situation))
        assert {piece.cells for _, piece, _ in choices} == engine_rests(stack, kind, level)
        for _, piece, spin in choices:
            assert route(situation.falling, piece, spin, level == 20) is not None


def test_it_spins_a_t_into_a_slot():
    game = Game(stack=["##........", "#...######", "##.#######"], queue="TOOOOO", held="O")
    for action in bot.plan(game):
        game.tap(action)
    (clear,) = [event.clear for event in game.advance(0) if event.clear]
    assert (clear.spin, len(clear.rows)) == (Spin.FULL, 2)


@pytest.mark.parametrize(
    "setup", [{}, {"level": 20}, {"rows": 60, "columns": 40}, {"rows": 12, "columns": 5}], ids=str
)
def test_each_plan_locks_one_piece_and_the_game_is_an_ordinary_replay(setup):
    game = Game(seed=1, **setup)
    for count in range(1, 61):
        for action in bot.plan(game):
            game.tap(action)
        assert game.pieces == count
    assert Replay.of(game).play().lines == game.lines > 0


def test_it_plans_in_the_smallest_well_until_the_end_and_from_the_ceiling():
    game = Game(seed=1, rows=6, columns=4)
    assert trial.play(game, bot.plan, 300).pieces > 5
    high = Game(stack=["#........."] * 38, piece=Piece("O", "0", 4, 38))
    assert bot.plan(high)[-1] is Action.HARD_DROP
