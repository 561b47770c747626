"""Tetris by the modern rules, with no clock: inputs and elapsed time go in, and events come out.

Beyond falling pieces, line clears, a score and turning about the centre, it has these extras:
wall kicks (SRS) and half turns, a seeded bag of seven, five previews, hold, a ghost, levels,
lock delay, T-spins, back-to-back, combos, perfect clears, adjustable held-key handling, seven
modes, undo, wells of other sizes, attack and garbage, fumen, replays, and a bot.
"""

from fourfall.tetris.bot import Bot
from fourfall.tetris.game.game import Game
from fourfall.tetris.game.perfect import perfect_clears
from fourfall.tetris.game.placement import Placement
from fourfall.tetris.game.replay import Replay, ReplayError
from fourfall.tetris.rules.events import Ending, Event, EventKind
from fourfall.tetris.rules.inputs import Action, Handling
from fourfall.tetris.rules.modes import Mode
from fourfall.tetris.rules.pieces import Piece
from fourfall.tetris.rules.scoring import Clear, Spin

__all__ = [
    "Action",
    "Bot",
    "Clear",
    "Ending",
    "Event",
    "EventKind",
    "Game",
    "Handling",
    "Mode",
    "Piece",
    "Placement",
    "Replay",
    "ReplayError",
    "Spin",
    "perfect_clears",
]
