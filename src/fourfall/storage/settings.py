"""The settings, their limits and their defaults."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from typing import TypeVar

from fourfall._support.checks import printable, quoted, whole_number
from fourfall._support.drawing import Theme
from fourfall._support.levels import CONTROLLERS, HUMAN, Level
from fourfall.connect4.game.rules import MAX_PLAYABLE_SIDE, MIN_CONNECT, MIN_PLAYABLE_SIDE, STANDARD
from fourfall.dates.parsing import LAST_YEARS_FROM, ORDERS
from fourfall.dates.workdays import weekdays_named
from fourfall.tetris import Handling, Mode
from fourfall.tetris.rules.inputs import MAX_DELAY_MS, MAX_SOFT_DROP_FACTOR
from fourfall.tetris.rules.modes import MODES
from fourfall.tetris.rules.setup import MAX_START_LEVEL

Value = TypeVar("Value")
Keys = tuple[str, ...]

INSTANT = 0
KEYS_PREFIX = "keys_"
SECOND = "second_"  # the start of the second player's settings
LONGEST_NAME, LONGEST_LINE = 24, 400
MATCH_LENGTHS = (1, 3, 5)
PROGRAM = "program"  # an outside bot, which `tetris_program` starts
TETRIS_OPPONENTS: tuple[str, ...] = (*Level, HUMAN, PROGRAM)
_USUAL = Handling()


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


def _choice(default: Value, choices: Iterable[Value], about: str) -> Value:
    by_word = {str(choice): choice for choice in choices}

    def check(name: str, value: object) -> Value:
        if str(value).lower() not in by_word:
            raise ValueError(f"{name} must be one of {', '.join(by_word)}; not {quoted(value)}")
        return by_word[str(value).lower()]

    return _setting(default, check, f"{about}: {', '.join(by_word)}")


def _delay(default: int, about: str) -> int:
    return _number(default, 0, MAX_DELAY_MS, f"Milliseconds {about}")


def _soft_drop_factor() -> int:
    return _number(20, INSTANT, MAX_SOFT_DROP_FACTOR, "0 is instant")


def lines_setting(mode: Mode) -> str:
    """The name of the setting that remembers a mode's length, such as `tetris_sprint_lines`."""
    return f"tetris_{mode}_lines"


def _with_lines_settings(cls: type[Value]) -> type[Value]:
    """Add a setting for each Tetris mode that has lengths, so that a new mode needs none here."""
    for mode, rules in MODES.items():
        if rules.lengths:
            usual, about = rules.goal_lines, f"The lines of a {mode.title()}"
            cls.__annotations__ |= {lines_setting(mode): int}
            setattr(cls, lines_setting(mode), _choice(usual, rules.lengths, about))
    return cls


def plain_name(text: str) -> str:
    """As much of a player's name as can safely be shown."""
    return printable(text)[:LONGEST_NAME].rstrip()


def _text(longest: int, about: str) -> str:
    def check(name: str, value: object) -> str:
        if not (
            isinstance(value, str)
            and printable(value) == value.strip()
            and len(value.strip()) <= longest
        ):
            limit = f"plain text of at most {longest} characters"
            raise ValueError(f"{name} must be {limit}, not {quoted(value)}")
        return value.strip()

    return _setting("", check, about)


def _texts(about: str) -> tuple[str, ...]:
    def check(name: str, value: object) -> tuple[str, ...]:
        if not isinstance(value, list | tuple) or not all(map(_is_plain_text, value)):
            raise ValueError(f'{name} must be a list such as ["US"], not {quoted(value)}')
        return tuple(value)

    return _setting((), check, about)


def _date_order() -> str:
    def check(name: str, value: object) -> str:
        if not isinstance(value, str) or value.strip().lower() not in ("", *ORDERS):
            raise ValueError(f'{name} must be "dmy" or "mdy", not {quoted(value)}')
        return value.strip().lower()

    return _setting("", check, "How to read 01/02/2020: dmy or mdy")


def _weekend() -> str:
    def check(name: str, value: object) -> str:
        if not isinstance(value, str):
            raise ValueError(f'{name} must be text such as "fri,sat", not {quoted(value)}')
        if days := " ".join(value.split()):
            weekdays_named(days)
        return days

    return _setting("", check, "Such as fri,sat")


def _delimiter(about: str) -> str:
    def check(name: str, value: object) -> str:
        if not isinstance(value, str) or not value.replace("\t", "").isprintable():
            raise ValueError(f'{name} must be text such as ";", not {quoted(value)}')
        return value

    return _setting("", check, about)


def _keys(*default: str) -> Keys:
    def check(name: str, value: object) -> Keys:
        if not isinstance(value, list | tuple) or not all(_is_plain_text(key) for key in value):
            raise ValueError(f'{name} must be a list such as ["up", "x"], not {quoted(value)}')
        return tuple(key.lower() for key in value)

    return _setting(default, check, "")


def _is_plain_text(text: object) -> bool:
    return isinstance(text, str) and text.isprintable() and bool(text)


