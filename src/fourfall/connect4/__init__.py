"""Connect Four on any board: positions, a solver, opponents, review, `Board` and `Grid`.

In this library, columns count from 0. In text, they count from 1.
"""

from fourfall._support.levels import Level
from fourfall.connect4.classic import Board, Grid
from fourfall.connect4.coaching.explanation import Explanation, explain
from fourfall.connect4.coaching.reasons import Reason
from fourfall.connect4.coaching.review import Grade, Judgement, Review, review
from fourfall.connect4.errors import (
    AmbiguousNotationError,
    IllegalMoveError,
    NotationError,
    RulesError,
)
from fourfall.connect4.game.position import Outcome, Position
from fourfall.connect4.game.rules import Player, Rules
from fourfall.connect4.opponents import Computer
from fourfall.connect4.solving.solver import Progress, Solver
from fourfall.connect4.solving.verdict import Result, Verdict

__all__ = [
    "AmbiguousNotationError",
    "Board",
    "Computer",
    "Explanation",
    "Grade",
    "Grid",
    "IllegalMoveError",
    "Judgement",
    "Level",
    "NotationError",
    "Outcome",
    "Player",
    "Position",
    "Progress",
    "Reason",
    "Result",
    "Review",
    "Rules",
    "RulesError",
    "Solver",
    "Verdict",
    "explain",
    "review",
]
