"""The game of Practice: it can be edited, and every edit and placement can be taken back."""

from collections import deque

from fourfall._support.checks import quoted
from fourfall.tetris import Game
from fourfall.tetris.game.practice import PracticePosition
from fourfall.tetris.rules.pieces import KINDS, Cell
from fourfall.tetris.rules.stack import EMPTY, GARBAGE, SPAWN_ROWS

MOST_EDITS = 200
BRUSHES = (GARBAGE, *KINDS)


class Sandbox:
    """`set_up` is the position after the last edit, which a restart goes back to."""

    def __init__(self, layout: PracticePosition, seed: int | None = None) -> None:
        self.set_up, self._seed = layout, seed
        self.game, self.brush = layout.start(seed), BRUSHES[0]
        self._before_edits: deque[tuple[Game, PracticePosition]] = deque(maxlen=MOST_EDITS)
        self._undone: list[tuple[Game, PracticePosition]] = []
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

    def edit(self, layout: PracticePosition) -> None:
        game = layout.start(self._seed)  # first, so that a bad one changes nothing
        self._before_edits.append((self.game, self.set_up))
        self.game, self.set_up, self._ink = game, layout, ""
        self.forget_undone()

    def start_stroke(self, cell: Cell) -> None:
        """A stroke that starts on the brush's own colour rubs out. It is one step to undo."""
        if self._is_in_field(cell):
            self.edit(layout := PracticePosition.of(self.game))
            self._ink = EMPTY if layout.at(cell) == self.brush else self.brush
            self.paint(cell)

    def paint(self, cell: Cell) -> None:
        if self._ink and self._is_in_field(cell) and not self.game.pieces and not self._undone:
            self.set_up = self.set_up.painted(cell, self._ink)
            self.game = self.set_up.start(self._seed)

    def set_queue(self, text: str) -> None:
        self.edit(PracticePosition.of(self.game)._replace(queue=_pieces_in(text)))

    def set_held(self, text: str) -> None:
        if len(held := _pieces_in(text)) > 1:
            raise ValueError("the hold takes one piece, or none")
        self.edit(PracticePosition.of(self.game)._replace(held=held or None))

    def clear(self) -> None:
        self.edit(PracticePosition(self.game.rows, self.game.columns))

    def _is_in_field(self, cell: Cell) -> bool:
        x, y = cell
        return x in range(self.game.columns) and y in range(self.game.rows - SPAWN_ROWS)


def _pieces_in(text: str) -> str:
    pieces = "".join(text.replace(",", " ").split()).upper()
    if strangers := [letter for letter in pieces if letter not in KINDS]:
        raise ValueError(f"{quoted(strangers[0])} is not a piece; they are {', '.join(KINDS)}")
    return pieces
