"""The settings, their limits and their defaults."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

from fourfall._checks import quoted, whole_number
from fourfall.connect4.game.playable import MAX_SIDE, MIN_SIDE
from fourfall.connect4.game.rules import MIN_CONNECT, STANDARD
from fourfall.tetris import Handling, Mode
from fourfall.tetris.inputs import MAX_DELAY_MS, MAX_SOFT_DROP_FACTOR
from fourfall.tetris.modes import MENU_MODES
from fourfall.tetris.setup import MAX_START_LEVEL

Value = TypeVar("Value")
Keys = tuple[str, ...]

INSTANT = 0
KEYS_PREFIX = "keys_"
LONGEST_NAME = 24
_USUAL = Handling()


class Seat(StrEnum):
    """Who plays one side of Connect Four: a person, or one of the computer's levels."""

    HUMAN = "human"
    BEGINNER = "beginner"
    NOVICE = "novice"
    CASUAL = "casual"
    STRONG = "strong"
    EXPERT = "expert"
    BEST = "best"


def _setting(default: Value, check: Callable[[str, object], Value], about: str) -> Value:
    return field(default=default, metadata={"check": check, "about": about})


def _number(default: int, lowest: int, highest: int, about: str) -> int:
    about = f"{about}; {lowest} to {highest}"
    return _setting(default, lambda name, value: whole_number(name, value, lowest, highest), about)


def _switch(default: bool, about: str) -> bool:
    def check(name: str, value: object) -> bool:
        if not isinstance(value, bool):
            raise ValueError(f"{name} must be true or false, not {quoted(value)}")
        return value

    return _setting(default, check, about)


def _choice(default: StrEnum, about: str, among: Sequence[StrEnum] = ()) -> StrEnum:
    choices = among or list(type(default))

    def check(name: str, value: object) -> StrEnum:
        for choice in choices:
            if choice == str(value).lower():
                return choice
        raise ValueError(f"{name} must be one of {', '.join(choices)}; not {quoted(value)}")

    return _setting(default, check, f"{about}: {', '.join(choices)}")


def plain_name(text: str) -> str:
    """As much of a player's name as can safely be shown."""
    return "".join(filter(str.isprintable, text)).strip()[:LONGEST_NAME].rstrip()


def _name(about: str) -> str:
    def check(name: str, value: object) -> str:
        if not isinstance(value, str) or plain_name(value) != value.strip():
            limit = f"plain text of at most {LONGEST_NAME} characters"
            raise ValueError(f"{name} must be {limit}, not {quoted(value)}")
        return value.strip()

    return _setting("", check, about)


def _keys(*default: str) -> Keys:
    def check(name: str, value: object) -> Keys:
        if not isinstance(value, list | tuple) or not all(_is_key_name(key) for key in value):
            raise ValueError(f'{name} must be a list such as ["up", "x"], not {quoted(value)}')
        return tuple(key.lower() for key in value)

    return _setting(default, check, "")


def _is_key_name(key: object) -> bool:
    return isinstance(key, str) and key.isprintable() and bool(key)


@dataclass(frozen=True, kw_only=True)
class Settings:
    volume: int = _number(60, 0, 100, "Per cent")
    reduced_motion: bool = _switch(False, "No falling, tumbling or flashing effects")
    das: int = _number(_USUAL.das, 0, MAX_DELAY_MS, "Milliseconds before a held direction repeats")
    arr: int = _number(_USUAL.arr, 0, MAX_DELAY_MS, "Milliseconds between repeats")
    soft_drop_factor: int = _number(20, INSTANT, MAX_SOFT_DROP_FACTOR, "0 is instant")
    hard_drop_guard: int = _number(
        _USUAL.hard_drop_guard, 0, MAX_DELAY_MS, "Milliseconds without hard drop after a timed lock"
    )
    ghost: bool = _switch(True, "Show where the piece will land")
    patterns: bool = _switch(False, "Mark each kind of piece with a shape as well as a colour")
    tetris_mode: str = _choice(Mode.MARATHON, "The last mode played", MENU_MODES)
    tetris_level: int = _number(1, 1, MAX_START_LEVEL, "Marathon's starting level")
    connect4_columns: int = _number(STANDARD.columns, MIN_SIDE, MAX_SIDE, "The board's width")
    connect4_rows: int = _number(STANDARD.rows, MIN_SIDE, MAX_SIDE, "The board's height")
    connect4_connect: int = _number(STANDARD.connect, MIN_CONNECT, MAX_SIDE, "Discs in a line")
    connect4_first: str = _choice(Seat.HUMAN, "Who plays red")
    connect4_second: str = _choice(Seat.CASUAL, "Who plays yellow")
    connect4_yellow_starts: bool = _switch(False, "Yellow moves first")
    connect4_takes_yellow: bool = _switch(False, "You are yellow when two people play")
    connect4_name: str = _name("Your name")
    connect4_friend: str = _name("The other person's name")
    connect4_analysis: bool = _switch(False, "Show a verdict under each column")
    keys_left: tuple[str, ...] = _keys("left")
    keys_right: tuple[str, ...] = _keys("right")
    keys_soft_drop: tuple[str, ...] = _keys("down")
    keys_hard_drop: tuple[str, ...] = _keys("space")
    keys_turn_cw: tuple[str, ...] = _keys("up", "x")
    keys_turn_ccw: tuple[str, ...] = _keys("z")
    keys_turn_half: tuple[str, ...] = _keys("a")
    keys_hold: tuple[str, ...] = _keys("c", "shift")
    keys_pause: tuple[str, ...] = _keys("escape", "p")
    keys_restart: tuple[str, ...] = _keys("r")
    keys_undo: tuple[str, ...] = _keys("u")
    keys_hint: tuple[str, ...] = _keys("h")
    keys_autoplay: tuple[str, ...] = _keys("b")

    @property
    def handling(self) -> Handling:
        return Handling(
            das=self.das,
            arr=self.arr,
            soft_drop_factor=self.soft_drop_factor or None,
            hard_drop_guard=self.hard_drop_guard,
        )

    def keys(self, control: str) -> Keys:
        keys: Keys = getattr(self, KEYS_PREFIX + control)
        return keys
