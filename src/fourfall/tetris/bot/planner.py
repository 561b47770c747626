"""Copies the engine's tables and a situation into the search's block, and reads off its choice."""

from collections.abc import Callable, Iterator, Sequence

from fourfall._native.compiler import load
from fourfall._native.memory import Block
from fourfall.tetris.bot import offsets as at
from fourfall.tetris.bot import search
from fourfall.tetris.bot.situation import Situation
from fourfall.tetris.bot.weights import Weights
from fourfall.tetris.pieces import KINDS, SHAPES, STATES, Piece, kicks, turned_state
from fourfall.tetris.scoring import Spin
from fourfall.tetris.stack import MARGIN

BEAM_WIDTH = 20
_SPINS = {at.NO_SPIN: Spin.NONE, at.MINI: Spin.MINI, at.FULL: Spin.FULL}


class Planner:
    def __init__(
        self, beam_width: int = BEAM_WIDTH, on_compile: Callable[[], None] = lambda: None
    ) -> None:
        self._block = Block(at.BLOCK_WORDS)
        self._block.words[at.BEAM] = beam_width
        self.set_weights(Weights())
        for shape, (kind, state) in enumerate((kind, state) for kind in KINDS for state in STATES):
            self._write(
                at.SHAPES + 2 * at.CELLS * shape, [n for cell in SHAPES[kind][state] for n in cell]
            )
            self._write(at.TWINS + 3 * shape, _twin(kind, state))
            for quarters in range(1, len(STATES)):
                offsets = kicks(kind, state, turned_state(state, quarters))
                start = at.KICKS + (shape * len(STATES) + quarters) * at.KICK_WORDS
                self._write(start, [len(offsets), *(n for offset in offsets for n in offset)])
        self._search = load(search.best_first_move, 0, on_compile=on_compile)

    def set_weights(self, weights: Weights) -> None:
        self._write(at.WEIGHTS, weights)

    def choices(self, situation: Situation) -> Iterator[tuple[bool, Piece, Spin]]:
        """From the best down: whether to hold first, where to rest, and with what spin."""
        for count in range(at.MOST_BANNED):
            self._describe(situation)
            self._block.words[at.BANNED_COUNT] = count
            move = self._block.words[at.BANNED + count] = self._search(self._block.address)
            if move == search.NO_MOVE:
                return
            holds, spin, state, x, y = move.to_bytes(5)
            kind = (situation.held or situation.queue[0]) if holds else situation.falling.piece.kind
            yield bool(holds), Piece(kind, STATES[state], x - MARGIN, y - MARGIN), _SPINS[spin]

    def _describe(self, situation: Situation) -> None:
        stack, well, piece = situation.stack, situation.stack.well, situation.falling.piece
        words, inside = self._block.words, (1 << well.columns) - 1 << MARGIN
        words[at.COLUMNS], words[at.FIELD_ROWS] = well.columns, well.field_rows
        words[at.CEILING], words[at.INSIDE] = well.height + MARGIN, inside
        words[at.AT_ONCE], words[at.CAN_HOLD] = situation.falls_at_once, situation.can_hold
        self._write(at.START_STATE, [STATES.index(piece.state), piece.x + MARGIN, piece.y + MARGIN])
        self._write(at.QUEUE, [KINDS.index(kind) for kind in (piece.kind, *situation.queue)])
        self._write(at.SPAWNS, [n + MARGIN for kind in KINDS for n in well.spawn(kind)[2:]])
        held = KINDS.index(situation.held) if situation.held else at.NO_PIECE
        top = len(stack.rows) + MARGIN
        self._write(at.BEAMS, [0, 0, held, 0, situation.is_back_to_back, search.NO_MOVE, top])
        rows = [stack.solid >> y * well.stride & inside | ~inside for y in range(top)]
        sky = [~inside] * (well.height + MARGIN - top)
        self._write(at.BEAMS + at.BOARD, rows + sky + [-1] * (at.ROWS - well.height - MARGIN))

    def _write(self, start: int, values: Sequence[int]) -> None:
        self._block.array[start : start + len(values)] = values


def _twin(kind: str, state: str) -> list[int]:
    """The first state that can fill the same cells, and where its box then is."""
    cells = Piece(kind, state, 0, 0).cells
    for index, other in enumerate(STATES):
        (x, y), (other_x, other_y) = SHAPES[kind][state][0], SHAPES[kind][other][0]
        if Piece(kind, other, x - other_x, y - other_y).cells == cells:
            return [index, x - other_x, y - other_y]
    raise AssertionError("a state is its own twin")
