"""The position editor, and its check that a real game could reach the discs."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from fourfall.connect4 import Position, Rules
from fourfall.connect4.coaching.sentences import in_a_row
from fourfall.connect4.game import diagram
from fourfall.connect4.game.masks import masks_of
from fourfall.connect4.game.rules import Cell
from fourfall.screens.commands import Command, KeyHint, Place
from fourfall.screens.connect4.board import BoardPage
from fourfall.screens.connect4.lessons import help_command
from fourfall.screens.connect4.motion import Disc, discs_of
from fourfall.screens.connect4.scene import Note, Scene
from fourfall.screens.connect4.tree import GameNode
from fourfall.screens.inputs import CLICK, POINT, Input
from fourfall.screens.pages import Stage
from fourfall.screens.palette import BAD, GOOD, Colour

Discs = Mapping[Cell, Colour]

NO_CELL = -1, -1
SEARCH_STEPS = 1_500  # It runs between two frames. Past this, a position counts as possible.
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
NEXT_IN_CELL = {None: Colour.RED, Colour.RED: Colour.YELLOW, Colour.YELLOW: None}
EDITOR_KEYS = [KeyHint(["←", "→", "↑", "↓"], "Choose a cell"), KeyHint(["Enter"], "Change it")]
GAMEPAD = "On a gamepad the D-pad chooses a cell and A changes it. X is Done, and Y swaps the turn."
HOW = "Click a cell, or use the arrows and Enter, to make it red, then yellow, then empty."


class PositionProblem(NamedTuple):
    text: str
    cells: frozenset[Cell] = frozenset()


def problem_in(rules: Rules, discs: Discs, starter: Colour) -> PositionProblem | None:
    """Why no game that this colour started can reach these discs: the simplest reason, if any."""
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
    """For discs that a game can reach."""
    if not discs:
        return Position(rules)
    symbols = dict(zip((starter, starter.other, None), diagram.SYMBOLS.values(), strict=True))
    rows = (
        "".join(symbols[discs.get((column, row))] for column in range(rules.columns))
        for row in reversed(range(rules.rows))
    )
    return Position.parse(diagram.ROW_BREAK.join(rows), rules)


def _floating(discs: Discs) -> PositionProblem | None:
    cells = frozenset((c, r) for c, r in discs if any((c, low) not in discs for low in range(r)))
    subject = "A disc is" if len(cells) == 1 else f"{len(cells)} discs are"
    return PositionProblem(f"{subject} floating above an empty cell.", cells) if cells else None


def _counts(discs: Discs, starter: Colour) -> PositionProblem | None:
    counts, other = Counter(discs.values()), starter.other
    if counts[starter] - counts[other] in (0, 1):
        return None
    more = max(Colour, key=counts.__getitem__)
    return PositionProblem(
        f"{more.title()} has {counts[more]} discs and {more.other.title()} has "
        f"{counts[more.other]}. Players take turns, so neither can be more than one ahead.",
        frozenset(cell for cell in _tops(discs) if discs[cell] is more),
    )


def _lines(rules: Rules, discs: Discs, starter: Colour) -> PositionProblem | None:
    lines = {side: _in_lines(rules, (c for c in discs if discs[c] is side)) for side in Colour}
    last, cells = _last_mover(discs, starter), lines[Colour.RED] | lines[Colour.YELLOW]
    if all(lines.values()):
        return PositionProblem(
            f"Both sides have {in_a_row(rules)}, but the first line ends a game.", cells
        )
    if lines[last.other] or (lines[last] and not _winning_discs(rules, discs, last)):
        winner = last if lines[last] else last.other
        return PositionProblem(
            f"Play went on after {winner.title()} made {in_a_row(rules)}.", cells
        )
    return None


def _order(rules: Rules, discs: Discs, starter: Colour) -> PositionProblem | None:
    """A winning disc came last, so it is left out of the search."""
    stuck = None
    winning = _winning_discs(rules, discs, _last_mover(discs, starter))
    for last in winning or [NO_CELL]:
        rest = {cell: colour for cell, colour in discs.items() if cell != last}
        piles = [
            list(takewhile(rest.__contains__, ((column, row) for row in range(rules.rows))))
            for column in range(rules.columns)
        ]
        # A problem near the top shows soonest from the last move backwards.
        backwards = [pile[::-1] for pile in piles], _last_mover(rest, starter)
        if not (stuck := _dead_end(rest, piles, starter) or _dead_end(rest, *backwards)):
            return None
    text = "No order of moves reaches it: taking turns gets stuck at the marked discs."
    return PositionProblem(text, stuck) if stuck else None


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


class EditorPage(BoardPage):
    """`take` gets the finished position, and the colour that started in it."""

    board_keys = EDITOR_KEYS

    def __init__(
        self,
        stage: Stage,
        position: Position,
        starter: Colour,
        take: Callable[[Position, Colour], None],
    ) -> None:
        super().__init__(stage)
        self._rules, self._take, self._wanted_starter = position.rules, take, starter
        self._empty = GameNode(Position(position.rules))
        self._discs = {(column, row): side for side, column, row in discs_of(position, starter)}
        self._cell = position.rules.columns // 2, 0
        self._problems = self._examine()

    @property
    def subtitle(self) -> str:
        return "Edit the position"

    @property
    def cursor(self) -> GameNode:
        """The discs may be no position at all, so they are drawn over an empty one."""
        return self._empty

    @property
    def takes_move(self) -> bool:
        return False

    @property
    def starter(self) -> Colour:
        """A colour that can have started. If both can, the one that the player wants."""
        return min(
            self._problems, key=lambda c: (bool(self._problems[c]), c != self._wanted_starter)
        )

    @property
    def problem(self) -> PositionProblem | None:
        return self._problems[self.starter]

    def discs(self) -> Iterable[Disc]:
        return [(colour, *cell) for cell, colour in self._discs.items()]

    def scene(self) -> Scene:
        rings = dict.fromkeys(self.problem.cells if self.problem else (), BAD)
        return Scene(self.position, self.starter, rings, chosen=self._cell)

    def note(self) -> Note:
        if self.problem:
            return Note("Not possible yet", f"{self.problem.text} {HOW}", BAD)
        position = position_of(self._rules, self._discs, self.starter)
        if outcome := position.outcome:
            heading = f"{self.name_of(outcome.winner)} has won" if outcome.winner else "A draw"
            return Note(heading, HOW, GOOD)
        return Note(f"{self.name_of(position.turn)} to move", HOW, GOOD)

    def commands(self) -> list[Command]:
        key = partial(Command, place=Place.KEY)
        can_swap = list(self._problems.values()) == [None, None]
        swap = Command("Swap turn", self._swap, ("s", "pad y"))
        done = Command("Done", self._finish, ("d", "pad x"), place=Place.PRIMARY)
        return [
            Command("Clear", self._clear, ("c",)),
            swap.only_if(can_swap, "These discs leave no choice of whose turn it is"),
            done.only_if(not self.problem, self.problem.text if self.problem else ""),
            key("Red disc", partial(self._put, Colour.RED), ("r",)),
            key("Yellow disc", partial(self._put, Colour.YELLOW), ("y",)),
            key("Empty the cell", partial(self._put, None), ("x", "delete", "backspace")),
            help_command(self, GAMEPAD),
            self.back(),
        ]

    def handle_board(self, event: Input) -> bool:
        meaning, (column, row) = event.meaning, self._cell
        if meaning in ARROWS:
            across, up = ARROWS[meaning]
            self._cell = (column + across) % self._rules.columns, (row + up) % self._rules.rows
        elif meaning in (POINT, CLICK):
            self._cell = event.cell
        if meaning in (CLICK, "return", "space") and event.is_press:
            self._put(NEXT_IN_CELL[self._discs.get(self._cell)])
        return meaning in (*ARROWS, POINT, CLICK, "return", "space")

    def _examine(self) -> dict[Colour, PositionProblem | None]:
        """For each colour that may have started."""
        starters = likely_starters(self._discs)
        return {colour: problem_in(self._rules, self._discs, colour) for colour in starters}

    def _put(self, colour: Colour | None) -> None:
        self._discs.pop(self._cell, None)
        self._discs |= {self._cell: colour} if colour else {}
        self._problems = self._examine()

    def _clear(self) -> None:
        self._discs = {}
        self._problems = self._examine()

    def _swap(self) -> None:
        self._wanted_starter = self.starter.other

    def _finish(self) -> None:
        self.close()
        self._take(position_of(self._rules, self._discs, self.starter), self.starter)
