"""Keys and gamepad buttons, by the names that the settings use."""

from string import ascii_lowercase, digits
from typing import NamedTuple

import pygame
from pygame._sdl2 import controller

_SAME_KEY = {
    "left shift": "shift",
    "right shift": "shift",
    "left ctrl": "ctrl",
    "right ctrl": "ctrl",
    "left alt": "alt",
    "right alt": "alt",
    "enter": "return",
}
_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "pad a",
    pygame.CONTROLLER_BUTTON_B: "pad b",
    pygame.CONTROLLER_BUTTON_X: "pad x",
    pygame.CONTROLLER_BUTTON_Y: "pad y",
    pygame.CONTROLLER_BUTTON_BACK: "pad back",
    pygame.CONTROLLER_BUTTON_START: "pad start",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "pad lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "pad rb",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "pad left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "pad right",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "pad up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "pad down",
}
_STICK = {
    pygame.CONTROLLER_AXIS_LEFTX: ("pad left", "pad right"),
    pygame.CONTROLLER_AXIS_LEFTY: ("pad up", "pad down"),
}
_STICK_PRESS, _STICK_RELEASE = 22_000, 14_000  # of 32,767; the gap stops a stick from chattering
_IN_MENUS = {"pad a": "return", "pad b": "escape", "pad rb": "tab", "pad lb": "shift tab"}


# What these keys are on a US keyboard, by their place.
_BY_PLACE = {getattr(pygame, f"KSCAN_{name.upper()}"): name for name in ascii_lowercase + digits}


class Key(NamedTuple):
    name: str
    is_down: bool = True
    is_repeat: bool = False
    ctrl: bool = False
    shift: bool = False

    @property
    def meaning(self) -> str:
        """What it stands for outside Tetris: the gamepad's buttons act as keys."""
        if self.name == "tab" and self.shift:
            return "shift tab"
        if self.name.removeprefix("pad ") in ("left", "right", "up", "down"):
            return self.name.removeprefix("pad ")
        name = self.name[1] if len(self.name) == 3 and self.name[0] == "[" else self.name  # keypad
        return f"ctrl {name}" if self.ctrl else _IN_MENUS.get(name, name)


class Keyboard:
    """Turns pygame's events into `Key`s, and opens gamepads as they are plugged in."""

    def __init__(self) -> None:
        controller.init()
        self._down: set[str] = set()
        self._tilted: dict[int, str] = {}
        self._pads: list[controller.Controller] = []

    def release_all(self) -> list[Key]:
        return [self._key(name, False) for name in sorted(self._down)]

    def translate(self, event: pygame.Event) -> list[Key]:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            name = _name_of(event)
            key = self._key(_SAME_KEY.get(name, name), event.type == pygame.KEYDOWN)
            ctrl, shift = (
                event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI),
                event.mod & pygame.KMOD_SHIFT,
            )
            return [key._replace(ctrl=bool(ctrl), shift=bool(shift))] if name else []
        if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            is_down = event.type == pygame.CONTROLLERBUTTONDOWN
            return [self._key(_BUTTONS[event.button], is_down)] if event.button in _BUTTONS else []
        if event.type == pygame.CONTROLLERAXISMOTION and event.axis in _STICK:
            return self._tilt(event.axis, event.value)
        if event.type == pygame.CONTROLLERDEVICEADDED:
            self._pads = [pad for pad in self._pads if pad.attached()]
            self._pads.append(controller.Controller(event.device_index))
        return []

    def _key(self, name: str, is_down: bool) -> Key:
        is_repeat = is_down and name in self._down
        self._down.add(name) if is_down else self._down.discard(name)
        return Key(name, is_down, is_repeat)

    def _tilt(self, axis: int, value: int) -> list[Key]:
        before, side = self._tilted.pop(axis, None), _STICK[axis][value > 0]
        if abs(value) > (_STICK_RELEASE if side == before else _STICK_PRESS):
            self._tilted[axis] = side
        after = self._tilted.get(axis)
        changes = [] if before == after else [(before, False), (after, True)]
        return [self._key(name, is_down) for name, is_down in changes if name]


def _name_of(event: pygame.Event) -> str:
    """A key goes by its place if it has no Latin letter, or if it is a digit only with Shift."""
    name = pygame.key.name(event.key) or pygame.key.name(event.key, use_compat=False).lower()
    by_place = _BY_PLACE.get(getattr(event, "scancode", 0), "")
    return by_place if by_place.isdigit() or (by_place and not (name and name.isascii())) else name
