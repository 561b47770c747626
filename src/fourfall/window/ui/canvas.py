"""Draw in logical units on a surface of any size, sharply."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import pygame
from pygame import FRect, Rect, Surface

from fourfall._support.drawing import Theme
from fourfall._support.faces import Mood, face_shapes
from fourfall._support.levels import Level
from fourfall.screens.palette import TEXT, in_theme
from fourfall.window.ui import artwork, sprites
from fourfall.window.ui.layout import Point, around
from fourfall.window.ui.sprites import UNIT_BOX
from fourfall.window.ui.theme import BODY, Style, scale_for

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
OPAQUE = 255
SMALL_BOX = 64


class Canvas:
    """A point that places text is on the middle of its line."""

    def __init__(self, surface: Surface, theme: Theme = Theme.LIGHT) -> None:
        self.surface, self.theme = surface, theme
        self.scale = scale_for(*surface.size)
        self.area = FRect(0, 0, surface.width / self.scale, surface.height / self.scale)

    def pixels(self, rect: FRect) -> Rect:
        left, top = round(rect.left * self.scale), round(rect.top * self.scale)
        right, bottom = round(rect.right * self.scale), round(rect.bottom * self.scale)
        return Rect(left, top, right - left, bottom - top)

    def snapped(self, length: float) -> float:
        """The longest length up to `length` that is a whole number of pixels."""
        return max(int(length * self.scale), 1) / self.scale

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(rect).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    @contextmanager
    def dark(self) -> Iterator[None]:
        """Draw in the dark theme's colours, as on the Tetris well, which is dark in both."""
        before, self.theme = self.theme, Theme.DARK
        try:
            yield
        finally:
            self.theme = before

    def backdrop(self, key: object, rect: FRect, draw: Callable[[], object]) -> None:
        """Draw something detailed once, and copy it for as long as `key` and its place hold."""
        area = self.pixels(rect).clip(self.surface.get_rect())
        kept = sprites.backdrop((key, self.theme), (*area, self.scale))
        if kept:
            self.surface.blit(kept[0], area)
        else:
            draw()
            kept.append(self.surface.subsurface(area).copy())

    def tiles(self, size: float, bodies: Iterable[tuple[str, float, float]]) -> None:
        """Many SVG squares of one size, each at its x and y. Quicker than `svg` for each."""
        scale, pixels, theme = self.scale, self._size(FRect(0, 0, size, size)), self.theme
        self.surface.fblits(
            (
                sprites.svg(in_theme(body, theme), UNIT_BOX, pixels),
                (round(x * scale), round(y * scale)),
            )
            for body, x, y in bodies
        )

    def mosaic(self, rows: tuple[tuple[str, ...], ...], size: float, top_left: Point) -> None:
        """Rows of SVG squares of one size, alike in both themes. They are put together once."""
        self._blit(sprites.mosaic(rows, max(round(size * self.scale), 1)), top_left, 1)

    def fill(self, rect: FRect, colour: str) -> None:
        self._fill(self.pixels(rect), in_theme(colour, self.theme))

    def rule(self, rect: FRect, colour: str) -> None:
        """A hairline, from a rectangle with no width or no height."""
        area, thickness = self.pixels(rect), max(int(self.scale), 1)
        self._fill(
            Rect(area.topleft, (area.w or thickness, area.h or thickness)),
            in_theme(colour, self.theme),
        )

    def dim(self, tint: str) -> None:
        """Show all that is drawn as if through glass of that colour."""
        self.surface.fill(in_theme(tint, self.theme), special_flags=pygame.BLEND_RGB_MULT)

    def box(self, rect: FRect, colour: str, radius: float, *, outline: float = 0) -> None:
        """A rounded rectangle, filled or outlined. A large one is four corners and plain fills."""
        area, colour = self.pixels(rect), in_theme(colour, self.theme)
        corner = min(round(radius * self.scale), area.w // 2, area.h // 2)
        if corner < 1:
            self._fill(area, colour)
            return
        edge = max(round(outline * self.scale), 1) if outline else 0
        if max(rect.size) <= SMALL_BOX:
            self.surface.blit(sprites.rounded(area.size, corner, colour, edge), area)
            return
        circle = sprites.rounded((2 * corner, 2 * corner), corner, colour, edge)
        edge = edge or corner
        for x, from_x in ((area.left, 0), (area.right - corner, corner)):
            for y, from_y in ((area.top, 0), (area.bottom - corner, corner)):
                self.surface.blit(circle, (x, y), (from_x, from_y, corner, corner))
        inner = area.inflate(-2 * corner, -2 * corner)
        for y in (area.top, area.bottom - edge):
            self._fill(Rect(inner.left, y, inner.w, edge), colour)
        for x in (area.left, area.right - edge):
            self._fill(Rect(x, inner.top, edge, inner.h), colour)
        if not outline:
            self._fill(inner, colour)

    def lip(self, rect: FRect, colour: str, radius: float) -> None:
        """Only the foot of a rounded rectangle, from where its corners start to curve."""
        area = self.pixels(rect)
        corner = min(round(radius * self.scale), area.w // 2, area.h // 2)
        if corner >= 1:
            sprite = sprites.rounded((area.w, 2 * corner), corner, in_theme(colour, self.theme), 0)
            self.surface.blit(sprite, (area.x, area.bottom - corner), (0, corner, area.w, corner))

    def glow(self, rect: FRect, colour: str, spread: float, alpha: float) -> None:
        colour = in_theme(colour, self.theme)
        sprite = sprites.glow(self._size(rect), round(spread * self.scale), colour, alpha)
        self._blit(sprite, (rect.left - spread, rect.top - spread), 1)

    def svg(self, body: str, rect: FRect, view: Point = UNIT_BOX, alpha: float = 1) -> None:
        body = in_theme(body, self.theme)
        self._blit(sprites.svg(body, view, self._size(rect)), rect.topleft, alpha)

    def stripes(self, body: str, rect: FRect) -> None:
        """Like `svg`, but quicker for a picture that changes only from top to bottom."""
        self._blit(sprites.stripes(in_theme(body, self.theme), self._size(rect)), rect.topleft, 1)

    def icon(self, name: str, centre: Point, colour: str, size: float = 22) -> None:
        self.svg(artwork.markup(name, colour), around(centre, size), (artwork.SIZE, artwork.SIZE))

    def face(self, level: Level, centre: Point, size: float, mood: Mood = "neutral") -> None:
        self.svg(face_shapes(level, mood), around(centre, size))

    def width_of(self, words: str, style: Style) -> float:
        return sprites.text_width(words, style.weight, style.size * self.scale) / self.scale

    def text(
        self,
        words: str,
        at: Point,
        style: Style = BODY,
        colour: str = TEXT,
        align: float = LEFT,
        alpha: float = 1,
    ) -> float:
        """Returns the width."""
        width = self.width_of(words, style)
        if width:
            colour = in_theme(colour, self.theme)
            sprite = sprites.text(words, style.weight, style.size * self.scale, colour)
            self._blit(
                sprite, (at[0] - align * width, at[1] - sprite.height / self.scale / 2), alpha
            )
        return width

    def figures(
        self, digits: str, at: Point, style: Style, colour: str = TEXT, align: float = LEFT
    ) -> None:
        """Text whose digits all have one width, so that a running clock stands still."""
        widths = [self.width_of("0" if mark.isdigit() else mark, style) * 0.96 for mark in digits]
        x = at[0] - align * sum(widths)
        for mark, width in zip(digits, widths, strict=True):
            self.text(mark, (x + width / 2, at[1]), style, colour, CENTRE)
            x += width

    def fitted(self, words: str, style: Style, width: float) -> Style:
        """`style`, made smaller if `words` need that to fit."""
        needed = self.width_of(words, style)
        return (
            style if needed <= width else Style(max(style.size * width // needed, 1), style.weight)
        )

    def label(
        self, words: str, rect: FRect, style: Style = BODY, colour: str = TEXT, align: float = LEFT
    ) -> float:
        """One line of text in a rectangle, made smaller if it must be. Returns the width."""
        at = rect.left + align * rect.w, rect.centery
        return self.text(words, at, self.fitted(words, style, rect.w), colour, align)

    def wrap(self, words: str, style: Style, width: float) -> list[str]:
        lines: list[str] = []
        for word in words.split():
            if lines and self.width_of(f"{lines[-1]} {word}", style) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def paragraph(
        self, words: str, rect: FRect, style: Style = BODY, colour: str = TEXT, align: float = LEFT
    ) -> float:
        """Wrap text from the top of `rect`, and return the height that it took."""
        lines, leading = self.wrap(words, style, rect.w), style.line
        for index, line in enumerate(lines):
            at = (rect.left + align * rect.w, rect.top + (index + 0.5) * leading)
            self.text(line, at, self.fitted(line, style, rect.w), colour, align)
        return len(lines) * leading

    def _size(self, rect: FRect) -> tuple[int, int]:
        return max(round(rect.w * self.scale), 1), max(round(rect.h * self.scale), 1)

    def _fill(self, area: Rect, colour: str) -> None:
        # pygame moves a rectangle that starts off the surface onto it, unless it is clipped first.
        self.surface.fill(colour, area.clip(self.surface.get_clip()))

    def _blit(self, sprite: Surface, at: Point, alpha: float) -> None:
        place = round(at[0] * self.scale), round(at[1] * self.scale)
        if alpha >= 1:
            self.surface.blit(sprite, place)
        elif alpha > 0:
            sprite.set_alpha(round(OPAQUE * alpha))
            self.surface.blit(sprite, place)
            sprite.set_alpha(OPAQUE)
