"""What a page offers a player: commands to run, and options to set. A front end shows them all."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from fourfall.screens.inputs import PAD, key_cap

Value = TypeVar("Value")

# These are the same on every page of both games. A window names Shift and / as "/".
HELP_KEYS = ("?", "/", "f1")
UNDO_KEYS, REDO_KEYS = ("u", "ctrl z", "backspace", "pad back"), ("y", "ctrl y")


class Place(Enum):
    """Where a command belongs on the page."""

    PRIMARY = auto()  # the button that most players want
    BUTTON = auto()
    STEP = auto()  # a small button beside those, with only an icon
    TOOL = auto()  # an icon in the header
    CARD = auto()  # part of something larger, which the page's view draws
    KEY = auto()  # it has no button just now


class KeyHint(NamedTuple):
    """One line in a list of keys."""

    caps: Sequence[str]
    label: str


@dataclass(frozen=True)
class Command:
    """While it is not `enabled`, its keys only give the `refusal`."""

    name: str
    run: Callable[[], object]
    keys: Sequence[str] = ()
    _: KW_ONLY
    icon: str = ""
    place: Place = Place.BUTTON
    detail: str = ""
    enabled: bool = True
    refusal: str = ""
    repeats: bool = False  # while its key is held

    def only_if(self, is_possible: bool, refusal: str = "") -> "Command":
        return self if is_possible else replace(self, enabled=False, refusal=refusal)

    def shown_if(self, is_wanted: bool) -> "Command":
        return self if is_wanted else replace(self, place=Place.KEY)

    @property
    def is_button(self) -> bool:
        return self.place in (Place.PRIMARY, Place.BUTTON, Place.STEP)

    @property
    def hint(self) -> KeyHint:
        keys = [key for key in self.keys if not key.startswith(PAD)]
        return KeyHint([key_cap(key) for key in keys[:1]], self.name)


@dataclass(frozen=True)
class Option:
    """One choice among `count`. A front end sees only their places and their labels."""

    name: str
    count: int
    index: int
    shown: str
    label_at: Callable[[int], str]
    _change: Callable[[int], object]
    is_switch: bool
    is_number: bool
    ask: Callable[[], None] | None = None  # lets the player type a value

    @classmethod
    def of(
        cls,
        name: str,
        values: Sequence[Value],
        value: Value,
        change: Callable[[Value], object],
        label: Callable[[Value], str] = str,
    ) -> "Option":
        """A settings file may hold a larger `value` than is offered. It counts as the last."""
        return cls(
            name,
            len(values),
            values.index(value) if value in values else len(values) - 1,
            label(value),
            lambda index: label(values[index]),
            lambda index: values[index] != value and change(values[index]),
            is_switch=isinstance(value, bool),
            is_number=type(value) is int,
        )

    @classmethod
    def picker(
        cls,
        name: str,
        values: Sequence[Value],
        value: Value,
        change: Callable[[Value], object],
        label: Callable[[Value], str] = str,
    ) -> "Option":
        """For a few numbers that are named choices, and not a scale."""
        return replace(cls.of(name, values, value, change, label), is_number=False)

    @classmethod
    def switch(cls, name: str, is_on: bool, change: Callable[[bool], object]) -> "Option":
        return cls.of(name, (False, True), is_on, change, lambda on: "On" if on else "Off")

    def choose(self, index: int) -> None:
        """An index past either end stops there."""
        self._change(min(max(index, 0), self.count - 1))

    def cycle(self, steps: int = 1) -> None:
        self.choose((self.index + steps) % self.count)


def stepped(values: Sequence[Value], value: Value, steps: int) -> Value:
    """The value so many steps along, stopping at either end."""
    return values[min(max(values.index(value) + steps, 0), len(values) - 1)]
