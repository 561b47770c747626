"""The protocol's messages, which are lines of JSON, and its way to write boards and moves."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fourfall._support.checks import quoted
from fourfall.tetris.rules.pieces import KINDS, STATES, Piece, check_shape
from fourfall.tetris.rules.scoring import Spin
from fourfall.tetris.rules.setup import COLUMNS, ROWS
from fourfall.tetris.rules.stack import EMPTY, GARBAGE, Stack, well_of

Message = Mapping[str, object]
Board = list[list[str | None]]

LONGEST_LINE = 1_000_000
WELL = well_of(ROWS, COLUMNS)
PENDING = "pending_garbage"  # our own attribute of `start` and `screens`; other bots ignore it
GARBAGE_CELL = "G"
ORIENTATIONS = ("north", "east", "south", "west")
# The protocol places a piece by a cell of its box, which for I and O moves as they turn.
CENTRES = dict.fromkeys(KINDS, ((1, 1),) * len(STATES)) | {
    "I": ((1, 2), (2, 2), (2, 1), (1, 1)),
    "O": ((0, 0), (0, 1), (1, 1), (1, 0)),
}


class Move(NamedTuple):
    piece: Piece
    spin: Spin

    @classmethod
    def read(cls, move: object) -> "Move":
        match move:
            case {
                "location": {"type": str(kind), "orientation": facing, "x": int(x), "y": int(y)},
                "spin": str(spin),
            } if kind in KINDS and facing in ORIENTATIONS and spin in tuple(Spin):
                turns = ORIENTATIONS.index(facing)
                across, up = CENTRES[kind][turns]
                return cls(Piece(kind, STATES[turns], x - across, y - up), Spin(spin))
        raise ValueError(f"{quoted(move)} is not a move")

    def written(self) -> Message:
        kind, state, x, y = self.piece
        turns = STATES.index(state)
        across, up = CENTRES[kind][turns]
        location = {"type": kind, "orientation": ORIENTATIONS[turns], "x": x + across, "y": y + up}
        return {"location": location, "spin": self.spin.value}


def encode(kind: str, **attributes: object) -> bytes:
    return json.dumps({"type": kind, **attributes}).encode() + b"\n"


def decode(line: bytes) -> Message:
    if len(line) > LONGEST_LINE:
        raise ValueError(f"a line is longer than {LONGEST_LINE:,} bytes")
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise ValueError(f"{quoted(line.decode(errors='replace').strip())} is not a message")
    return message


def write_board(stack: Stack) -> Board:
    cells = {EMPTY: None, GARBAGE: GARBAGE_CELL}
    rows = [*stack.rows, *[EMPTY * COLUMNS] * (WELL.height - len(stack.rows))]
    return [[cells.get(cell, cell) for cell in row] for row in rows]


def read_board(board: object) -> Stack:
    """The colours are dropped, since they make no difference to a bot."""
    if not (
        isinstance(board, list)
        and len(board) == WELL.height
        and all(isinstance(row, list) and len(row) == COLUMNS for row in board)
    ):
        raise ValueError(f"a board must be {WELL.height} rows of {COLUMNS} cells")
    rows = ["".join(EMPTY if cell is None else GARBAGE for cell in row) for row in board]
    while rows and GARBAGE not in rows[-1]:
        rows.pop()
    return Stack.of(WELL, rows)


def read_pieces(pieces: object) -> Sequence[str]:
    if not isinstance(pieces, list):
        raise ValueError(f"a queue must be a list of pieces, not {quoted(pieces)}")
    for kind in pieces:
        check_shape(kind)
    return pieces
