"""Cut rectangles into parts, so that a view names sizes and never works out a position."""

from pygame import FRect

Point = tuple[float, float]


def around(centre: Point, width: float, height: float | None = None) -> FRect:
    """A rectangle, or a square, with this centre."""
    return FRect(0, 0, width, width if height is None else height).move_to(center=centre)


def columns(rect: FRect, count: int, gap: float) -> list[FRect]:
    width = (rect.w - gap * (count - 1)) / count
    return [FRect(rect.x + i * (width + gap), rect.y, width, rect.h) for i in range(count)]


def rows(rect: FRect, count: int) -> list[FRect]:
    return [
        FRect(rect.x, rect.y + i * rect.h / count, rect.w, rect.h / count) for i in range(count)
    ]


def stacked(rect: FRect, *heights: float, gap: float = 0) -> list[FRect]:
    """Rows of these heights, together in the middle of a rectangle."""
    flow = Flow(around(rect.center, rect.w, sum(heights) + gap * (len(heights) - 1)))
    return [flow.take(height, gap) for height in heights]


class Flow:
    """Hands out strips of a rectangle from any side, each followed by a gap."""

    def __init__(self, rect: FRect) -> None:
        self.rest = rect.copy()

    def take(self, height: float, gap: float = 0) -> FRect:
        """From the top."""
        row = self.rest.move_to(h=height)
        self.rest.top += height + gap
        self.rest.h -= height + gap
        return row

    def bottom(self, height: float, gap: float = 0) -> FRect:
        row = FRect(self.rest.left, self.rest.bottom - height, self.rest.w, height)
        self.rest.h -= height + gap
        return row

    def left(self, width: float, gap: float = 0) -> FRect:
        column = self.rest.move_to(w=width)
        self.rest.left += width + gap
        self.rest.w -= width + gap
        return column

    def right(self, width: float, gap: float = 0) -> FRect:
        column = FRect(self.rest.right - width, self.rest.top, width, self.rest.h)
        self.rest.w -= width + gap
        return column
