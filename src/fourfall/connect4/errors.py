"""What can be wrong with rules, moves and positions. All of them are `ValueError`s."""


class RulesError(ValueError):
    """A board size or a line length is out of range."""


class IllegalMoveError(ValueError):
    """There is no such column, the column is full, or the game is over."""


class NotationError(ValueError):
    """A text is not a position in any notation."""


class AmbiguousNotationError(NotationError):
    """A text could mean more than one position."""
