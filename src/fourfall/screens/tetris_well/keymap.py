"""Which key does what in a Tetris game."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from fourfall.screens.commands import KeyHint
from fourfall.screens.inputs import Input, key_cap
from fourfall.screens.profile import Profile
from fourfall.storage.settings import KEYS_PREFIX, SECOND, Settings
from fourfall.tetris import Action


class Shortcut(StrEnum):
    """What a key can do besides moving the piece."""

    PAUSE = "pause"
    RESTART = "restart"
    UNDO = "undo"
    HINT = "hint"
    AUTOPLAY = "autoplay"


class KeySet(StrEnum):
    """The usual keys, or those of one of two people who share a keyboard."""

    USUAL = ""
    FIRST = "first_"
    SECOND = SECOND

    @property
    def controls(self) -> "Iterable[Control]":
        return LABELS if self is KeySet.USUAL else Action


Control = Action | Shortcut
SHARED = (KeySet.FIRST, KeySet.SECOND)

LABELS: dict[Control, str] = {
    Action.LEFT: "Move left",
    Action.RIGHT: "Move right",
    Action.SOFT_DROP: "Soft drop",
    Action.HARD_DROP: "Hard drop",
    Action.TURN_CW: "Turn right",
    Action.TURN_CCW: "Turn left",
    Action.TURN_HALF: "Half turn",
    Action.HOLD: "Hold",
    Shortcut.PAUSE: "Pause",
    Shortcut.RESTART: "Restart",
    Shortcut.UNDO: "Undo",
    Shortcut.HINT: "Hint",
    Shortcut.AUTOPLAY: "Let the bot play",
}
GAMEPAD: dict[str, Control] = {
    "pad left": Action.LEFT,
    "pad right": Action.RIGHT,
    "pad down": Action.SOFT_DROP,
    "pad up": Action.HARD_DROP,
    "pad a": Action.TURN_CW,
    "pad b": Action.TURN_CCW,
    "pad x": Action.TURN_HALF,
    "pad lb": Action.HOLD,
    "pad rb": Action.HOLD,
    "pad y": Shortcut.HINT,
    "pad start": Shortcut.PAUSE,
    "pad back": Shortcut.UNDO,
}
KEYS_PER_CONTROL = 2
SLOWER, FASTER = ("-",), ("+", "=")
# The list that stays on screen during a game.
_LEGEND: tuple[tuple[str, tuple[Control, ...]], ...] = (
    ("Move", (Action.LEFT, Action.RIGHT)),
    ("Turn", (Action.TURN_CCW, Action.TURN_CW)),
    ("Half turn", (Action.TURN_HALF,)),
    ("Soft drop", (Action.SOFT_DROP,)),
    ("Hard drop", (Action.HARD_DROP,)),
    ("Hold", (Action.HOLD,)),
)


def control_for(settings: Settings, event: Input, keys: KeySet = KeySet.USUAL) -> Control | None:
    """A binding of the exact key, such as "left shift", comes before one of "shift"."""
    for key in (event.exact, event.name):
        for control in keys.controls:
            if key in settings.keys(keys + control):
                return control
    return GAMEPAD.get(event.name)


def action_for(settings: Settings, event: Input, keys: KeySet = KeySet.USUAL) -> Action | None:
    control = control_for(settings, event, keys)
    return control if isinstance(control, Action) else None


def clashes(settings: Settings, sets: Iterable[KeySet]) -> dict[str, list[Control]]:
    """The keys that are bound to more than one control. Only the first of those works."""
    users: dict[str, list[Control]] = {}
    for keys in sets:
        for control in keys.controls:
            for key in set(settings.keys(keys + control)):
                users.setdefault(key, []).append(control)
    return {key: controls for key, controls in users.items() if len(controls) > 1}


def rebind(profile: Profile, binding: str, slot: int, key: str | None) -> None:
    """Set one of the keys of a key set's control, or with None, remove it."""
    keys = list(profile.settings.keys(binding))
    keys[slot : slot + 1] = [key] if key else []
    profile.change(**{KEYS_PREFIX + binding: tuple(dict.fromkeys(keys))})


def reset_keys(profile: Profile, sets: Iterable[KeySet]) -> None:
    bindings = [keys + control for keys in sets for control in keys.controls]
    profile.change(**{KEYS_PREFIX + binding: Settings().keys(binding) for binding in bindings})


def key_caps(settings: Settings, binding: str) -> list[str]:
    return [key_cap(key) for key in settings.keys(binding)]


def all_keys(settings: Settings) -> list[KeyHint]:
    return [KeyHint(key_caps(settings, control), label) for control, label in LABELS.items()]


@lru_cache(maxsize=4)  # every frame asks for it
def legend(settings: Settings, *shortcuts: Shortcut, keys: KeySet = KeySet.USUAL) -> list[KeyHint]:
    rows = (*_LEGEND, *((LABELS[shortcut], (shortcut,)) for shortcut in shortcuts))
    return [
        KeyHint([cap for each in controls for cap in key_caps(settings, keys + each)[:1]], label)
        for label, controls in rows
    ]