@dataclass(frozen=True, kw_only=True)
@_with_lines_settings
class Settings:
    theme: str = _choice(Theme.LIGHT, Theme, "The window's colours")
    volume: int = _number(60, 0, 100, "Per cent")
    reduced_motion: bool = _switch(False, "No falling, tumbling or flashing effects")
    das: int = _delay(_USUAL.das, "before a held direction repeats")
    arr: int = _delay(_USUAL.arr, "between repeats")
    das_cut: int = _delay(_USUAL.das_cut, "without repeats after a turn or a new piece")
    soft_drop_factor: int = _soft_drop_factor()
    hard_drop_guard: int = _delay(_USUAL.hard_drop_guard, "without hard drop after a timed lock")
    live_statistics: bool = _switch(False, "Show statistics, and the pace, during a Tetris game")
    ghost: bool = _switch(True, "Show where the piece will land")
    patterns: bool = _switch(False, "Mark each kind of piece with a shape as well as a colour")
    tetris_mode: str = _choice(Mode.MARATHON, Mode, "The last mode played")
    tetris_level: int = _number(1, 1, MAX_START_LEVEL, "Marathon's starting level")
    tetris_opponent: str = _choice(Level.BEGINNER, TETRIS_OPPONENTS, "Who you play in Versus")
    tetris_program: str = _text(LONGEST_LINE, "The command that starts an outside bot")
    tetris_first_to: int = _choice(3, MATCH_LENGTHS, "The rounds that win a match")
    connect4_columns: int = _number(
        STANDARD.columns, MIN_PLAYABLE_SIDE, MAX_PLAYABLE_SIDE, "The board's width"
    )
    connect4_rows: int = _number(
        STANDARD.rows, MIN_PLAYABLE_SIDE, MAX_PLAYABLE_SIDE, "The board's height"
    )
    connect4_connect: int = _number(
        STANDARD.connect, MIN_CONNECT, MAX_PLAYABLE_SIDE, "Discs in a line"
    )
    connect4_first: str = _choice(HUMAN, CONTROLLERS, "Who plays red")
    connect4_second: str = _choice(Level.BEGINNER, CONTROLLERS, "Who plays yellow")
    connect4_yellow_starts: bool = _switch(False, "Yellow moves first")
    connect4_takes_yellow: bool = _switch(False, "You are yellow when two people play")
    person: str = _text(LONGEST_NAME, "The id of the person who is playing; empty for the first")
    player_name: str = _text(LONGEST_NAME, "Your name")
    friend_name: str = _text(LONGEST_NAME, "The other person's name")
    connect4_analysis: bool = _switch(False, "Show a verdict under each column")
    server: str = _text(LONGEST_LINE, "Invite through this server, such as https://example.org")
    network_address: str = _text(LONGEST_LINE, "Listen here for an invited friend; empty finds one")
    date_order: str = _date_order()
    date_years_from: int = _number(0, 0, LAST_YEARS_FROM, "Where two-digit years start; 0 refuses")
    date_holidays: tuple[str, ...] = _texts("Places such as DE-BY, and files of dates")
    date_holidays_sheet: str = _text(LONGEST_LINE, "The sheet of those files, if they need it")
    date_holidays_delimiter: str = _delimiter("Their delimiter, if they need it")
    date_holidays_encoding: str = _text(LONGEST_NAME, "Their encoding, if they need it")
    date_weekend: str = _weekend()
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
    second_gamepad: bool = _switch(False, "In Versus, the second person has a gamepad")
    second_das: int = _delay(_USUAL.das, "of DAS for the second person")
    second_arr: int = _delay(_USUAL.arr, "of ARR for the second person")
    second_das_cut: int = _delay(_USUAL.das_cut, "of DAS cut delay for the second person")
    second_soft_drop_factor: int = _soft_drop_factor()
    second_hard_drop_guard: int = _delay(_USUAL.hard_drop_guard, "of guard for the second person")
    keys_first_left: tuple[str, ...] = _keys("a")
    keys_first_right: tuple[str, ...] = _keys("d")
    keys_first_soft_drop: tuple[str, ...] = _keys("s")
    keys_first_hard_drop: tuple[str, ...] = _keys("space")
    keys_first_turn_cw: tuple[str, ...] = _keys("w")
    keys_first_turn_ccw: tuple[str, ...] = _keys("q")
    keys_first_turn_half: tuple[str, ...] = _keys("f")
    keys_first_hold: tuple[str, ...] = _keys("e")
    keys_second_left: tuple[str, ...] = _keys("left")
    keys_second_right: tuple[str, ...] = _keys("right")
    keys_second_soft_drop: tuple[str, ...] = _keys("down")
    keys_second_hard_drop: tuple[str, ...] = _keys("return")
    keys_second_turn_cw: tuple[str, ...] = _keys("up")
    keys_second_turn_ccw: tuple[str, ...] = _keys(".")
    keys_second_turn_half: tuple[str, ...] = _keys(",")
    keys_second_hold: tuple[str, ...] = _keys("/")

    @property
    def handling(self) -> Handling:
        return self.handling_of("")

    def handling_of(self, player: str) -> Handling:
        """`player` is empty, or SECOND."""
        values = {part.name: getattr(self, player + part.name) for part in fields(Handling)}
        values["soft_drop_factor"] = values["soft_drop_factor"] or None
        return Handling(**values)

    def keys(self, control: str) -> Keys:
        keys: Keys = getattr(self, KEYS_PREFIX + control)
        return keys
