"""What Practice edits: a stack, a queue and a hold, with undo for edits and placements alike."""

import random
from collections import deque
from typing import NamedTuple, Self

from fourfall._support.checks import quoted
from fourfall.tetris import Game
from fourfall.tetris.game.outline import Outline, left_to_build
from fourfall.tetris.game.practice import Fumen, PracticePosition
from fourfall.tetris.moves.patterns import Pattern
from fourfall.tetris.rules.pieces import KINDS, Cell, Piece
from fourfall.tetris.rules.stack import EMPTY, GARBAGE, SPAWN_ROWS, Stack

MOST_EDITS = 200
BRUSHES = (GARBAGE, *KINDS)
PATTERN_SIGNS = "*[]^!"


class SetUp(NamedTuple):
    """What a restart goes back to. A `pattern` then deals another queue."""

    layout: PracticePosition
    pattern: Pattern | None = None
    fumen: Fumen | None = None
    page: int = 0
    is_outline: bool = False  # whether the page is there to be built, or already stands
    outline: Outline = ()

    def at_page(self, fumen: Fumen, page: int, is_outline: bool = False) -> Self:
        layout, outline = (
            fumen.to_build(page) if is_outline else (fumen.position(page), fumen.coming(page))
        )
        return type(self)(layout, self.pattern, fumen, page, is_outline, outline)


class PracticeEditor:
    """The game of Practice, in which every edit and placement can be undone."""

    def __init__(self, set_up: SetUp, seed: int | None = None) -> None:
        self._seed, self._chance = seed, random.Random(seed)
        self.set_up = self._dealt(set_up)
        self.game, self.brush = self.set_up.layout.start(seed), BRUSHES[0]
        self._before_edits: deque[tuple[Game, SetUp]] = deque(maxlen=MOST_EDITS)
        self._undone: list[tuple[Game, SetUp]] = []
        self._ink = ""

    @property
    def can_undo(self) -> bool:
        return self.game.can_undo or bool(self._before_edits)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        self._undone.append((self.game.copy(), self.set_up))
        if self.game.can_undo:
            self.game.undo()
        else:
            self.game, self.set_up = self._before_edits.pop()

    def redo(self) -> None:
        game, set_up = self._undone.pop()
        if not game.can_undo:  # It was an edit.
            self._before_edits.append((self.game, self.set_up))
        self.game, self.set_up = game, set_up

    def forget_undone(self) -> None:
        self._undone.clear()

    def edit(self, set_up: SetUp) -> None:
        set_up = self._dealt(set_up)
        game = set_up.layout.start(self._seed)  # first, so that a bad one changes nothing
        self._before_edits.append((self.game, self.set_up))
        self.game, self.set_up, self._ink = game, set_up, ""
        self.forget_undone()

    @property
    def outline(self) -> Outline:
        return left_to_build(self.set_up.outline, turns_played(self.game))

    def start_stroke(self, cell: Cell) -> None:
        """A stroke that starts on the brush's own colour rubs out. It is one step to undo."""
        if self._is_in_field(cell):
            self._edit_as_it_stands(layout := PracticePosition.of(self.game))
            self._ink = EMPTY if layout.at(cell) == self.brush else self.brush
            self.paint(cell)

    def paint(self, cell: Cell) -> None:
        if self._ink and self._is_in_field(cell) and not self.game.pieces and not self._undone:
            self.set_up = self.set_up._replace(layout=self.set_up.layout.painted(cell, self._ink))
            self.game = self.set_up.layout.start(self._seed)

    def set_queue(self, text: str) -> None:
        queue, pattern = parse_queue(text)
        layout = PracticePosition.of(self.game)._replace(queue=queue)
        self.edit(self.set_up._replace(layout=layout, pattern=pattern, outline=self.outline))

    def set_held(self, text: str) -> None:
        if len(held := _pieces_in(text)) > 1:
            raise ValueError("the hold takes one piece, or none")
        self._edit_as_it_stands(PracticePosition.of(self.game)._replace(held=held or None))

    def clear(self) -> None:
        self.edit(SetUp(PracticePosition(self.game.rows, self.game.columns)))

    def _edit_as_it_stands(self, layout: PracticePosition) -> None:
        """The queue stays as it is. A pattern deals again only at the next restart."""
        pattern = self.set_up.pattern
        self.edit(self.set_up._replace(layout=layout, pattern=None, outline=self.outline))
        self.set_up = self.set_up._replace(pattern=pattern)

    def _dealt(self, set_up: SetUp) -> SetUp:
        if set_up.pattern is None:
            return set_up
        queue = set_up.pattern.sample(self._chance)
        return set_up._replace(layout=set_up.layout._replace(queue=queue))

    def _is_in_field(self, cell: Cell) -> bool:
        x, y = cell
        return x in range(self.game.columns) and y in range(self.game.rows - SPAWN_ROWS)


def parse_queue(text: str) -> tuple[str, Pattern | None]:
    """Plain letters are a queue, and anything more is a pattern."""
    is_pattern = any(sign in text for sign in PATTERN_SIGNS)
    return ("", Pattern.parse(text)) if is_pattern else (_pieces_in(text), None)


def turns_played(game: Game) -> list[tuple[Stack, Piece]]:
    """Each placement that can be undone, with the stack that it was made on."""
    turns = zip(game.engine.history, game.engine.placed, strict=True)
    return [(before.stack, piece) for before, piece in turns]


def _pieces_in(text: str) -> str:
    pieces = "".join(text.replace(",", " ").split()).upper()
    if strangers := [letter for letter in pieces if letter not in KINDS]:
        raise ValueError(f"{quoted(strangers[0])} is not a piece; they are {', '.join(KINDS)}")
    return pieces
