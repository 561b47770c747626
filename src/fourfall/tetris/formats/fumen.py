"""Fumen, the text in which players share set-ups: pages, each with a field, a piece and a comment.

A page's field is stored as its difference from what the page before it left behind.
"""

import re
import string
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple
from urllib.parse import unquote

from fourfall._support.checks import quoted
from fourfall.tetris.rules.pieces import KINDS, Bag, Cell, Piece
from fourfall.tetris.rules.setup import Setup
from fourfall.tetris.rules.snapshot import Snapshot
from fourfall.tetris.rules.stack import EMPTY, GARBAGE

COLUMNS, ROWS = 10, 23
MAX_LENGTH, MOST_PAGES = 100_000, 5_000
MOST_PIECES = 4_000  # a comment has room for little more

# A field is one string, from the top left. Below the floor it has a row that waits to rise.
_FLOOR, _CELLS = ROWS * COLUMNS, (ROWS + 1) * COLUMNS
_MARKS, _STATES = f"{EMPTY}ILOZTJS{GARBAGE}", "2R0L"
_SAME = len(_MARKS) - 1  # is added to each difference, so that none is negative
_UNCHANGED = _SAME * _CELLS + _CELLS - 1
_RISE, _MIRROR, _COLOUR, _COMMENT, _NO_LOCK = (1 << bit for bit in range(5))
_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_RUN_DIGITS, _ACTION_DIGITS, _LENGTH_DIGITS, _TEXT_DIGITS = 2, 3, 2, 5
_LETTERS_AT_ONCE, _LETTER_BASE = 4, 96
_PREFIX, _LINE_LENGTH = "v115@", 47
# The cell of a piece's box by which it is placed, where that is not the middle.
_ANCHORS: dict[str, Cell] = {
    **dict.fromkeys(("I0", "IL", "S0", "Z0"), (1, 2)),
    **dict.fromkeys(("O0", "OR", "O2", "OL", "ZL"), (0, 1)),
    "IR": (2, 2),
    "SR": (2, 1),
}
_MIDDLE = (1, 1)

_DATA = re.compile(r"[vmd]115@([a-zA-Z0-9+/?\s]*)", re.IGNORECASE | re.ASCII)
_KIND = f"[{''.join(KINDS)}]"
_QUIZ = re.compile(rf"#Q=\[({_KIND}?)\]\(({_KIND}?)\)({_KIND}*)(?:;(.*))?", re.IGNORECASE)
QUIZ_PREFIX = "#Q="


class FumenPage(NamedTuple):
    """`stack` is as `Game` takes it, without the page's `piece`.

    A quiz comment gives the `queue`, which starts with the falling piece, and the `held` one.
    """

    stack: list[str]
    queue: str
    held: str | None
    piece: Piece | None
    locks: bool
    comment: str


def read_pages(text: str) -> Iterator[FumenPage]:
    """The text may be a link, or have words around the fumen. There is at least one page."""
    if not isinstance(text, str):
        raise ValueError(f"a fumen is text, not {quoted(text)}")
    if len(text) > MAX_LENGTH:
        raise ValueError(f"the fumen is longer than the limit of {MAX_LENGTH:,} characters")
    if not (found := _DATA.search(unquote(text))):
        raise ValueError(f"{quoted(text)} is not a fumen of version 115: it has no 'v115@'")
    words = found[1].replace("?", "").split()
    reader, word_ends = _Reader("".join(words)), set(accumulate(map(len, words)))
    for number in range(1, MOST_PAGES + 1):
        start = reader.at
        try:
            page = reader.page()
        except (ValueError, IndexError):
            if start in word_ends and not reader.repeats:
                return  # The fumen has ended, perhaps with other words after it.
            raise ValueError(
                f"the fumen {quoted(found[0])} is damaged or cut short on page {number}"
            ) from None
        if number == 1 and page.comment.startswith(QUIZ_PREFIX) and not _quiz(page.comment):
            raise ValueError(
                "the fumen's pieces must be given as #Q=[held](current)rest, "
                f"not {quoted(page.comment)}"
            )
        yield page
    if reader.at not in word_ends:
        raise ValueError(f"the fumen has more than the limit of {MOST_PAGES:,} pages")


