"""Ways to follow the other side's discs that hold now, or within a few moves of any defence."""

from fourfall.connect4.coaching.facts import Fact
from fourfall.connect4.coaching.reasons import Proof, Reason, proof_in
from fourfall.connect4.game.position import Position, winning_columns

LONGEST_PREPARATION = 3  # of the follower's moves
MOST_SPARE_COLUMNS = 2  # one pair, which makes one exception to the rule
MOST_NODES = 400  # for each column, so that a huge board still answers at once

Route = tuple[tuple[int, ...], Proof | None]  # the moves to a strategy; or None, for a plain win


def strategy(
    position: Position, columns: list[int], *, must_win: bool
) -> tuple[Fact, tuple[int, ...]] | None:
    """The strategy that holds soonest after one of the columns, and the moves that lead to it."""
    searches = {column: _Search(must_win) for column in columns}
    for moves in range(LONGEST_PREPARATION):
        for column, search in searches.items():
            replies, proof = search.route(position.play(column), moves) or ((), None)
            if proof:
                return _describe(proof, moves + 1, must_win), (column, *replies)
    return None


def _describe(proof: Proof, moves: int, must_win: bool) -> Fact:
    aim = "win" if must_win else "hold the draw"
    which = "nearly every" if proof.spare_columns or moves > 1 else "every"
    deed = f"{aim} by playing on top of {which} disc that comes"
    if moves > 1:
        deed = f"be ready in {moves} moves to {deed}"
    return Fact("strategy", deed, proof.winning_cells)


class _Search:
    """A route is a proof. Out of nodes, none is found."""

    def __init__(self, must_win: bool) -> None:
        self._must_win, self._nodes = must_win, 0

    def route(self, position: Position, moves: int) -> Route | None:
        """For the side that has just moved and has so many more moves, against the best defence."""
        self._nodes += 1
        if self._nodes > MOST_NODES or not self._may_pair_up(position, moves):
            return None
        if (proof := proof_in(position)) and self._is_simple(proof):
            return (), proof
        if not moves or position.outcome or winning_columns(position, position.turn):
            return None
        routes = []
        for reply in position.legal_moves:
            if not (found := self._answer(position.play(reply), moves)):
                return None
            routes.append(((reply, *found[0]), found[1]))
        return max(routes, key=lambda route: (route[1] is not None, len(route[0])))

    def _answer(self, position: Position, moves: int) -> Route | None:
        if winning_columns(position, position.turn):
            return (), None
        columns = winning_columns(position, position.turn.opponent) or position.legal_moves
        for more in range(moves):
            for column in columns:
                if found := self.route(position.play(column), more):
                    return (column, *found[0]), found[1]
        return None

    def _is_simple(self, proof: Proof) -> bool:
        return (
            proof.reason in (Reason.FOLLOWING, Reason.ODD_THREAT)
            and len(proof.spare_columns) <= MOST_SPARE_COLUMNS
            and (bool(proof.winning_cells) or not self._must_win)
        )

    @staticmethod
    def _may_pair_up(position: Position, moves: int) -> bool:
        """A move by each side evens up at most two columns. An odd threat excuses one more."""
        rows = position.rules.rows
        uneven = sum((rows - position.height(column)) % 2 for column in position.legal_moves)
        return uneven <= MOST_SPARE_COLUMNS + 1 + 2 * moves
