"""Whether discs that were set by hand could have come from a game, and if not, why not."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from fourfall.connect4 import Position, Rules
from fourfall.connect4.coaching.sentences import in_a_row
from fourfall.connect4.game import diagram
from fourfall.connect4.game.masks import masks_of
from fourfall.connect4.game.rules import Cell
from fourfall.screens.palette import Colour

Discs = Mapping[Cell, Colour]

NO_CELL = -1, -1
SEARCH_STEPS = 1_500  # It runs between two frames. Past this, a position counts as possible.


class Fault(NamedTuple):
    text: str
    cells: frozenset[Cell] = frozenset()


def fault_in(rules: Rules, discs: Discs, starter: Colour) -> Fault | None:
    """The plainest one, supposing that this colour started."""
    return (
        _floating(discs)
        or _counts(discs, starter)
        or _lines(rules, discs, starter)
        or _order(rules, discs, starter)
    )


def likely_starters(discs: Discs) -> list[Colour]:
    """The colour that has more discs, or both."""
    counts = Counter(discs.values())
    return [colour for colour in Colour if counts[colour] >= counts[colour.other]]


def position_of(rules: Rules, discs: Discs, starter: Colour) -> Position:
    """For discs that have no fault."""
    if not discs:
        return Position(rules)
    symbols = dict(zip((starter, starter.other, None), diagram.SYMBOLS.values(), strict=True))
    rows = (
        "".join(symbols[discs.get((column, row))] for column in range(rules.columns))
        for row in reversed(range(rules.rows))
    )
    return Position.parse(diagram.ROW_BREAK.join(rows), rules)


def _floating(discs: Discs) -> Fault | None:
    cells = frozenset((c, r) for c, r in discs if any((c, low) not in discs for low in range(r)))
    subject = "A disc is" if len(cells) == 1 else f"{len(cells)} discs are"
    return Fault(f"{subject} floating above an empty cell.", cells) if cells else None


def _counts(discs: Discs, starter: Colour) -> Fault | None:
    counts, other = Counter(discs.values()), starter.other
    if counts[starter] - counts[other] in (0, 1):
        return None
    more = max(Colour, key=counts.__getitem__)
    return Fault(
        f"{more.title()} has {counts[more]} discs and {more.other.title()} has "
        f"{counts[more.other]}. Players take turns, so neither can be more than one ahead.",
        frozenset(cell for cell in _tops(discs) if discs[cell] is more),
    )


def _lines(rules: Rules, discs: Discs, starter: Colour) -> Fault | None:
    lines = {side: _in_lines(rules, (c for c in discs if discs[c] is side)) for side in Colour}
    last, cells = _last_mover(discs, starter), lines[Colour.RED] | lines[Colour.YELLOW]
    if all(lines.values()):
        return Fault(f"Both sides have {in_a_row(rules)}, but the first line ends a game.", cells)
    if lines[last.other] or (lines[last] and not _winning_discs(rules, discs, last)):
        winner = last if lines[last] else last.other
        return Fault(f"Play went on after {winner.title()} made {in_a_row(rules)}.", cells)
    return None


def _order(rules: Rules, discs: Discs, starter: Colour) -> Fault | None:
    """A winning disc came last, so it is left out of the search."""
    stuck = None
    winning = _winning_discs(rules, discs, _last_mover(discs, starter))
    for last in winning or [NO_CELL]:
        rest = {cell: colour for cell, colour in discs.items() if cell != last}
        piles = [
            list(takewhile(rest.__contains__, ((column, row) for row in range(rules.rows))))
            for column in range(rules.columns)
        ]
        # A fault near the top shows soonest from the last move backwards.
        backwards = [pile[::-1] for pile in piles], _last_mover(rest, starter)
        if not (stuck := _dead_end(rest, piles, starter) or _dead_end(rest, *backwards)):
            return None
    text = "No order of moves reaches it: taking turns gets stuck at the marked discs."
    return Fault(text, stuck) if stuck else None


def _dead_end(discs: Discs, piles: Sequence[Sequence[Cell]], first: Colour) -> frozenset[Cell]:
    """Take discs from the front of the piles, with the colours in turn.

    If that is proven to fail, the discs at which the longest try stops. Otherwise none.
    """
    start = (0,) * len(piles)
    waiting, seen = [start], {start}
    while waiting:
        taken = waiting.pop()
        if sum(taken) == len(discs) or len(seen) > SEARCH_STEPS:
            return frozenset()
        colour = first.other if sum(taken) % 2 else first
        for index, (pile, count) in enumerate(zip(piles, taken, strict=True)):
            if count < len(pile) and discs[pile[count]] is colour:
                after = (*taken[:index], count + 1, *taken[index + 1 :])
                waiting += [] if after in seen else [after]
                seen.add(after)
    furthest = zip(piles, max(sorted(seen), key=sum), strict=True)
    return frozenset(pile[count] for pile, count in furthest if count < len(pile))


def _winning_discs(rules: Rules, discs: Discs, side: Colour) -> list[Cell]:
    """Those on top that could have made all of a side's lines at once."""
    own = {cell for cell in discs if discs[cell] is side}
    tops = _in_lines(rules, own).intersection(_tops(discs))
    return [cell for cell in sorted(tops) if not _in_lines(rules, own - {cell})]


def _in_lines(rules: Rules, cells: Iterable[Cell]) -> frozenset[Cell]:
    masks = masks_of(rules)
    return masks.cells(masks.lines(sum(masks.bit(*cell) for cell in cells)))


def _tops(discs: Discs) -> list[Cell]:
    return [(column, row) for column, row in discs if (column, row + 1) not in discs]


def _last_mover(discs: Discs, starter: Colour) -> Colour:
    return starter if len(discs) % 2 else starter.other
