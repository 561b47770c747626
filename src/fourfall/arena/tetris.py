"""The referee of Tetris games, and our bot's levels as players in them."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fourfall._support.levels import Level
from fourfall.arena.process import ForfeitError
from fourfall.arena.series import ArenaPlayer, GameResult, get_ready, play_series
from fourfall.tetris import Bot, Game, Placement
from fourfall.tetris.bot.levels import STRENGTHS
from fourfall.tetris.bot.visible_state import VisibleState
from fourfall.tetris.game.game import Duel
from fourfall.tetris.rules.setup import MAX_SEED

MOST_PIECES = 2_000  # for each side; a longer game is a draw
TURN_MS = 250  # on the games' own clocks, so that a replay can be watched

Player = ArenaPlayer[Game, Placement]


class LevelBot(Player):
    """It searches and slips as its level does on screen. In a game of turns it has no pace."""

    def __init__(self, name: str, seed: int | None) -> None:
        self.name, self._strength = name, STRENGTHS[Level(name)]
        self._bot, self._chance = Bot(), random.Random(seed)

    def new_game(self) -> None:
        self._bot.load_planner()  # The other side must not get to think while this compiles.

    def choose(self, state: Game) -> Placement:
        situation = VisibleState.of(state)._replace(is_versus=True)
        return self._strength.choose(situation, self._bot.planner, self._chance)


@dataclass(frozen=True)
class DuelResult(GameResult):
    duel: Duel

    @property
    def pieces(self) -> list[int]:
        return [game.pieces for game in self.duel.games]

    @property
    def when(self) -> str:
        return f"after {self.pieces[self.loser or 0]:,} pieces"


def play_games(
    players: Sequence[Player], seed: int, games: int, most_pieces: int
) -> Iterator[DuelResult]:
    """Each game has the next seed."""

    def play(number: int, first: int) -> DuelResult:
        return take_turns(players, (seed + number) % (MAX_SEED + 1), first, most_pieces)

    return play_series(players, games, play)


def take_turns(
    players: Sequence[Player], seed: int, first: int = 0, most_pieces: int = MOST_PIECES
) -> DuelResult:
    """Both think at the same time, so that neither can think on the other's clock."""
    duel, order, side = Duel(seed), (first, 1 - first), first
    if failure := get_ready(players):
        return DuelResult(*failure, True, duel)
    try:
        for _ in range(most_pieces):
            for side in order:
                duel.games[side].advance(TURN_MS)
                players[side].think(duel.games[side])
            for side in order:
                duel.place(side, players[side].choose(duel.games[side]))
                if duel.games[side].over:
                    return DuelResult(side, "topped out", False, duel)
    except ForfeitError as fault:
        return DuelResult(side, str(fault), True, duel)
    return DuelResult(None, f"both placed {most_pieces:,} pieces", False, duel)
