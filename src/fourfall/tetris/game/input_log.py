"""The inputs of a game, in a form that is quick to copy and to save however long it grows."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import msgspec

from fourfall._support.checks import one_of, quoted, whole_number
from fourfall.tetris.rules.inputs import Action, Handling

PAGE_LENGTH = 128
PRIVATE_VERBS = ("lift_guard", "toggle_gravity")  # their methods start with an underscore
_ACTIONS = {action.value: action for action in Action}  # much quicker than calling Action

Argument = Action | Handling | tuple[int, int] | None


class RecordedInput(NamedTuple):
    """One call on a game, so many milliseconds after it was made. `verb` names the method."""

    time: int
    verb: str
    argument: Argument = None


@dataclass(frozen=True, slots=True)
class InputLog:
    """Immutable, so copies of a game share it.

    Older inputs are kept as pages of JSON text. Saving then only has to join the pages, and the
    garbage collector has no long list to walk in the middle of a frame.
    """

    _pages: tuple[str, ...] = ()
    _recent: tuple[RecordedInput, ...] = ()

    @classmethod
    def from_rows(cls, rows: object, duration: int) -> "InputLog":
        """Check and take the parsed form of `to_json`."""
        pages, recent, time = [], [], 0
        for when, verb, argument in msgspec.convert(rows, list[tuple[int, str, Any]]):
            time = whole_number("the time of an input", when, time, duration)
            recent.append(_input(time, verb, argument))
            if len(recent) == PAGE_LENGTH:
                pages.append(_as_text(recent))
                recent.clear()
        return cls(tuple(pages), tuple(recent))

    @classmethod
    def from_own_rows(cls, rows: Sequence[msgspec.Raw]) -> "InputLog":
        """Take rows that are surely as `to_json` wrote them, without parsing the older ones."""
        paged = len(rows) - len(rows) % PAGE_LENGTH
        starts = range(0, paged, PAGE_LENGTH)
        pages = (b",".join(rows[start : start + PAGE_LENGTH]).decode() for start in starts)
        return cls(tuple(pages), tuple(_input(*msgspec.json.decode(row)) for row in rows[paged:]))

    def plus(self, latest: RecordedInput) -> "InputLog":
        recent = (*self._recent, latest)
        if len(recent) < PAGE_LENGTH:
            return InputLog(self._pages, recent)
        return InputLog((*self._pages, _as_text(recent)))

    def starting_at(self, index: int) -> Iterator[RecordedInput]:
        first_page, skipped = divmod(index, PAGE_LENGTH)
        for page in self._pages[first_page:]:
            yield from (_input(*row) for row in json.loads(f"[{page}]")[skipped:])
            skipped = 0
        yield from self._recent[skipped:]

    def rows_from(self, index: int) -> list[list[object]]:
        """In the form that `from_rows` takes."""
        return list(json.loads(f"[{_as_text(list(self.starting_at(index)))}]"))

    def to_json(self) -> list[str]:
        """A JSON list in parts, to be joined."""
        pages = [*self._pages, _as_text(self._recent)] if self._recent else self._pages
        parts = [part for page in pages for part in (",", page)]
        return ["[", *parts[1:], "]"]


def _as_text(inputs: Iterable[RecordedInput]) -> str:
    return json.dumps(inputs, separators=(",", ":"), default=asdict)[1:-1]


def _input(time: int, verb: str, argument: object) -> RecordedInput:
    if verb in ("press", "release", "tap"):
        return RecordedInput(
            time, verb, _ACTIONS.get(str(argument)) or one_of("action", argument, Action)
        )
    if verb == "set_handling" and isinstance(argument, dict):
        return RecordedInput(time, verb, Handling(**argument))
    if verb == "receive" and isinstance(argument, list) and len(argument) == 2:
        rows, delay = argument
        return RecordedInput(
            time, verb, (whole_number("rows", rows, 1), whole_number("delay", delay, 0))
        )
    if verb in ("undo", "keep_going", *PRIVATE_VERBS):
        return RecordedInput(time, verb)
    raise ValueError(f"{quoted(verb)} with {quoted(argument)} is not an input")
