"""The Tetris Bot Protocol: its JSON messages, the game that they describe, and our bot's side."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import BinaryIO, NamedTuple

import msgspec

from fourfall import __version__
from fourfall._support.checks import quoted, whole_number
from fourfall.tetris.bot import Bot, ranking
from fourfall.tetris.bot.visible_state import UNLIMITED, Effort, VisibleState
from fourfall.tetris.game.game import Game
from fourfall.tetris.game.placement import PlacementStart
from fourfall.tetris.moves.routes import spawned
from fourfall.tetris.rules.garbage import MOST_WAITING
from fourfall.tetris.rules.pieces import KINDS, STATES, Piece, check_shape
from fourfall.tetris.rules.scoring import Chains, Spin, score_lock
from fourfall.tetris.rules.setup import COLUMNS, ROWS
from fourfall.tetris.rules.stack import EMPTY, GARBAGE, Stack, well_of

Message = Mapping[str, object]
Board = list[list[str | None]]

LONGEST_LINE = 1_000_000
WELL = well_of(ROWS, COLUMNS)
PENDING = "pending_garbage"  # our own attribute of `start` and `play`; other bots ignore it
GARBAGE_CELL = "G"
ORIENTATIONS = ("north", "east", "south", "west")
# The protocol places a piece by a cell of its box, which for I and O moves as they turn.
CENTRES = dict.fromkeys(KINDS, ((1, 1),) * len(STATES)) | {
    "I": ((1, 2), (2, 2), (2, 1), (1, 1)),
    "O": ((0, 0), (0, 1), (1, 1), (1, 0)),
}

LONGEST_COMBO = 1_000_000

SUGGESTIONS = 5  # spares, since another game's rules may not allow the first


class _SentLocation(msgspec.Struct):
    type: str
    orientation: str
    x: int
    y: int


class _SentMove(msgspec.Struct):
    location: _SentLocation
    spin: Spin


class ProtocolMove(NamedTuple):
    piece: Piece
    spin: Spin

    @classmethod
    def read(cls, move: object) -> "ProtocolMove":
        try:
            sent = msgspec.convert(move, _SentMove)
            place = sent.location
            turns = ORIENTATIONS.index(place.orientation)
            across, up = CENTRES[place.type][turns]
        except (ValueError, KeyError):
            raise ValueError(f"{quoted(move)} is not a move") from None
        return cls(Piece(place.type, STATES[turns], place.x - across, place.y - up), sent.spin)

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


class ProtocolState(NamedTuple):
    """The `queue` starts with the falling piece."""

    stack: Stack
    queue: tuple[str, ...]
    held: str | None
    combo: int
    is_back_to_back: bool

    @classmethod
    def of(cls, game: Game) -> "ProtocolState":
        queue = game.piece.kind, *game.queue
        stack = game.engine.snapshot.stack
        return cls(stack, queue, game.held, game.combo, game.back_to_back > 0)

    @classmethod
    def read(cls, start: Message) -> "ProtocolState":
        hold = start.get("hold")
        return cls(
            read_board(start.get("board")),
            tuple(read_pieces(start.get("queue"))),
            None if hold is None else read_pieces([hold])[0],
            _count(start, "combo", LONGEST_COMBO),
            bool(start.get("back_to_back")),
        )

    def written(self) -> Message:
        return {
            "board": write_board(self.stack),
            "queue": self.queue,
            "hold": self.held,
            "combo": self.combo,
            "back_to_back": self.is_back_to_back,
        }

    def after(self, move: ProtocolMove) -> "ProtocolState":
        """A move with any piece but the falling one implies a hold."""
        piece, queue, held = move.piece, self.queue, self.held
        if queue[:1] == (piece.kind,):
            queue = queue[1:]
        elif queue and piece.kind == self._after_hold():
            queue, held = queue[1 if held else 2 :], queue[0]
        else:
            raise ValueError(f"{piece.kind} is neither the falling piece nor the one after a hold")
        is_inside = all(0 <= x < WELL.columns and 0 <= y < WELL.height for x, y in piece.cells)
        if not (is_inside and self.stack.fits(piece)):
            raise ValueError(f"{quoted(move.written()['location'])} does not fit on the board")
        stack, rows = self.stack.with_piece(piece)
        before = Chains(self.combo, self.is_back_to_back)
        _, chains = score_lock(rows, move.spin, stack.is_empty, 1, before)
        return ProtocolState(stack, queue, held, chains.clears, chains.difficult > 0)

    def situation(self, pending: int) -> VisibleState | None:
        """None if there is no piece, or no room for it."""
        if not (self.queue and (falling := spawned(self.stack, self.queue[0], False))):
            return None
        # The protocol cannot ask for a hold that brings the same kind of piece.
        other = self._after_hold()
        swapped = spawned(self.stack, other, False) if other and other != self.queue[0] else None
        chains = self.combo, self.is_back_to_back
        start = PlacementStart(falling, swapped, False)
        return VisibleState(start, self.queue[1:], self.held, *chains, pending, is_versus=True)

    def _after_hold(self) -> str | None:
        return self.held or next(iter(self.queue[1:]), None)


def pending_in(message: Message) -> int:
    return _count(message, PENDING, MOST_WAITING)


def _count(message: Message, name: str, most: int) -> int:
    if not isinstance(count := message.get(name, 0), int):
        raise ValueError(f"{name} must be a whole number, not {quoted(count)}")
    return whole_number(name, count, 0, most)


class BotService:
    """It thinks as soon as it has its usual previews, so a suggestion is ready when asked for."""

    def __init__(self, seconds: float) -> None:
        self._bot, self._effort = Bot(), Effort(UNLIMITED, seconds)
        self._view: ProtocolState | None = None
        self._usual_queue = self._pending = 0
        self._moves: list[Message] | None = None

    def answer(self, message: Message) -> bytes:
        """The reply, which is empty for most messages."""
        match message["type"], self._view:
            case "rules", _:
                self._bot.load_planner()
                return encode("ready")
            case "start", _:
                started = ProtocolState.read(message)
                self._usual_queue = len(started.queue)
                self._see(started, pending_in(message))
            case "play", ProtocolState() as view:
                self._see(view.after(ProtocolMove.read(message.get("move"))), pending_in(message))
            case "new_piece", ProtocolState() as view:
                queue = *view.queue, *read_pieces([message.get("piece")])
                self._see(view._replace(queue=queue), self._pending)
            case "suggest", ProtocolState() as view:
                return encode("suggestion", moves=self._moves or self._think(view))
            case "stop", _:
                self._view = None
        return b""

    def _see(self, view: ProtocolState, pending: int) -> None:
        self._view, self._pending = view, pending
        self._moves = self._think(view) if len(view.queue) >= self._usual_queue else None

    def _think(self, view: ProtocolState) -> list[Message]:
        situation = view.situation(self._pending)
        ranked = ranking(situation, self._bot.planner, self._effort) if situation else []
        return [ProtocolMove(each.piece, each.spin).written() for each, _ in ranked[:SUGGESTIONS]]


def serve(
    reading: BinaryIO, writing: BinaryIO, seconds: float, warn: Callable[[str], None]
) -> None:
    """Until `quit`, or the end of the input. A bad message is reported, and changes nothing."""

    def send(reply: bytes) -> None:
        writing.write(reply)
        writing.flush()

    service, number = BotService(seconds), 0
    about = {"name": "fourfall", "version": __version__, "author": "The fourfall project"}
    send(encode("info", **about, features=[]))
    while line := reading.readline(LONGEST_LINE + 1):
        number += 1
        try:
            if (message := decode(line))["type"] == "quit":
                return
            send(service.answer(message))
        except ValueError as error:
            warn(f"line {number}: {error}")
            while line and not line.endswith(b"\n"):  # the rest of an overlong line
                line = reading.readline(LONGEST_LINE)
