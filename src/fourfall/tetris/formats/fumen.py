"""Fumen, the text in which players share a set-up. Only its first page is read."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from fourfall._support.checks import quoted
from fourfall.tetris.rules.pieces import KINDS, Bag
from fourfall.tetris.rules.setup import Setup
from fourfall.tetris.rules.snapshot import Snapshot
from fourfall.tetris.rules.stack import EMPTY, GARBAGE

COLUMNS, ROWS = 10, 23
MAX_LENGTH = 100_000
MOST_PIECES = 4_000  # a comment has room for little more
_DATA = re.compile(r"[vmd]115@([a-z0-9+/?\s]*)", re.IGNORECASE)
_KIND = f"[{''.join(KINDS)}]"
_PIECES = re.compile(rf"#Q=\[({_KIND}?)\]\(({_KIND}?)\)({_KIND}*)(?:;.*)?")
_OUR_MARKS, _THEIR_MARKS = EMPTY + GARBAGE, "_X"


class FumenPage(NamedTuple):
    """As `Game` takes them, so the `queue` starts with the falling piece."""

    stack: list[str]
    queue: str
    held: str | None


def read(text: str) -> FumenPage:
    if not isinstance(text, str):
        raise ValueError(f"a fumen is text, not {quoted(text)}")
    if len(text) > MAX_LENGTH:
        raise ValueError(f"the fumen is longer than the limit of {MAX_LENGTH:,} characters")
    if not (found := _DATA.search(unquote(text))):
        raise ValueError(f"{quoted(text)} is not a fumen of version 115: it has no 'v115@'")
    try:
        field, comment = _first_page(re.sub(r"[?\s]", "", found[1]))
    except (ValueError, IndexError):
        raise ValueError(f"the fumen {quoted(found[0])} is damaged or cut short") from None
    stack = field.translate(str.maketrans(_THEIR_MARKS, _OUR_MARKS)).split()
    if not comment.startswith("#Q="):
        return FumenPage(stack, "", None)
    if not (pieces := _PIECES.fullmatch("".join(comment.upper().split()))):
        raise ValueError(
            f"the fumen's pieces must be given as #Q=[held](current)rest, not {quoted(comment)}"
        )
    held, current, rest = pieces.groups()
    return FumenPage(stack, current + rest, held or None)


def write(setup: Setup, snapshot: Snapshot, bag: Bag, current: str, previews: int) -> str:
    """`current` is the kind of the falling piece, or empty if there is none."""
    from py_fumen_py import Field, Page, encode

    if setup.columns != COLUMNS:
        raise ValueError(f"a fumen holds a well of {COLUMNS} columns, not {setup.columns}")
    rows = snapshot.stack.rows
    if any(row.strip(EMPTY) for row in rows[ROWS:]):
        raise ValueError(f"a fumen holds {ROWS} rows, and the stack is higher than that")
    field = "\n".join(reversed(rows[:ROWS])).translate(str.maketrans(_OUR_MARKS, _THEIR_MARKS))
    set_by_hand = min(len(setup.queue) - snapshot.dealt, MOST_PIECES)
    rest = "".join(bag.deal(snapshot.dealt, max(previews, set_by_hand)))
    comment = f"#Q=[{snapshot.held or ''}]({current}){rest}"
    return str(encode([Page(field=Field(field), comment=comment)]))


def _first_page(data: str) -> tuple[str, str]:
    """Its rows and its comment. The library's `decode` fails on some valid later pages."""
    from py_fumen_py import FieldConstants
    from py_fumen_py.fumen_buffer import FumenBufferReader, FumenBufferWriter

    reader, writer = FumenBufferReader(FieldConstants, data), FumenBufferWriter()
    field, _ = reader.read_field()
    # The reader makes blocks out of any nonsense, which shows when they are written back.
    writer.write_field(field)
    written = repr(writer)
    if not data.startswith(written[: len(written) // 2 * 2]):  # two letters to each run of cells
        raise ValueError("the cells are out of range")
    comment = reader.read_comment() if reader.read_action().comment else ""
    return field.string(with_garbage=False), comment
