"""Let the bot play a game with no clock, and count what it achieves."""

from collections.abc import Callable
from typing import NamedTuple

from fourfall.tetris.game.game import Game
from fourfall.tetris.rules.events import Ending, EventKind
from fourfall.tetris.rules.inputs import Action
from fourfall.tetris.rules.scoring import TETRIS_ROWS, Spin


class SoloResult(NamedTuple):
    pieces: int
    lines: int
    score: int
    tetrises: int
    t_spins: int
    difficult_lines: int  # cleared four at a time, or by a T-spin
    top_outs: int


def play(
    game: Game,
    plan: Callable[[Game], list[Action]],
    pieces: int,
    on_piece: Callable[[], None] = lambda: None,
) -> SoloResult:
    tetrises = t_spins = difficult_lines = top_outs = 0
    while game.pieces < pieces and not game.over:
        for action in plan(game):
            game.tap(action)
        for event in game.advance(0):
            top_outs += event.kind is EventKind.WELL_EMPTIED
            if (clear := event.clear) and clear.rows:
                is_tetris, is_spin = len(clear.rows) == TETRIS_ROWS, clear.spin is not Spin.NONE
                tetrises, t_spins = tetrises + is_tetris, t_spins + is_spin
                difficult_lines += len(clear.rows) * (is_tetris or is_spin)
        on_piece()
    top_outs += game.ending in (Ending.BLOCK_OUT, Ending.LOCK_OUT, Ending.PUSHED_OUT)
    return SoloResult(
        game.pieces, game.lines, game.score, tetrises, t_spins, difficult_lines, top_outs
    )
