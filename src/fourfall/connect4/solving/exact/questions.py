"""Which question to put to the search next. Each asks whether the score reaches some `beta`.

Most scores are near a draw, so questions start there and step outwards. But a search for a slow
win can wander for a long time past a quick one. So whenever a central question proves hard, some
time goes to the far ends of the range, where a question is about a short game, and is cheap.
"""

from collections.abc import Callable, Iterator

from fourfall.connect4.solving.budget import Budget
from fourfall.connect4.solving.verdict import Bounds

EASY_NODES = 200_000  # a position that takes fewer gets only central questions
# What each end of the range gets of the central nodes, before the result is known and after.
UNDECIDED_SHARE, DECIDED_SHARE = 0.03, 2.0
OUTER_STEP = 2  # a question costs a few times as much as the one beyond it

Ask = Callable[[int, int], Bounds]
"""Takes a `beta` and a limit on nodes. Its bounds say nothing if that or the budget runs out."""


def close_in(ask: Ask, known: Bounds, budget: Budget) -> Iterator[Bounds]:
    """Yield ever closer bounds, until they meet or the budget is spent."""
    central_nodes, credit = 0, {_highest: 0.0, _lowest: 0.0}
    while not known.exact and budget.remains():
        share, started = DECIDED_SHARE if known.result else UNDECIDED_SHARE, budget.nodes
        yield (known := known.meet(ask(_central(known), max(EASY_NODES, central_nodes // 2))))
        spent = budget.nodes - started
        central_nodes += spent
        for outer in credit if central_nodes >= EASY_NODES else ():
            credit[outer] += share * spent
            while credit[outer] >= 1 and outer(known) != _central(known) and budget.remains():
                started = budget.nodes
                yield (known := known.meet(ask(outer(known), int(credit[outer]))))
                credit[outer] -= budget.nodes - started


def _central(known: Bounds) -> int:
    return min(max(1, known.lower + 1), known.upper)


def _highest(known: Bounds) -> int:
    return max(known.upper + 1 - OUTER_STEP, _central(known))


def _lowest(known: Bounds) -> int:
    return min(known.lower + OUTER_STEP, _central(known))
