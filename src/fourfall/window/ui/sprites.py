"""Rasterise text and shapes, in pixels. Each result is cached, so never draw on one."""

import io
from functools import lru_cache

import pygame
from pygame import Surface

from fourfall.window.ui import typefaces

UNIT_BOX = (100, 100)
_BLUR_SHRINK = 4  # blurring at full size would take most of a second
_SHARP_TEXT_PIXELS = 60


def _oversampling(pixels: float) -> int:
    """Small text is drawn large and shrunk, which spaces its letters evenly."""
    return max(1, min(4, round(_SHARP_TEXT_PIXELS / pixels)))


@lru_cache(maxsize=4096)
def text_width(words: str, weight: str, pixels: float) -> float:
    factor = _oversampling(pixels)
    return typefaces.width(words, weight, round(pixels * factor)) / factor


@lru_cache(maxsize=1024)
def text(words: str, weight: str, pixels: float, colour: str) -> Surface:
    factor = _oversampling(pixels)
    large = typefaces.render(words, weight, round(pixels * factor), colour)
    size = [-(-length // factor) for length in large.size]
    padded = Surface([length * factor for length in size], pygame.SRCALPHA)
    padded.fill(colour + "00")
    padded.blit(large, (0, 0))
    return pygame.transform.smoothscale(padded, size).convert_alpha()


@lru_cache(maxsize=384)
def svg(body: str, view: tuple[float, float], size: tuple[int, int]) -> Surface:
    """SVG elements in a box of `view` units, stretched to `size` pixels."""
    stretch = f"scale({size[0] / view[0]} {size[1] / view[1]})"
    source = f'<svg width="{size[0]}" height="{size[1]}"><g transform="{stretch}">{body}</g></svg>'
    return pygame.image.load_sized_svg(io.BytesIO(source.encode()), size).convert_alpha()


@lru_cache(maxsize=64)
def stripes(body: str, size: tuple[int, int]) -> Surface:
    """For a picture that is the same all the way across, so that one column of it is enough."""
    return pygame.transform.scale(svg(body, UNIT_BOX, (1, size[1])), size)


@lru_cache(maxsize=192)
def mosaic(rows: tuple[tuple[str, ...], ...], side: int) -> Surface:
    """Rows of SVG squares, from the top. An empty text leaves a gap."""
    surface = Surface((side * max(map(len, rows)), side * len(rows)), pygame.SRCALPHA)
    surface.fblits(
        (svg(body, UNIT_BOX, (side, side)), (x * side, y * side))
        for y, row in enumerate(rows)
        for x, body in enumerate(row)
        if body
    )
    return surface.convert_alpha()


@lru_cache(maxsize=256)
def rounded(size: tuple[int, int], radius: int, colour: str, outline: int) -> Surface:
    paint = (
        f'fill="none" stroke="{colour}" stroke-width="{outline}"' if outline else f'fill="{colour}"'
    )
    inset, width, height = outline / 2, size[0] - outline, size[1] - outline
    place = f'x="{inset}" y="{inset}" width="{width}" height="{height}" rx="{radius - inset}"'
    return svg(f"<rect {place} {paint}/>", size, size)


@lru_cache(maxsize=32)
def glow(size: tuple[int, int], spread: int, colour: str, alpha: float) -> Surface:
    """A blurred rectangle of `size`, with `spread` more pixels on every side."""
    edge = max(spread // _BLUR_SHRINK, 1)
    inner = [max(length // _BLUR_SHRINK, 1) for length in size]
    small = Surface([length + 2 * edge for length in inner], pygame.SRCALPHA)
    small.fill(colour + "00")
    small.fill(f"{colour}{round(255 * alpha):02x}", ((edge, edge), inner))
    for _ in range(2):
        small = pygame.transform.box_blur(small, max(edge // 2, 1))
    full = [length + 2 * spread for length in size]
    return pygame.transform.smoothscale(small, full).convert_alpha()


@lru_cache(maxsize=8)
def backdrop(_key: object, _place: tuple[float, ...]) -> list[Surface]:
    """Where `Canvas.backdrop` keeps one copy. It is empty at first."""
    return []


def forget() -> None:
    typefaces.forget()
    for cached in (text_width, text, svg, stripes, mosaic, rounded, glow, backdrop):
        cached.cache_clear()
