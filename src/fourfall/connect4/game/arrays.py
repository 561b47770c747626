"""A board as numbers, in rows from the top: 0 is empty, 1 the first player and 2 the second."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain

from fourfall._support.checks import quoted
from fourfall.connect4.errors import NotationError
from fourfall.connect4.game.diagram import check_last_move
from fourfall.connect4.game.masks import Masks, masks_of
from fourfall.connect4.game.rules import MAX_SIDE, STANDARD, Rules

EMPTY, FIRST, SECOND = CODES = (0, 1, 2)


def read(cells: object, rules: Rules | None) -> tuple[Rules, int, int]:
    """The rules, the discs of the side to move, and all discs. Rows give the size, if none is."""
    flat = _listed(cells)
    if flat and isinstance(flat[0], Iterable) and not isinstance(flat[0], str):
        rows = [_listed(row) for row in flat]
        rules, flat = _rules_of(rows, rules), list(chain(*rows))
    rules = rules or STANDARD
    if len(flat) != rules.cells:
        raise NotationError(wrong_size(len(flat), rules))
    first, second = _discs(flat, rules)
    if first.bit_count() - second.bit_count() not in (0, 1):
        raise NotationError(
            f"the board has {first.bit_count()} discs of the first player and "
            f"{second.bit_count()} of the second, but players take turns"
        )
    mover = first if first.bit_count() == second.bit_count() else second
    check_last_move(mover, first | second, masks_of(rules), "board")
    return rules, mover, first | second


def rows_of(first: int, second: int, masks: Masks) -> list[list[int]]:
    starts = range(0, masks.bits, masks.stride)
    return [
        [(first >> start + row & 1) + SECOND * (second >> start + row & 1) for start in starts]
        for row in reversed(range(masks.stride - 1))
    ]


def wrong_size(count: int, rules: Rules) -> str:
    return (
        f"a board of {rules.columns}x{rules.rows} has {rules.cells} cells, not {count}; "
        "for another size, pass --columns and --rows, or rules="
    )


def _listed(cells: object) -> list[object]:
    if hasattr(cells, "tolist"):  # a NumPy array
        cells = cells.tolist()
    if not isinstance(cells, Iterable) or isinstance(cells, str | Mapping):
        raise NotationError(f"a board is a list of cells, or of rows, not {quoted(cells)}")
    listed = [cell for cell, _ in zip(cells, range(MAX_SIDE**2 + 1), strict=False)]
    if len(listed) > MAX_SIDE**2:
        raise NotationError(f"a board has at most {MAX_SIDE} columns and {MAX_SIDE} rows")
    return listed


def _rules_of(rows: list[list[object]], given: Rules | None) -> Rules:
    if any(len(row) != len(rows[0]) for row in rows):
        raise NotationError("the rows of the board are not all of one length")
    rules = replace(given or STANDARD, columns=len(rows[0]), rows=len(rows))
    if given and rules != given:
        raise NotationError(f"the board is {rules.columns}x{rules.rows}, but the rules say {given}")
    return rules


def _discs(flat: list[object], rules: Rules) -> tuple[int, int]:
    masks, discs = masks_of(rules), [0] * len(CODES)
    for index, cell in enumerate(flat):
        if type(cell) is int and cell == EMPTY:  # most cells, so they go first
            continue
        line, column = divmod(index, rules.columns)
        if isinstance(cell, Iterable) or cell not in CODES:
            place = f"row {line + 1}, column {column + 1} of the board"
            raise NotationError(f"{quoted(cell)} in {place} is not 0, 1 or 2")
        discs[CODES.index(cell)] |= masks.bit(column, rules.rows - 1 - line)
    occupied = discs[FIRST] | discs[SECOND]
    if floating := occupied & ~(occupied << 1 | masks.bottom):
        column, _ = min(masks.cells(floating))
        raise NotationError(f"a disc floats in column {column + 1}; the top row comes first")
    return discs[FIRST], discs[SECOND]
