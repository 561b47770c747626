"""Compiled steps of many Tetris games. The bot's kernels move, lock and score the pieces.

What is here deals the pieces, numbers the actions, and keeps the colours that the bot ignores.
"""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fourfall._native.compiler import inlined, kernel, subroutine
from fourfall._native.dice import random_below
from fourfall._native.lanes import bit_length, lowest_bit, popcount
from fourfall._native.structs import Struct, StructArray
from fourfall.envs.common import ILLEGAL_REWARD, Array
from fourfall.tetris.bot import simulation
from fourfall.tetris.bot.reach import HEADROOM, best_spin, find_rests_from, fits_in_row
from fourfall.tetris.bot.state import (
    CELLS,
    NO_SPIN,
    PIECES_SEEN,
    STATE_COUNT,
    BeamNode,
    CandidateMove,
    PieceKind,
    PieceShape,
    PlaceMasks,
    SearchRules,
    T,
)
from fourfall.tetris.rules.pieces import KINDS
from fourfall.tetris.rules.stack import HIDDEN_ROWS, MARGIN

Numbers = NDArray[np.int64]

FALLING, HELD, NEXT = 0, 1, 2  # places in a game's pieces, whose codes are their kinds plus one
HEIGHT, COMBO, BACK_TO_BACK, PENDING, BAG, STEPS = range(6)  # places in a game's counters
COUNTERS = STEPS + 1
FULL_BAG, GARBAGE_CODE = (1 << len(KINDS)) - 1, len(KINDS) + 1
NO_ACTION = -1
LEGAL = 1  # the kernels' masks hold this plus the spin that the action makes
CHANCE_BITS = 32


class Workspace(Struct):
    """The options of a batch, and room to work on one game at a time."""

    rules: Annotated[StructArray[SearchRules], 1]
    rows: int  # that are in view
    drops_only: int
    garbage_chance: int  # out of 2 ** CHANCE_BITS
    before: Annotated[StructArray[BeamNode], 1]
    after: Annotated[StructArray[BeamNode], 1]
    move: Annotated[StructArray[CandidateMove], 1]
    places: Annotated[StructArray[PlaceMasks], STATE_COUNT]


class Games(NamedTuple):
    """Each array has a row for each game."""

    random: Numbers
    cells: Array  # flat, in rows from the top of the hidden ones
    row_bits: Numbers  # from the floor, with a bit for each column. Rows above HEIGHT mean nothing
    pieces: Array
    counters: Numbers


class Results(NamedTuple):
    masks: Array  # read for the actions that are played, and then written for the next ones
    rewards: NDArray[np.float64]
    attacks: Numbers
    terminated: NDArray[np.bool_]


@kernel
def step(
    work: Workspace, games: Games, restarts: NDArray[np.bool_], actions: Numbers, results: Results
) -> None:
    """Restart each game or play its action, if it has one, and find its legal actions."""
    node, half = work.after[0], results.masks.shape[1] // 2
    for game in range(len(actions)):
        action, mask, pieces = actions[game], results.masks[game], games.pieces[game]
        is_played = not restarts[game] and action != NO_ACTION
        if restarts[game]:
            _restart(games, game)
        if is_played and not mask[action]:
            results.rewards[game], results.terminated[game] = ILLEGAL_REWARD, True
            continue
        _load(work, games, game, work.before[0] if is_played else node)
        if is_played:
            _read_action(work, pieces, action)
            work.move[0].spin = mask[action] - LEGAL
            results.rewards[game], results.attacks[game] = _play(work, games, game)
        _empty(mask)
        has_actions = False
        # A game that has topped out has no bag, so that it stays over when its state is restored.
        for holds in range(2 if games.counters[game, BAG] else 0):
            kind, own = _kind_played(pieces, holds), mask[holds * half :]
            entry = _entry_row(node, work.rules[0].kinds[kind])
            if entry and work.drops_only:
                has_actions |= _mark_drops(work, kind, entry, own)
            elif entry:
                has_actions |= _mark_placements(work, kind, entry, own)
        results.terminated[game] = not has_actions


@kernel
def write_afterstates(
    work: Workspace, games: Games, masks: Array, scratch: Array, out: tuple[Numbers, Array, Array]
) -> None:
    """List each game's legal actions with their lines and wells. The first fills the spare room."""
    actions, lines, wells = out
    node, hidden = work.before[0], HIDDEN_ROWS * work.rules[0].columns
    for game in range(len(masks)):
        _load(work, games, game, node)
        count = 0
        for action in range(masks.shape[1]):
            if masks[game, action]:
                _read_action(work, games.pieces[game], action)
                simulation.lock(work.rules[0], node, work.move[0], work.after[0])
                _copy(games.cells[game], scratch)
                actions[game, count], lines[game, count] = action, _paint(work, scratch)
                _copy(scratch[hidden:], wells[game, count])
                count += 1
        for spare in range(count, actions.shape[1]):
            actions[game, spare], lines[game, spare] = actions[game, 0], lines[game, 0]
            _copy(wells[game, 0], wells[game, spare])


