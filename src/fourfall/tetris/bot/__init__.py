"""A bot that sees what a player sees, and answers with taps."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from fourfall._checks import quoted
from fourfall.tetris.bot.routes import route, spawned
from fourfall.tetris.bot.situation import Situation
from fourfall.tetris.game import Game
from fourfall.tetris.inputs import Action
from fourfall.tetris.pieces import Piece
from fourfall.tetris.scoring import Spin

if TYPE_CHECKING:
    from fourfall.tetris.bot.planner import Planner


class Plan(NamedTuple):
    taps: list[Action]
    piece: Piece  # where it comes to rest
    spin: Spin


class Bot:
    """The first plan compiles its search, or loads it from disk."""

    def __init__(self) -> None:
        self._planner: Planner | None = None

    def __reduce__(self) -> tuple[type["Bot"], tuple[()]]:
        """A copy gets working memory of its own."""
        return type(self), ()

    def plan(self, game: Game) -> list[Action]:
        """Taps that, made in one instant, bring the falling piece to rest and lock it."""
        if not isinstance(game, Game):
            raise ValueError(f"the bot plans for a Game, not {quoted(game)}")
        return [] if game.over else plan_for(Situation.of(game), planner_of(self)).taps


def planner_of(bot: Bot, on_compile: Callable[[], None] = lambda: None) -> "Planner":
    if bot._planner is None:
        from fourfall.tetris.bot.planner import Planner

        bot._planner = Planner(on_compile=on_compile)
    return bot._planner


def plan_for(situation: Situation, planner: "Planner") -> Plan:
    """The search ignores the limit on moves, so a placement that has no route is passed over."""
    for holds, target, spin in planner.choices(situation):
        falling = situation.falling
        if holds:
            falling = spawned(
                situation.stack, situation.held or situation.queue[0], situation.falls_at_once
            )
        if (taps := route(falling, target, spin, situation.falls_at_once)) is not None:
            return Plan([Action.HOLD] * holds + taps, target, spin)
    return Plan([Action.HARD_DROP], situation.falling.ghost, Spin.NONE)
