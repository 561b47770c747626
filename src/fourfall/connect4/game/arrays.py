"""A board as numbers, and as data sets write it: Kaggle's lists and objects, and UCI rows.

An array has its rows from the top: 0 is empty, 1 the first player and 2 the second.
"""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Any

from fourfall._support.checks import quoted
from fourfall.connect4.errors import NotationError
from fourfall.connect4.game.diagram import check_last_move
from fourfall.connect4.game.masks import Masks, masks_of
from fourfall.connect4.game.rules import MAX_SIDE, STANDARD, Rules

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

EMPTY, FIRST, SECOND = CODES = (0, 1, 2)
MINUS = -1  # the other side, on a board of 1 and -1
_PLANES = {(0, 0): EMPTY, (1, 0): FIRST, (0, 1): MINUS}

UCI_CELLS = "bxo"  # in the order of the codes

_NUMBERS = re.compile(r"[\"']?[\[(]?([012\s,;]+)[\])]?[\"']?")
_UCI = re.compile(r"([bxo,]+?)(?:,(win|draw|loss))?")
_JSON = re.compile(r"\{|\[\s*\[")
_RULE_KEYS = {"columns": "columns", "rows": "rows", "connect": "connect", "inarow": "connect"}


def read(cells: object, rules: Rules | None) -> tuple[Rules, int, int]:
    """The rules, the discs of the side to move, and all discs. Rows give the size, if none is."""
    flat = _listed(cells)
    if flat and isinstance(flat[0], Iterable) and not isinstance(flat[0], str):
        rows = [_listed(row) for row in flat]
        rules, flat = _rules_of(rows, rules), list(chain(*rows))
    rules = rules or STANDARD
    if len(flat) != rules.cells:
        raise NotationError(wrong_size(len(flat), rules))
    first, second = _discs(flat, masks_of(rules), rules.columns)
    if first.bit_count() - second.bit_count() not in (0, 1):
        raise NotationError(
            f"the board has {first.bit_count()} discs of the first player and "
            f"{second.bit_count()} of the second, but players take turns"
        )
    mover = first if first.bit_count() == second.bit_count() else second
    check_last_move(mover, first | second, masks_of(rules), "board")
    return rules, mover, first | second


def batch_of(boards: "ArrayLike", rules: Rules | None) -> tuple[Rules, "NDArray[Any]"]:
    """The rules that an array of boards shows by its shape, and that array."""
    import numpy as np

    cells = np.asarray(boards)
    is_flat = cells.ndim == 2 and cells.shape[1] == (rules or STANDARD).cells
    if is_flat or cells.shape == (0,):
        return rules or STANDARD, cells
    if cells.ndim < 3 or cells.shape[3:] not in ((), (2,)):
        raise NotationError(
            "boards have the shape (N, rows, columns), (N, rows, columns, 2) or (N, cells), "
            f"not {cells.shape}"
        )
    if cells.shape[2:] == (2,) and not (rules and rules.columns == 2):
        raise NotationError(f"{cells.shape} looks like one observation; add an axis, with [None]")
    return _sized(cells.shape[1], cells.shape[2], rules), cells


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
    if isinstance(cells, list) and len(cells) <= MAX_SIDE**2:
        return cells
    if not isinstance(cells, Iterable) or isinstance(cells, str | Mapping):
        raise NotationError(f"a board is a list of cells, or of rows, not {quoted(cells)}")
    listed = [cell for cell, _ in zip(cells, range(MAX_SIDE**2 + 1), strict=False)]
    if len(listed) > MAX_SIDE**2:
        raise NotationError(f"a board has at most {MAX_SIDE} columns and {MAX_SIDE} rows")
    return listed


def _rules_of(rows: list[list[object]], given: Rules | None) -> Rules:
    if any(len(row) != len(rows[0]) for row in rows):
        raise NotationError("the rows of the board are not all of one length")
    return _sized(len(rows), len(rows[0]), given)


def _sized(rows: int, columns: int, given: Rules | None) -> Rules:
    if given and (given.rows, given.columns) == (rows, columns):
        return given
    rules = replace(given or STANDARD, columns=columns, rows=rows)
    if given:
        raise NotationError(f"the board is {rules.columns}x{rules.rows}, but the rules say {given}")
    return rules


def _discs(flat: list[object], masks: Masks, columns: int) -> tuple[int, int]:
    """Those of the first player and of the second."""
    discs = dict.fromkeys((*CODES, MINUS), 0)
    for index, (cell, bit) in enumerate(zip(flat, masks.in_reading_order, strict=True)):
        try:
            discs[_PLANES[tuple(cell)] if isinstance(cell, list | tuple) else cell] |= bit  # type: ignore[index]
        except (KeyError, TypeError):
            if isinstance(cell, list) and len(cell) != 2:
                raise NotationError("a board of planes has the shape (rows, columns, 2)") from None
            place = f"row {index // columns + 1}, column {index % columns + 1} of the board"
            raise NotationError(f"{quoted(cell)} in {place} is not 0, 1 or 2, nor -1") from None
    ones, twos, minus = discs[FIRST], discs[SECOND], discs[MINUS]
    if twos and minus:
        raise NotationError("the board has both 2 and -1, but there are only two players")
    occupied = ones | twos | minus
    if floating := occupied & ~(occupied << 1 | masks.bottom):
        column, _ = min(masks.cells(floating))
        raise NotationError(f"a disc floats in column {column + 1}; the top row comes first")
    if not minus:
        return ones, twos
    # The second player's own view of a game that they have won has as many discs of each.
    lead = minus.bit_count() - ones.bit_count()
    return (minus, ones) if lead > 0 or (not lead and masks.lines(ones)) else (ones, minus)


def numbers_in(text: str) -> list[int] | None:
    """The digits of a text with only 0, 1 and 2, which may be cells or moves. Otherwise None."""
    found = _NUMBERS.fullmatch(text.strip())
    return [int(mark) for mark in found[1] if mark.isdigit()] if found else None


def uci_cells(text: str, rules: Rules) -> list[int] | None:
    """The cells of a UCI row, which lists each column from the bottom. None for other text."""
    if not (found := _UCI.fullmatch(text.replace(" ", "").strip())):
        return None
    marks = found[1].replace(",", "")
    if len(marks) != rules.cells:
        if found[2]:
            raise NotationError(f"a UCI row has {rules.cells} cells, but this has {len(marks)}")
        return None
    from_the_top = "".join(marks[row :: rules.rows] for row in reversed(range(rules.rows)))
    return [*map(UCI_CELLS.index, from_the_top)]


def uci_label(text: str) -> str:
    """The first player's result as a valid UCI row labels it, or an empty string."""
    found = _UCI.fullmatch(text.replace(" ", "").strip())
    return (found[2] or "") if found else ""


def is_json(text: str) -> bool:
    return bool(_JSON.match(text.lstrip()))


def record_in(text: str) -> dict[str, object]:
    """A JSON object. A list of rows counts as one that holds only a `board`."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise NotationError(f"it starts like JSON, but is not: {error}") from None
    return value if isinstance(value, dict) else {"board": value}


def rules_in(record: dict[str, object], rules: Rules) -> Rules:
    """`rules`, with any sizes that a JSON object names or that its board's rows show."""
    named = record.get("rules", record)
    if not isinstance(named, dict):
        raise NotationError(f"the rules must be an object, not {quoted(named)}")
    sizes = {ours: named[key] for key, ours in _RULE_KEYS.items() if key in named}
    match record.get("board"):
        case [list(top), *below]:
            sizes = {"columns": len(top), "rows": len(below) + 1} | sizes
    return replace(rules, **sizes)