@inlined
def _copy(source: Array, target: Array) -> None:
    for index in range(len(source)):
        target[index] = source[index]


@inlined
def _empty(cells: Array) -> None:
    for index in range(len(cells)):  # a loop compiles much sooner than an assignment to a slice
        cells[index] = 0


@subroutine
def _deal(games: Games, game: int) -> None:
    """The next piece falls, and one from the bag joins the queue."""
    pieces, bag = games.pieces[game], games.counters[game, BAG]
    left = bag
    for _ in range(random_below(games.random, game, popcount(bag))):
        left &= left - 1
    kind = lowest_bit(left)
    games.counters[game, BAG] = bag ^ 1 << kind or FULL_BAG
    pieces[FALLING] = pieces[NEXT]
    for place in range(NEXT, PIECES_SEEN):
        pieces[place] = pieces[place + 1]
    pieces[PIECES_SEEN] = kind + 1


@inlined
def _restart(games: Games, game: int) -> None:
    _empty(games.cells[game])
    for counter in range(COUNTERS):
        games.counters[game, counter] = 0
    games.counters[game, BAG], games.pieces[game, HELD] = FULL_BAG, 0
    for _ in range(PIECES_SEEN):
        _deal(games, game)


@inlined
def _load(work: Workspace, games: Games, game: int, node: BeamNode) -> None:
    counters, empty = games.counters[game], work.rules[0].empty_row
    height = counters[HEIGHT]
    for row in range(height):
        node.rows[MARGIN + row] = games.row_bits[game, row] << MARGIN | empty
    node.top, node.rows[MARGIN + height] = MARGIN + height, empty
    node.combo, node.is_back_to_back = counters[COMBO], counters[BACK_TO_BACK]
    node.pending, node.risen = counters[PENDING], 0


@inlined
def _store(work: Workspace, games: Games, game: int, node: BeamNode) -> None:
    counters, inside = games.counters[game], ~work.rules[0].empty_row
    for row in range(node.top - MARGIN):
        games.row_bits[game, row] = (node.rows[MARGIN + row] & inside) >> MARGIN
    counters[HEIGHT], counters[PENDING] = node.top - MARGIN, node.pending
    counters[COMBO], counters[BACK_TO_BACK] = node.combo, node.is_back_to_back


@inlined
def _play(work: Workspace, games: Games, game: int) -> tuple[int, int]:
    """Make `work.move`, from `work.before` to `work.after`. Returns the lines and the attack."""
    rules, before, after, move = work.rules[0], work.before[0], work.after[0], work.move[0]
    pieces, cells = games.pieces[game], games.cells[game]
    is_alive = simulation.lock(rules, before, move, after) != simulation.TOPS_OUT
    lines = _paint(work, cells)
    attack = simulation.attack_of(rules, before, after, move.spin, lines)
    simulation.carry_on(before, move, pieces[FALLING] - 1, lines, attack, after)
    if move.holds:
        pieces[FALLING], pieces[HELD] = pieces[HELD], pieces[FALLING]
        if not pieces[FALLING]:
            _deal(games, game)
    if not is_alive:
        after.pending += after.risen  # none rises after a lock-out
    elif after.risen:
        is_alive = _raise_garbage(work, cells, games.random, game)
    if is_alive:
        _deal(games, game)
        is_alive = _entry_row(after, rules.kinds[pieces[FALLING] - 1]) > 0
    if not is_alive:
        games.counters[game, BAG] = 0
    elif work.garbage_chance:
        after.pending += random_below(games.random, game, 1 << CHANCE_BITS) < work.garbage_chance
    _store(work, games, game, after)
    games.counters[game, STEPS] += 1
    return lines, attack


@inlined
def _paint(work: Workspace, cells: Array) -> int:
    """Do to the colours what the lock from `before` to `after` did. Returns the rows cleared."""
    rules, move = work.rules[0], work.move[0]
    shape, columns, top = rules.kinds[move.kind].shapes[move.state], rules.columns, 0
    for cell in range(CELLS):
        x, y = move.x + shape.xs[cell], move.y + shape.ys[cell]
        cells[(rules.ceiling - 1 - y) * columns + x - MARGIN] = move.kind + 1
        top = max(top, y + 1)
    lines = max(top, work.before[0].top) - work.after[0].top
    if lines:
        _remove_full_rows(cells, columns)
    return lines


@subroutine
def _remove_full_rows(cells: Array, columns: int) -> None:
    kept = len(cells)
    for start in range(len(cells) - columns, -1, -columns):
        blocks = 0
        for column in range(columns):
            cells[kept - columns + column] = cells[start + column]
            blocks += cells[start + column] != 0
        if blocks < columns:
            kept -= columns
    _empty(cells[:kept])


