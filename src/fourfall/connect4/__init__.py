"""Connect Four on any board: positions, a solver, and the classic `Board` and `Grid`.

In this library, columns count from 0. In text, they count from 1.
"""

from fourfall.connect4.classic.board import Board
from fourfall.connect4.classic.grid import Grid
from fourfall.connect4.errors import (
    AmbiguousNotationError,
    IllegalMoveError,
    NotationError,
    RulesError,
)
from fourfall.connect4.position import Outcome, Position
from fourfall.connect4.rules import Player, Rules
from fourfall.connect4.solver import Progress, Solver
from fourfall.connect4.verdict import Result, Verdict

__all__ = [
    "AmbiguousNotationError",
    "Board",
    "Grid",
    "IllegalMoveError",
    "NotationError",
    "Outcome",
    "Player",
    "Position",
    "Progress",
    "Result",
    "Rules",
    "RulesError",
    "Solver",
    "Verdict",
]