def write(setup: Setup, snapshot: Snapshot, bag: Bag, current: str, previews: int) -> str:
    """One page. `current` is the kind of the falling piece, or empty if there is none."""
    _check_columns(setup.columns)
    set_by_hand = min(len(setup.queue) - snapshot.dealt, MOST_PIECES)
    rest = "".join(bag.deal(snapshot.dealt, max(previews, set_by_hand)))
    comment = f"{QUIZ_PREFIX}[{snapshot.held or ''}]({current}){rest}"
    return write_pages(snapshot.stack.rows[::-1], (), comment)


def write_pages(stack: Sequence[str], pieces: Iterable[Piece | None], comment: str = "") -> str:
    """A page for each piece, placed in order on `stack`. None gives a page with no piece."""
    field, pages = _field_of(stack), list(pieces) or [None]
    if len(pages) > MOST_PAGES:
        raise ValueError(f"a fumen may have at most {MOST_PAGES:,} pages")
    actions = [_action(pages[0], _COLOUR | _COMMENT * bool(comment)) + _comment(comment)]
    actions += [_action(piece, 0) for piece in pages[1:]]
    parts = [_PREFIX]
    if field.strip(EMPTY):
        parts += [*_runs(field), actions.pop(0)]
    for start in range(0, len(actions), len(_DIGITS)):
        alike = actions[start : start + len(_DIGITS)]
        parts += [_digits(_UNCHANGED, _RUN_DIGITS), _digits(len(alike) - 1, 1), *alike]
    text = "".join(parts)
    return "?".join(text[at : at + _LINE_LENGTH] for at in range(0, len(text), _LINE_LENGTH))


def _check_columns(columns: int) -> None:
    if columns != COLUMNS:
        raise ValueError(f"a fumen holds a well of {COLUMNS} columns, not {columns}")


def quiz_comment(held: str | None, queue: str) -> str:
    return f"{QUIZ_PREFIX}[{held or ''}]({queue[:1]}){queue[1:MOST_PIECES]}"


class _Reader:
    """Reads one page after another. Damage raises a `ValueError` or an `IndexError`."""

    def __init__(self, data: str) -> None:
        self._data, self.at = data, 0
        self.repeats = 0  # how many more pages are promised, with no change to the field
        self._field, self._comment = EMPTY * _CELLS, ""

    def page(self) -> FumenPage:
        is_repeat = self.repeats > 0
        if not is_repeat:
            self._read_field()
        piece, flags = self._read_action()
        if flags & _COMMENT:
            self._comment = self._read_comment()
        self.repeats -= is_repeat
        held, queue, _ = _quiz(self._comment) or ("", "", "")
        locks, stack = not flags & _NO_LOCK, _rows(self._field[:_FLOOR])
        while stack and not stack[0].strip(EMPTY):
            del stack[0]
        page = FumenPage(stack, queue, held or None, piece, locks, self._comment)
        if locks:
            self._field = _after_lock(self._field, piece, flags)
        self._comment = _next_comment(self._comment, piece.kind if piece and locks else "")
        return page

    def _number(self, digits: int) -> int:
        start, self.at = self.at, self.at + digits
        return sum(
            _DIGITS.index(self._data[start + place]) * len(_DIGITS) ** place
            for place in range(digits)
        )

    def _read_field(self) -> None:
        field = ""
        while len(field) < _CELLS:
            if (run := self._number(_RUN_DIGITS)) == _UNCHANGED and not field:
                self.repeats = self._number(1)
                return
            change, more = divmod(run, _CELLS)
            old = self._field[len(field) : len(field) + more + 1]
            new = [_MARKS.index(mark) + change - _SAME for mark in old]
            if len(new) <= more or min(new) < 0:
                raise ValueError("the cells are out of range")
            field += "".join(_MARKS[mark] for mark in new)
        self._field = field

    def _read_action(self) -> tuple[Piece | None, int]:
        rest, mark = divmod(self._number(_ACTION_DIGITS), len(KINDS) + 1)
        rest, turn = divmod(rest, len(_STATES))
        flags, cell = divmod(rest, _CELLS)
        if not mark:
            return None, flags
        kind, state, (row, column) = _MARKS[mark], _STATES[turn], divmod(cell, COLUMNS)
        x, y = _ANCHORS.get(kind + state, _MIDDLE)
        piece = Piece(kind, state, column - x, ROWS - 1 - row - y)
        _check_inside(piece)
        return piece, flags

    def _read_comment(self) -> str:
        length, letters = self._number(_LENGTH_DIGITS), ""
        while len(letters) < length:
            value = self._number(_TEXT_DIGITS)
            for _ in range(_LETTERS_AT_ONCE):
                value, letter = divmod(value, _LETTER_BASE)
                letters += chr(ord(" ") + letter)
        # It is escaped as by JavaScript, in units of UTF-16.
        units = re.sub(
            r"%u([0-9a-fA-F]{4})|%([0-9a-fA-F]{2})",
            lambda code: chr(int(code[1] or code[2], 16)),
            letters[:length],
        )
        return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _rows(cells: str) -> list[str]:
    return [cells[at : at + COLUMNS] for at in range(0, len(cells), COLUMNS)]


