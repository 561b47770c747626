"""Finesse: the fewest presses that put a piece in its place before a hard drop."""

from collections import deque
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from fourfall.tetris.inputs import SHIFTS, TURNS, Action
from fourfall.tetris.pieces import Cell, Piece
from fourfall.tetris.routes import spawned
from fourfall.tetris.stack import Stack, Well

QUARTER_TURNS = (Action.TURN_CW, Action.TURN_CCW)
REACH_BELOW_SPAWN = 4  # rows; a stack that stays clear of them is in no piece's way


class Press(NamedTuple):
    action: Action
    to_the_wall: bool = False  # the key is held down


Presses = tuple[Press, ...]


def finesse(stack: Stack, target: Piece) -> Presses | None:
    """None if the piece cannot get there without a soft drop."""
    well = stack.well
    if len(stack.rows) > well.field_rows - REACH_BELOW_SPAWN:
        return _landings(stack, target.kind).get(target.cells)
    from_above = target._replace(y=well.field_rows)
    if stack.room_below(from_above) != from_above.y - target.y:
        return None
    on_the_floor = target._replace(y=target.y - target.bottom)
    return _landings_in_empty(well, target.kind).get(on_the_floor.cells)


@cache
def _landings_in_empty(well: Well, kind: str) -> dict[frozenset[Cell], Presses]:
    return _landings(Stack.of(well), kind)


def _landings(stack: Stack, kind: str) -> dict[frozenset[Cell], Presses]:
    """Breadth first, so the first way to each landing is a shortest one."""
    start = spawned(stack, kind, falls_at_once=False)
    ways: dict[Piece, Presses] = {start.piece: ()} if start else {}
    landings: dict[frozenset[Cell], Presses] = {}
    waiting = deque(ways)
    while waiting:
        piece = waiting.popleft()
        landings.setdefault(piece._replace(y=piece.y - stack.room_below(piece)).cells, ways[piece])
        for press, after in _steps(stack, piece):
            if after not in ways:
                ways[after] = (*ways[piece], press)
                waiting.append(after)
    return landings


def _steps(stack: Stack, piece: Piece) -> Iterator[tuple[Press, Piece]]:
    for action, step in SHIFTS.items():
        slid = piece
        while stack.fits(further := slid._replace(x=slid.x + step)):
            yield from [(Press(action), further)] if slid is piece else []
            slid = further
        yield Press(action, to_the_wall=True), slid
    for action in QUARTER_TURNS:
        if turned := stack.turned(piece, TURNS[action]):
            yield Press(action), turned[0]
