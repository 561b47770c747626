"""Which key does what. Keys have lower-case names, such as "left", "space", "x" or "pad a"."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TypeVar

from fourfall.play.profile import Profile
from fourfall.storage.settings import KEYS_PREFIX, Settings
from fourfall.tetris import Action


class Command(StrEnum):
    """What a key can do besides moving the piece."""

    PAUSE = "pause"
    RESTART = "restart"
    UNDO = "undo"
    HINT = "hint"
    AUTOPLAY = "autoplay"


Control = Action | Command
Speed = TypeVar("Speed", int, float)

LABELS: dict[Control, str] = {
    Action.LEFT: "Move left",
    Action.RIGHT: "Move right",
    Action.SOFT_DROP: "Soft drop",
    Action.HARD_DROP: "Hard drop",
    Action.TURN_CW: "Turn right",
    Action.TURN_CCW: "Turn left",
    Action.TURN_HALF: "Half turn",
    Action.HOLD: "Hold",
    Command.PAUSE: "Pause",
    Command.RESTART: "Restart",
    Command.UNDO: "Undo (Zen)",
    Command.HINT: "Hint",
    Command.AUTOPLAY: "Let the bot play",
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
    "pad y": Command.HINT,
    "pad start": Command.PAUSE,
    "pad back": Command.UNDO,
}
KEYS_PER_CONTROL = 2
SPEED_KEYS = {"-": -1, "+": 1, "=": 1}
# The list that stays on screen during a game.
_LEGEND: tuple[tuple[str, tuple[Control, ...]], ...] = (
    ("Move", (Action.LEFT, Action.RIGHT)),
    ("Turn", (Action.TURN_CCW, Action.TURN_CW)),
    ("Half turn", (Action.TURN_HALF,)),
    ("Soft drop", (Action.SOFT_DROP,)),
    ("Hard drop", (Action.HARD_DROP,)),
    ("Hold", (Action.HOLD,)),
    ("Hint", (Command.HINT,)),
    ("Pause", (Command.PAUSE,)),
    ("Restart", (Command.RESTART,)),
)
_KEY_CAPS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc", "return": "Enter"}


def control_for(settings: Settings, key: str) -> Control | None:
    return next((control for control in LABELS if key in settings.keys(control)), GAMEPAD.get(key))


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


def stepped(speeds: Sequence[Speed], speed: Speed, steps: int) -> Speed:
    """The speed so many steps along, stopping at either end."""
    return speeds[min(max(speeds.index(speed) + steps, 0), len(speeds) - 1)]


def key_cap(key: str) -> str:
    return _KEY_CAPS.get(key) or key.title()


def key_caps(settings: Settings, control: Control) -> list[str]:
    return [key_cap(key) for key in settings.keys(control)]


def all_keys(settings: Settings) -> list[tuple[list[str], str]]:
    return [(key_caps(settings, control), label) for control, label in LABELS.items()]


def legend(
    settings: Settings, *, can_undo: bool, bot_speed: int | None
) -> list[tuple[list[str], str]]:
    """Key caps, and what they do."""
    if bot_speed:
        take_over = key_caps(settings, Command.AUTOPLAY)[:1], "Take over"
        return [
            take_over,
            (list(SPEED_KEYS)[:2], f"{bot_speed} a second"),
            (key_caps(settings, Command.PAUSE)[:1], "Pause"),
        ]
    rows = (*_LEGEND, ("Undo", (Command.UNDO,))) if can_undo else _LEGEND
    return [
        ([cap for control in controls for cap in key_caps(settings, control)[:1]], label)
        for label, controls in rows
    ]
