"""Which key does what in a Tetris game."""

from enum import StrEnum
from functools import lru_cache

from fourfall.play.commands import KeyHint
from fourfall.play.inputs import Input, key_cap
from fourfall.play.profile import Profile
from fourfall.storage.settings import KEYS_PREFIX, Settings
from fourfall.tetris import Action


class Shortcut(StrEnum):
    """What a key can do besides moving the piece."""

    PAUSE = "pause"
    RESTART = "restart"
    UNDO = "undo"
    HINT = "hint"
    AUTOPLAY = "autoplay"


Control = Action | Shortcut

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
    ("Hint", (Shortcut.HINT,)),
    ("Pause", (Shortcut.PAUSE,)),
    ("Restart", (Shortcut.RESTART,)),
)


def control_for(settings: Settings, event: Input) -> Control | None:
    """A binding of the exact key, such as "left shift", comes before one of "shift"."""
    for key in (event.exact, event.name):
        for control in LABELS:
            if key in settings.keys(control):
                return control
    return GAMEPAD.get(event.name)


def clashes(settings: Settings) -> dict[str, list[Control]]:
    """The keys that are bound to more than one control. Only the first of those works."""
    users: dict[str, list[Control]] = {}
    for control in LABELS:
        for key in set(settings.keys(control)):
            users.setdefault(key, []).append(control)
    return {key: controls for key, controls in users.items() if len(controls) > 1}


def rebind(profile: Profile, control: Control, slot: int, key: str | None) -> None:
    """Set one of a control's keys, or with None, remove it."""
    keys = list(profile.settings.keys(control))
    keys[slot : slot + 1] = [key] if key else []
    profile.change(**{KEYS_PREFIX + control: tuple(dict.fromkeys(keys))})


def reset_keys(profile: Profile) -> None:
    profile.change(**{KEYS_PREFIX + control: Settings().keys(control) for control in LABELS})


def key_caps(settings: Settings, control: Control) -> list[str]:
    return [key_cap(key) for key in settings.keys(control)]


def all_keys(settings: Settings) -> list[KeyHint]:
    return [KeyHint(key_caps(settings, control), label) for control, label in LABELS.items()]


@lru_cache(maxsize=1)  # every frame asks for it
def legend(settings: Settings, *, can_undo: bool) -> list[KeyHint]:
    rows = (*_LEGEND, ("Undo", (Shortcut.UNDO,))) if can_undo else _LEGEND
    return [
        KeyHint([cap for control in controls for cap in key_caps(settings, control)[:1]], label)
        for label, controls in rows
    ]
