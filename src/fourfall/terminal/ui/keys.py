"""Give each keystroke the name that the window gives the same key."""

import re

from blessed.keyboard import Keystroke

from fourfall._support.checks import is_safe
from fourfall.screens.inputs import Input

# Kitty's protocol sends a key's code, then its code with Shift, then its code on a US keyboard.
_KITTY = re.compile(r"\x1b\[(\d+)(?::\d*(?::(\d+))?)?[\d;:]*u")
_KITTY_TYPING = re.compile(r"\x1b\[(\d+)(?::(\d*))?[\d:]*(?:;(\d*))?[\d;:]*u")
_SHIFT, _CAPS_LOCK, _NUM_LOCK = 1, 64, 128
_MODIFIER = re.compile("(left|right)_(shift|control|alt)")
_FIRST_KEYPAD_CODE = 57399
_KITTY_KEYS = range(0xE000, 0xF900)  # Keys such as Shift have codes in the private use area.
_KEYPAD = (
    *(f"[{mark}]" for mark in "0123456789./*-+"),
    *("return", "=", ",", "left", "right", "up", "down", "page up", "page down"),
    *("home", "end", "insert", "delete"),
)
_NAMES = {
    "enter": "return",
    " ": "space",
    "sleft": "left",
    "sright": "right",
    "pgup": "page up",
    "pgdown": "page down",
}


def key_of(keystroke: Keystroke) -> Input:
    full = (keystroke.key_name or str(keystroke)).removeprefix("KEY_").lower()
    # Shift is the hold key, and may still be down.
    name, ctrl = full.removeprefix("ctrl_").removeprefix("shift_"), full.startswith("ctrl_")
    if kitty := _KITTY.fullmatch(keystroke):
        code, by_place = int(kitty[1]), int(kitty[2] or kitty[1])
        if code - _FIRST_KEYPAD_CODE in range(len(_KEYPAD)):
            return Input(_KEYPAD[code - _FIRST_KEYPAD_CODE], ctrl=ctrl)
        if character := _character(code, by_place):  # blessed names punctuation in words
            return Input(character, exact=_character(code, code), ctrl=ctrl)
    if modifier := _MODIFIER.fullmatch(name):
        name = modifier[2].replace("control", "ctrl")
        return Input(name, exact=f"{modifier[1]} {name}")
    return Input(_NAMES.get(name, name), ctrl=ctrl)


def text_of(keystroke: Keystroke) -> str:
    """The character that a key types, if it types one."""
    text, is_key = str(keystroke), False
    if kitty := _KITTY_TYPING.fullmatch(text):
        held = int(kitty[3] or 1) - 1
        if held & ~(_SHIFT | _CAPS_LOCK | _NUM_LOCK):
            return ""
        code = int(kitty[2] or kitty[1])
        on_keypad = code - _FIRST_KEYPAD_CODE in range(len(_KEYPAD))
        text = (
            _KEYPAD[code - _FIRST_KEYPAD_CODE].strip("[]")
            if on_keypad
            else chr(min(code, 0x10FFFF))
        )
        is_key = not on_keypad and code in _KITTY_KEYS
        text = text.upper() if held & (_SHIFT | _CAPS_LOCK) else text
    return text if len(text) == 1 and is_safe(text) and not is_key else ""


def _character(code: int, by_place: int) -> str:
    """A key goes by its place if it has no Latin letter, or if it is a digit only with Shift."""
    is_latin = code < 0x80 and by_place not in range(ord("0"), ord("9") + 1)
    character = chr(min(code if is_latin else by_place, 0x10FFFF))
    return _NAMES.get(character, character.lower()) if character.isprintable() else ""
