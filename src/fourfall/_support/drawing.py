"""The table of colours, and the frame of an SVG picture."""

from collections.abc import Iterable
from enum import StrEnum


class Theme(StrEnum):
    LIGHT = "light"
    DARK = "dark"


# Each role's colour in the light theme and in the dark one, for the window and the web page.
ROLES = {
    "background": ("#fbf4e8", "#11141b"),
    "panel": ("#ffffff", "#1a1e28"),
    "raised": ("#f3ead9", "#252b38"),
    "control": ("#ffffff", "#252b38"),  # the face of a button
    "inset": ("#fdf9f1", "#0b0d12"),  # a field for text, or the ground of a picture
    "hollow": ("#fbf4e8", "#0d1223"),  # what shows through the board's holes
    "note": ("#fff8e1", "#262a33"),  # the coach's bubble
    "line": ("#e0d3ba", "#2c3342"),
    "lip": ("#eadfcb", "#0a0c11"),  # the edge under a card or a button
    "text": ("#2a2440", "#eceff5"),
    "muted": ("#5f5875", "#a3abbd"),
    "accent": ("#2f55c8", "#7aa2ff"),
    "on-accent": ("#ffffff", "#11141b"),
    "good": ("#0d6b44", "#5fd3a0"),
    "warning": ("#855600", "#f7c548"),
    "bad": ("#b02237", "#f28b93"),
}
# These are the same in both themes, and in exported pictures.
SLATE, WELL = ROLES["panel"][1], "#0b0d12"
RED, YELLOW, BOARD = "#f0565c", "#f7c548", "#2f55b8"
BLOCKS = {
    "I": "#45cfe6",
    "O": "#f5cf4e",
    "T": "#b07af0",
    "S": "#62d27f",
    "Z": "#f0626e",
    "J": "#5585f2",
    "L": "#f59b4a",
    "#": "#6b7488",
}


CELL = 10  # units


def framed(shapes: Iterable[str], cells: tuple[float, float], pixels: int, colour: str) -> str:
    """The picture is so many `cells` wide and high, and a cell is so many `pixels`."""
    width, height = (round(side * CELL) for side in cells)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width * pixels // CELL}" height="{height * pixels // CELL}">'
        f'<rect width="{width}" height="{height}" rx="3" fill="{colour}"/>{"".join(shapes)}</svg>'
    )
