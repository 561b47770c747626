"""The colours of the boards and their pieces, and the frame of an SVG picture."""

from collections.abc import Iterable

PANEL, WELL = "#1a1e28", "#0b0d12"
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
