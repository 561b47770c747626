"""Finesse: the fewest presses that put a piece in its place before a hard drop."""

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from fourfall.tetris.moves.routes import ALL_THE_WAY, PieceSpace, Place, spawned
from fourfall.tetris.rules.inputs import SHIFTS, Action
from fourfall.tetris.rules.pieces import Piece
from fourfall.tetris.rules.stack import Stack, Well

QUARTER_TURNS = (Action.TURN_CW, Action.TURN_CCW)
REACH_BELOW_SPAWN = 4  # rows; a stack that stays clear of them is in no piece's way


class Press(NamedTuple):
    action: Action
    to_the_wall: bool = False  # the key is held down


Presses = tuple[Press, ...]
_TAP, _HELD = ({each: (Press(each, is_held),) for each in Action} for is_held in (False, True))


def finesse(stack: Stack, target: Piece) -> Presses | None:
    """The fewest presses for a placement, or None if it needs a soft drop."""
    well = stack.well
    if len(stack.rows) > well.field_rows - REACH_BELOW_SPAWN:
        return _fewest(stack, target)
    from_above = target._replace(y=well.field_rows)
    if stack.room_below(from_above) != from_above.y - target.y:
        return None
    on_the_floor = target._replace(y=target.y - target.bottom)
    return _fewest_in_empty(well, on_the_floor)


@cache
def _fewest_in_empty(well: Well, target: Piece) -> Presses | None:
    return _fewest(Stack.of(well), target)


def _fewest(stack: Stack, target: Piece) -> Presses | None:
    if not (start := spawned(stack, target.kind, falls_at_once=False)):
        return None
    places = PieceSpace(stack, target.kind)
    return next(places.paths(start.piece, target, partial(_presses_from, places)), None)


def _presses_from(places: PieceSpace, place: Place) -> Iterator[tuple[Place, Presses]]:
    for action, step in SHIFTS.items():
        yield places.slid(place, step, 0, 1)[0], _TAP[action]
        yield places.slid(place, step, 0, ALL_THE_WAY)[0], _HELD[action]
    for after, action in places.turned(place):
        if action in QUARTER_TURNS:
            yield after, _TAP[action]
