"""Wins that are short enough to show on the board, found against every defence."""

from fourfall.connect4.game.masks import masks_of
from fourfall.connect4.game.position import Position, bitboards, winning_columns
from fourfall.connect4.solving.verdict import Result, Verdict, winners_moves

LONGEST_TACTIC = 4  # of the winner's moves
UNPROVEN_TACTIC = 2  # how far to look where the solver had no time
MOST_NODES = 30_000  # so that a huge board still answers at once


def quick_win(position: Position, verdict: Verdict, column: int) -> tuple[int, ...]:
    """The moves of a short win that starts in `column`, whose verdict is given. Or no moves."""
    if column in winning_columns(position, position.turn):
        return (column,)
    search, after = _Search(position), position.play(column)
    for moves in range(1, _reach(verdict, Result.WIN)):
        if search.loses(*bitboards(after), moves):
            return (column, *search.defence(after, moves))
    return ()


def refutation(position: Position, verdict: Verdict, column: int) -> tuple[int, ...]:
    """The moves after `column` with which the other side soon wins. Or no moves."""
    after = position.play(column)
    if after.outcome:
        return ()
    return _Search(position).attack(after, _reach(verdict, Result.LOSS))


def _reach(verdict: Verdict, result: Result) -> int:
    """How many of the winner's moves are worth searching."""
    if verdict.result is None:
        return UNPROVEN_TACTIC
    moves = winners_moves(verdict) or LONGEST_TACTIC
    return moves if verdict.result is result and moves <= LONGEST_TACTIC else 0


class _Search:
    """`wins` and `loses` are proofs when true. Out of nodes, both are false."""

    def __init__(self, position: Position) -> None:
        self._masks, self._nodes = masks_of(position.rules), 0
        middle = (position.rules.columns - 1) / 2
        self._order = sorted(range(position.rules.columns), key=lambda c: abs(c - middle))
        self._known: dict[tuple[int, int, int], bool] = {}

    def attack(self, position: Position, most: int) -> tuple[int, ...]:
        """The quickest win within `most` moves, against the longest defence."""
        if wins := winning_columns(position, position.turn):
            return (wins[0],)
        for moves in range(1, most):
            for column in self._columns(position):
                if self.loses(*bitboards(after := position.play(column)), moves):
                    return (column, *self.defence(after, moves))
        return ()

    def defence(self, position: Position, moves: int) -> tuple[int, ...]:
        self._nodes = 0
        columns = winning_columns(position, position.turn.opponent) or self._columns(position)
        return max(((c, *self.attack(position.play(c), moves)) for c in columns), key=len)

    def wins(self, mover: int, occupied: int, moves: int) -> bool:
        playable = self._masks.playable(occupied)
        if self._masks.threats(mover, occupied) & playable:
            return True
        if moves == 1 or self._nodes > MOST_NODES:
            return False
        if (key := (mover, occupied, moves)) not in self._known:
            self._known[key] = any(
                self.loses(mover ^ occupied, occupied | cell, moves - 1)
                for cell in self._cells(playable)
            )
        return self._known[key]

    def loses(self, mover: int, occupied: int, moves: int) -> bool:
        self._nodes += 1
        masks, other = self._masks, mover ^ occupied
        playable, threats = masks.playable(occupied), masks.threats(other, occupied)
        safe = (threats & playable or playable) & ~(threats >> 1)
        if (threats & playable).bit_count() > 1:
            safe = 0
        if not playable or (safe and moves == 1) or masks.threats(mover, occupied) & playable:
            return False
        return all(self.wins(other, occupied | cell, moves) for cell in self._cells(safe))

    def _cells(self, cells: int) -> list[int]:
        return [cell for column in self._order if (cell := cells & self._masks.columns[column])]

    def _columns(self, position: Position) -> list[int]:
        legal = position.legal_moves
        return [column for column in self._order if column in legal]