@subroutine
def _raise_garbage(work: Workspace, cells: Array, random: Numbers, game: int) -> bool:
    """The bot only counts the rows that rise, so they get their holes here. False if pushed out."""
    rules, node = work.rules[0], work.after[0]
    rising, columns = node.risen, rules.columns
    if node.top + rising > rules.ceiling:
        return False
    for row in range(node.top, MARGIN - 1, -1):
        node.rows[row + rising] = node.rows[row]
    _copy(cells[rising * columns :], cells)
    for row in range(rising):
        hole = random_below(random, game, columns)
        node.rows[MARGIN + row] = ~(1 << MARGIN + hole)
        for column in range(columns):
            cells[len(cells) - (row + 1) * columns + column] = GARBAGE_CODE * (column != hole)
    node.top += rising
    return True


@inlined
def _kind_played(pieces: Array, holds: int) -> int:
    code: int = (pieces[HELD] or pieces[NEXT]) if holds else pieces[FALLING]
    return code - 1


@inlined
def _lowest(shape: PieceShape) -> int:
    return min(shape.ys[0], shape.ys[1], shape.ys[2], shape.ys[3])


@inlined
def _entry_row(node: BeamNode, kind: PieceKind) -> int:
    """A new piece falls one row at once, if it can. This is 0 if it has no room to spawn."""
    if not fits_in_row(node, kind.shapes[0], kind.spawn_y) >> kind.spawn_x & 1:
        return 0
    return kind.spawn_y - (fits_in_row(node, kind.shapes[0], kind.spawn_y - 1) >> kind.spawn_x & 1)


@inlined
def _divided(number: int, divisor: int) -> tuple[int, int]:
    """`divmod` for small numbers, which processors divide several times as fast."""
    quotient = int(np.int64(np.uint32(number) // np.uint32(divisor)))
    return quotient, number - quotient * divisor


@inlined
def _read_action(work: Workspace, pieces: Array, action: int) -> None:
    """Make `work.move` from an action that is legal in `work.before`."""
    rules, node, move = work.rules[0], work.before[0], work.move[0]
    drop, bottom = (action, 0) if work.drops_only else _divided(action, work.rows)
    turn, left = _divided(drop, rules.columns)
    move.holds, move.state = divmod(turn, STATE_COUNT)
    move.kind = _kind_played(pieces, move.holds)
    kind = rules.kinds[move.kind]
    shape = kind.shapes[move.state]
    x, y = MARGIN + left - shape.xs[0], MARGIN + bottom - _lowest(shape)
    if work.drops_only:
        y = min(_entry_row(node, kind), node.top)
        while fits_in_row(node, shape, y - 1) >> x & 1:
            y -= 1
    move.x, move.y = x, y


@subroutine
def _mark_drops(work: Workspace, kind_index: int, entry: int, mask: Array) -> bool:
    """The piece turns where it enters, without a kick, and slides until something is in its way."""
    node, kind = work.after[0], work.rules[0].kinds[kind_index]
    for state in range(STATE_COUNT):
        shape, places = kind.shapes[state], work.places[state]
        fits = fits_in_row(node, shape, entry)
        if not fits >> kind.spawn_x & 1:
            continue
        first = state * work.rules[0].columns + shape.xs[0] - MARGIN
        x = bit_length(~fits & (1 << kind.spawn_x) - 1)
        while fits >> x & 1:
            mask[first + x] = LEGAL
            x += 1
        if kind_index == T and state and entry < node.top:
            # The turn is its last movement only if it neither slides nor falls.
            places.turned[entry], places.upgraded[entry] = ~fits_in_row(node, shape, entry - 1), 0
            mask[first + kind.spawn_x] += best_spin(node, places, state, kind.spawn_x, entry)
    return True


@subroutine
def _mark_placements(work: Workspace, kind_index: int, entry: int, mask: Array) -> bool:
    """Unlike the bot, which does not care for such places, this lets a piece climb a high stack."""
    rules, node, has_any = work.rules[0], work.after[0], False
    kind, is_in_open_air = rules.kinds[kind_index], entry > node.top
    start, top = min(entry, node.top), node.top + (1 if is_in_open_air else HEADROOM + 1)
    top = find_rests_from(rules, node, kind, work.places, start, top, is_in_open_air)
    for state in range(STATE_COUNT):
        shape, places = kind.shapes[state], work.places[state]
        first, floor = state * rules.columns + shape.xs[0] - MARGIN, MARGIN - _lowest(shape)
        for y in range(floor, min(top, floor + work.rows)):
            rests = places.rests[y]
            while rests:
                x, rests, has_any = lowest_bit(rests), rests & rests - 1, True
                spin = best_spin(node, places, state, x, y) if kind_index == T else NO_SPIN
                mask[(first + x) * work.rows + y - floor] = LEGAL + spin
    return has_any
