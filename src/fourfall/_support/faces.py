"""The faces of the computer's six levels, as SVG. Their eyes and mouths show how a game ended."""

from collections.abc import Callable
from functools import cache
from typing import Literal

from fourfall._support.levels import Level

Mood = Literal["neutral", "happy", "sad"]
MOODS: dict[bool | None, Mood] = {None: "neutral", True: "happy", False: "sad"}  # by having won

# A face has the same colours in every theme. It is drawn in a box of 100 by 100.
INK, CREAM, PINK, ROSE, GOLD = "#2a2440", "#fff6e8", "#ffb8c8", "#f2708c", "#f7c548"
TEAR, SCREEN_LIGHT = "#7cc8ff", "#6ef0d2"


@cache
def face_shapes(level: Level, mood: Mood) -> str:
    return _FACES[level](mood)


def face_picture(level: Level, mood: Mood) -> str:
    """A whole SVG file, for the web page."""
    shapes = face_shapes(level, mood)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{shapes}</svg>'


def _dot(x: float, y: float, radius: float, colour: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>'


def _line(path: str, colour: str = INK, width: float = 2.2, fill: str = "none") -> str:
    ends = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'<path d="{path}" fill="{fill}" stroke="{colour}" stroke-width="{width}" {ends}/>'


def _shape(path: str, colour: str, rounding: float = 1) -> str:
    return _line(path, colour, rounding, fill=colour)


def _pair(left: str) -> str:
    """A part of the left half, with its mirror image."""
    return f'{left}<g transform="matrix(-1 0 0 1 100 0)">{left}</g>'


def _head(colour: str, radius: float = 36) -> str:
    return _dot(50, 98 - radius, radius, colour)


def _eyes(mood: Mood, x: float, y: float, radius: float = 4.2) -> str:
    """`x` is that of the left eye."""
    if mood == "happy":
        return _pair(_line(f"M{x - 5} {y + 2}q5 -9 10 0", width=2.8))
    eyes = "".join(
        _dot(each, y, radius, INK) + _dot(each + 1.4, y - 1.4, radius / 3, CREAM)
        for each in (x, 100 - x)
    )
    if mood == "sad":
        tear = _shape(f"M{x - 4} {y + 5}l-3.4 7a3.8 3.8 0 1 0 6.8 0z", TEAR)
        return eyes + _pair(_line(f"M{x - 6} {y - 6}q6 0 10 -5")) + tear
    return eyes


def _muzzle(mood: Mood, y: float, nose: str) -> str:
    mouth = {
        "neutral": _pair(_line(f"M50 {y + 5}q-3 7 -7 2")),
        "happy": _shape(f"M42 {y + 8}h16a8 8 0 0 1 -16 0z", INK) + _dot(50, y + 13, 3, ROSE),
        "sad": _line(f"M43 {y + 13}q7 -8 14 0"),
    }
    return mouth[mood] + _shape(f"M46 {y}h8l-4 4.5z", nose, 1.5)


def _chick(mood: Mood) -> str:
    tuft = _line("M50 27q0 -7 -4 -11M55 27q1 -5 4 -8", GOLD, 4.5)
    beak = "M41 69l9 -4 9 4 -9 9z"
    if mood == "happy":
        beak = "M41 68l9 -5 9 5zM43 72h14l-7 9z"
    cheeks = _pair(_dot(27, 73, 5.2, "#ffb27d"))
    return tuft + _head("#ffd95e") + cheeks + _eyes(mood, 37, 60) + _shape(beak, "#f58a2e")


def _rabbit(mood: Mood) -> str:
    fur, lean = "#e0d8f2", -38 if mood == "sad" else -8
    ear = (
        f'<g transform="rotate({lean} 37 44)"><ellipse cx="36" cy="23" rx="9" ry="21" '
        f'fill="{fur}"/><ellipse cx="36" cy="24" rx="4.5" ry="15" fill="{PINK}"/></g>'
    )
    cheeks = _pair(_dot(27, 74, 5.2, "#f3b0c0"))
    return _pair(ear) + _head(fur, 33) + cheeks + _eyes(mood, 37, 62) + _muzzle(mood, 70, ROSE)


def _cat(mood: Mood) -> str:
    fur = "#90a2bc"
    head = _pair(_shape("M16 52l1 -32 24 12z", fur, 4)) + _head(fur)
    details = _shape("M21 41l1 -13 8 6z", PINK) + _line("M15 68l13 2M16 79l12 -2", CREAM, 1.6)
    return head + _pair(details) + _eyes(mood, 36, 60) + _muzzle(mood, 68, PINK)


def _fox(mood: Mood) -> str:
    fur = "#f27d35"
    head = _pair(_shape("M15 54l2 -38 24 15z", fur, 4)) + _head(fur)
    bib = _shape("M14.6 64q23 0 35.4 17q12.4 -17 35.4 -17a35.5 35.5 0 0 1 -70.8 0", CREAM)
    mouth = {"happy": "M41 86q9 9 18 0", "sad": "M43 92q7 -6 14 0"}
    expression = _line(mouth[mood]) if mood in mouth else _pair(_line("M28 46l14 4", width=2.6))
    ears = _pair(_shape("M21 41l1 -15 8 7z", INK))
    return head + ears + bib + _eyes(mood, 35, 58) + _dot(50, 79, 5, INK) + expression


def _owl(mood: Mood) -> str:
    feathers = "#8b62c9"
    head = _pair(_shape("M19 50l-2 -28 25 10z", feathers, 4)) + _head(feathers)
    rings = _pair(_dot(35, 58, 15.5, GOLD)) + _pair(_dot(35, 58, 13, CREAM))
    beak, breast = _shape("M45 70h10l-5 13z", GOLD), _line("M36 87q4 5 8 0", "#c7aef0")
    return head + rings + _eyes(mood, 36, 59, 5.5) + beak + _pair(breast)


def _robot(mood: Mood) -> str:
    dark = "#454f72"
    aerial = _line("M50 32v-12", dark, 3) + _dot(50, 17, 5.2, "#f0565c")
    case = (
        _pair(_line("M13 57v14", dark, 7))
        + '<rect x="15" y="31" width="70" height="66" rx="21" fill="#6b789b"/>'
        + '<rect x="24" y="43" width="52" height="38" rx="13" fill="#1c2233"/>'
    )
    eye, width, mouth = {
        "neutral": ("M38 57v3", 10, "M43 71q7 4 14 0"),
        "happy": ("M32 60q6 -11 12 0", 3.4, "M39 68q11 12 22 0"),
        "sad": ("M34 53l8 8M42 53l-8 8", 3, "M42 74q8 -7 16 0"),
    }[mood]
    return aerial + case + _pair(_line(eye, SCREEN_LIGHT, width)) + _line(mouth, SCREEN_LIGHT, 2.6)


_FACES: dict[Level, Callable[[Mood], str]] = dict(
    zip(Level, (_chick, _rabbit, _cat, _fox, _owl, _robot), strict=True)
)
