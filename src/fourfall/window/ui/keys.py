"""Keys and gamepad buttons, by the names that the settings use."""

from string import ascii_lowercase, digits

import pygame
from pygame._sdl2 import controller

from fourfall.screens.inputs import KEYBOARD, Input, Stroke

INTERRUPTIONS = (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED)
_BUTTON_EVENTS = (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP)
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
# What these keys are on a US keyboard, by their place.
_BY_PLACE = {getattr(pygame, f"KSCAN_{name.upper()}"): name for name in ascii_lowercase + digits}


class Keyboard:
    """Turns pygame's events into inputs, and opens gamepads as they are plugged in."""

    def __init__(self) -> None:
        controller.init()
        self._down: dict[tuple[int, str], Input] = {}
        self._tilted: dict[tuple[int, int], str] = {}
        self._pads: list[controller.Controller] = []

    def release_all(self) -> list[Input]:
        return [self._stroke(key, is_down=False) for key in list(self._down.values())]

    def translate(self, event: pygame.Event) -> list[Input]:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            key = _key(event)
            return [self._stroke(key, is_down=event.type == pygame.KEYDOWN)] if key.name else []
        if event.type in _BUTTON_EVENTS and event.button in _BUTTONS:
            key = Input(_BUTTONS[event.button], device=_device(event))
            return [self._stroke(key, is_down=event.type == pygame.CONTROLLERBUTTONDOWN)]
        if event.type == pygame.CONTROLLERAXISMOTION and event.axis in _STICK:
            return self._tilt(_device(event), event.axis, event.value)
        if event.type == pygame.CONTROLLERDEVICEADDED:
            self._pads = [pad for pad in self._pads if pad.attached()]
            self._pads.append(controller.Controller(event.device_index))
        return self.release_all() if event.type in INTERRUPTIONS else []

    def _stroke(self, key: Input, *, is_down: bool) -> Input:
        was_down = self._down.pop(key.source, None)
        if not is_down:
            return key._replace(stroke=Stroke.UP)
        self._down[key.source] = key
        return key._replace(stroke=Stroke.REPEAT) if was_down else key

    def _tilt(self, device: int, axis: int, value: int) -> list[Input]:
        before, side = self._tilted.pop((device, axis), None), _STICK[axis][value > 0]
        if abs(value) > (_STICK_RELEASE if side == before else _STICK_PRESS):
            self._tilted[device, axis] = side
        after = self._tilted.get((device, axis))
        changes = [] if before == after else [(before, False), (after, True)]
        return [self._stroke(Input(n, device=device), is_down=down) for n, down in changes if n]


def _device(event: pygame.Event) -> int:
    return KEYBOARD + 1 + int(getattr(event, "instance_id", 0))


def _key(event: pygame.Event) -> Input:
    """A key is named by its place if it has no Latin letter, or is a digit only with Shift."""
    exact = pygame.key.name(event.key) or pygame.key.name(event.key, use_compat=False).lower()
    by_place = _BY_PLACE.get(getattr(event, "scancode", 0), "")
    goes_by_place = by_place.isdigit() or (by_place and not (exact and exact.isascii()))
    return Input(
        by_place if goes_by_place else _SAME_KEY.get(exact, exact),
        exact=exact,
        ctrl=bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)),
        shift=bool(event.mod & pygame.KMOD_SHIFT),
    )
