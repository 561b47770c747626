"""Type styles and spacing. Lengths are logical units: pixels of a 1280x800 window."""

from typing import NamedTuple


class Style(NamedTuple):
    size: float
    weight: str

    @property
    def line(self) -> float:
        """The height of one line."""
        return self.size * LINE_SPACING


SMALL = Style(13, "Regular")
CAPTION = Style(13, "SemiBold")
NOTE = Style(14, "Regular")
TAG = Style(14, "SemiBold")
BODY = Style(15, "Regular")
LABEL = Style(16, "Medium")
BUTTON = Style(16, "SemiBold")
STRONG = Style(16, "SemiBold")
LEAD = Style(17, "Regular")
TITLE = Style(22, "SemiBold")
HEADING = Style(24, "SemiBold")
FIGURE = Style(30, "SemiBold")
HEADLINE = Style(40, "SemiBold")
HUGE = Style(64, "SemiBold")

LINE_SPACING = 1.45
MARGIN, PADDING, GAP, SMALL_GAP = 40, 20, 16, 8
PANEL_RADIUS, CONTROL_RADIUS, LIP_HEIGHT = 18, 12, 3
CONTROL_HEIGHT, LARGE_CONTROL_HEIGHT, ICON_BUTTON = 44, 52, 40
HEADER_HEIGHT = 76
MENU_WIDTH, STRIP_HEIGHT = 880, 84

USUAL_SIZE, SMALLEST_SIZE = (1280, 800), (800, 600)
# Every screen fits this many logical units. A smaller window is scaled down to hold them.
LEAST_ROOM = (960, 720)


def scale_for(width: int, height: int) -> float:
    """Pixels to a logical unit."""
    by_height = max(height / USUAL_SIZE[1], min(1, height / LEAST_ROOM[1]))
    return min(width / LEAST_ROOM[0], by_height)
