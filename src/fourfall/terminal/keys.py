"""Give each keystroke the name that the window gives the same key."""

import re

from blessed.keyboard import Keystroke

# Kitty's protocol sends a key's code, then its code with Shift, then its code on a US keyboard.
_KITTY = re.compile(r"\x1b\[(\d+)(?::\d*(?::(\d+))?)?[\d;:]*u")
_FIRST_KEYPAD_CODE = 57399
_KEYPAD = (
    *(f"[{mark}]" for mark in "0123456789./*-+"),
    *("return", "=", ",", "left", "right", "up", "down", "page up", "page down"),
    *("home", "end", "insert", "delete"),
)
_NAMES = {
    "enter": "return",
    "left_shift": "shift",
    "right_shift": "shift",
    "left_control": "ctrl",
    "right_control": "ctrl",
    "left_alt": "alt",
    "right_alt": "alt",
    " ": "space",
    "sleft": "left",
    "sright": "right",
    "pgup": "page up",
    "pgdown": "page down",
}


def name_of(keystroke: Keystroke) -> str:
    name = (keystroke.key_name or str(keystroke)).removeprefix("KEY_").lower()
    if kitty := _KITTY.fullmatch(keystroke):
        code, by_place = int(kitty[1]), int(kitty[2] or kitty[1])
        if code - _FIRST_KEYPAD_CODE in range(len(_KEYPAD)):
            return _KEYPAD[code - _FIRST_KEYPAD_CODE]
        if character := _character(code, by_place):  # blessed names punctuation in words
            return f"ctrl {character}" if name.startswith("ctrl_") else character
    name = name.removeprefix("shift_")  # Shift is the hold key, and may still be down
    return name.replace("_", " ") if name.startswith("ctrl_") else _NAMES.get(name, name)


def _character(code: int, by_place: int) -> str:
    """A key goes by its place if it has no Latin letter, or if it is a digit only with Shift."""
    is_latin = code < 0x80 and by_place not in range(ord("0"), ord("9") + 1)
    character = chr(min(code if is_latin else by_place, 0x10FFFF))
    return _NAMES.get(character, character.lower()) if character.isprintable() else ""
