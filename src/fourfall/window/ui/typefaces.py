"""Text in Inter, with the system's fonts for the characters that Inter lacks."""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import pygame
from pygame import Surface, freetype
from wcwidth import iter_graphemes

from fourfall._support.folders import FONTS

# The usual fonts of Windows, macOS and Linux are tried before all the others.
_PREFERRED = (
    *("segoeui", "microsoftyahei", "yugothic", "malgungothic", "nirmalaui", "segoeuiemoji"),
    *("pingfangsc", "hiraginosans", "applesdgothicneo", "applecoloremoji", "arialunicodems"),
    *("notosanscjksc", "notocoloremoji", "notosans", "dejavusans"),
)
_PROBE_PIXELS = 16
_EMOJI_HEIGHT = 1.15  # times the size of the text
# Joiners and variation selectors shape their neighbours, and need no glyph of their own.
_SHAPING = dict.fromkeys([0x200C, 0x200D, *range(0xFE00, 0xFE10), *range(0xE0020, 0xE01F0)])


@lru_cache(maxsize=64)
def font(path: Path, pixels: int) -> pygame.Font:
    return pygame.Font(path, pixels)


def width(words: str, weight: str, pixels: int) -> float:
    runs = _runs(words, weight)
    return sum(font(path, pixels).size(run)[0] * _scale(path, pixels) for path, run in runs)


def render(words: str, weight: str, pixels: int, colour: str) -> Surface:
    """It is as high as a line of Inter, and all its fonts share Inter's baseline."""
    own, runs = font(_inter(weight), pixels), _runs(words, weight)
    if all(path == _inter(weight) for path, _ in runs):
        return own.render(words, True, colour)
    line = Surface((round(width(words, weight, pixels)), own.get_height()), pygame.SRCALPHA)
    line.fill(colour + "00")
    left = 0.0
    for path, run in runs:
        face, scale = font(path, pixels), _scale(path, pixels)
        if length := face.size(run)[0] * scale:
            picture = pygame.transform.smoothscale_by(face.render(run, True, colour), scale)
            line.blit(picture, (left, own.get_ascent() - face.get_ascent() * scale))
            left += length
    return line


def _inter(weight: str) -> Path:
    return FONTS / f"Inter-{weight}.otf"


def _runs(words: str, weight: str) -> list[tuple[Path, str]]:
    """Each font with its stretch of the text. What is seen as one character has one font."""
    own = _inter(weight)
    if words.isascii():
        return [(own, words)]
    stretches = groupby(iter_graphemes(words), lambda letter: _font_for(letter, own))
    return [(path, "".join(letters)) for path, letters in stretches]


@lru_cache(maxsize=4096)
def _font_for(letter: str, own: Path) -> Path:
    needed = unicodedata.normalize("NFC", letter.translate(_SHAPING))
    if _has(own, needed):
        return own
    return next((path for path in _system_fonts() if _has(path, needed)), own)


@cache
def _system_fonts() -> list[Path]:
    installed = sorted(pygame.font.get_fonts())
    names = [name for name in _PREFERRED if name in installed] + installed
    return [Path(path) for path in dict.fromkeys(map(pygame.font.match_font, names)) if path]


def _has(path: Path, characters: str) -> bool:
    try:
        return all(_probe(path).get_metrics(characters))
    except (OSError, pygame.error):  # One broken font among the system's must not stop the game.
        return False


@lru_cache(maxsize=32)
def _probe(path: Path) -> freetype.Font:
    """Only this kind of font object can tell that a glyph is missing."""
    freetype.init()
    face = freetype.Font(path)
    face.size = _PROBE_PIXELS if face.scalable else face.get_sizes()[0][3:]
    return face


@lru_cache(maxsize=256)
def _scale(path: Path, pixels: int) -> float:
    """Colour emoji come as pictures of a fixed size, whichever size is asked for."""
    return 1 if _probe(path).scalable else _EMOJI_HEIGHT * pixels / font(path, pixels).get_height()


def forget() -> None:
    for cached in (font, _probe):
        cached.cache_clear()