def _check_inside(piece: Piece) -> None:
    if not all(0 <= x < COLUMNS and 0 <= y < ROWS for x, y in piece.cells):
        raise ValueError(f"a fumen holds {ROWS} rows, and a piece lies outside them")


def _after_lock(field: str, piece: Piece | None, flags: int) -> str:
    if piece:
        for x, y in piece.cells:
            at = (ROWS - 1 - y) * COLUMNS + x
            field = field[:at] + piece.kind + field[at + 1 :]
    rows, waiting = [row for row in _rows(field[:_FLOOR]) if EMPTY in row], field[_FLOOR:]
    if flags & _RISE:
        rows, waiting = [*rows, waiting][-ROWS:], EMPTY * COLUMNS
    if flags & _MIRROR:
        rows = [row[::-1] for row in rows]
    return ("".join(rows) + waiting).rjust(_CELLS, EMPTY)


def _quiz(comment: str) -> tuple[str, str, str] | None:
    """The held piece, the queue, and the comment that takes over when they are used up."""
    if not comment.startswith(QUIZ_PREFIX):
        return None
    if not (found := _QUIZ.fullmatch("".join(comment.split()))):
        return None
    held, current, rest, later = found.groups("")
    return held.upper(), (current + rest).upper(), later


def _next_comment(comment: str, kind: str) -> str:
    """A comment stays for the next page, but a quiz loses the piece that was played."""
    if not (quiz := _quiz(comment)):
        return comment
    held, queue, later = quiz
    if kind and kind == queue[:1]:
        queue = queue[1:]
    elif kind and kind == held:
        held, queue = queue[:1], queue[1:]
    elif kind and not held and kind == queue[1:2]:
        held, queue = queue[0], queue[2:]
    if not queue:
        held, queue = "", held
    return quiz_comment(held, queue) + (later and f";{later}") if queue else later


def _field_of(stack: Sequence[str]) -> str:
    for row in stack:
        _check_columns(len(row))
    if len(cells := "".join(stack).lstrip(EMPTY)) > _FLOOR:
        raise ValueError(f"a fumen holds {ROWS} rows, and the stack is higher than that")
    return cells.rjust(_FLOOR, EMPTY) + EMPTY * COLUMNS


def _digits(value: int, count: int) -> str:
    return "".join(_DIGITS[value // len(_DIGITS) ** place % len(_DIGITS)] for place in range(count))


def _runs(field: str) -> Iterator[str]:
    for mark, run in groupby(field):
        yield _digits((_MARKS.index(mark) + _SAME) * _CELLS + len(list(run)) - 1, _RUN_DIGITS)


def _action(piece: Piece | None, flags: int) -> str:
    mark = turn = cell = 0
    if piece:
        _check_inside(piece)
        x, y = _ANCHORS.get(piece.kind + piece.state, _MIDDLE)
        mark, turn = _MARKS.index(piece.kind), _STATES.index(piece.state)
        cell = (ROWS - 1 - piece.y - y) * COLUMNS + piece.x + x
    value = ((flags * _CELLS + cell) * len(_STATES) + turn) * (len(KINDS) + 1) + mark
    return _digits(value, _ACTION_DIGITS)


def _comment(comment: str) -> str:
    """Only quizzes are written, so the comment is ASCII."""
    letters = re.sub(r"[^\w@*+./-]", lambda mark: f"%{ord(mark[0]):02X}", comment)
    parts = [_digits(len(letters), _LENGTH_DIGITS)] if letters else []
    for start in range(0, len(letters), _LETTERS_AT_ONCE):
        some = enumerate(letters[start : start + _LETTERS_AT_ONCE])
        value = sum((ord(letter) - ord(" ")) * _LETTER_BASE**place for place, letter in some)
        parts.append(_digits(value, _TEXT_DIGITS))
    return "".join(parts)
