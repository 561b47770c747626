"""The move list: the main line in pairs, with any variations beneath."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pygame import FRect

from fourfall.connect4 import Grade
from fourfall.screens.connect4 import wording
from fourfall.screens.connect4.commentary import Commentary
from fourfall.screens.connect4.move_list import PAIR, MoveRow, slot_of
from fourfall.screens.connect4.tree import Node
from fourfall.screens.palette import ACCENT, GRADE_COLOURS, MUTED, PANEL, RAISED, TEXT, Colour, mix
from fourfall.window import artwork
from fourfall.window.ui.canvas import RIGHT, Canvas
from fourfall.window.ui.layout import Flow, Point, around, columns
from fourfall.window.ui.listing import BAR_ROOM, Scroll, draw_scroll_bar
from fourfall.window.ui.theme import LABEL, NOTE, SMALL, SMALL_GAP
from fourfall.window.ui.widgets import Look, Widget

ROW, DISC, NUMBER_WIDTH, INDENT = 27, 15, 28, 18


@dataclass
class MoveList(Widget):
    rows: list[MoveRow]
    selected: Node
    starter: Colour
    commentary: Commentary | None
    state: Scroll
    on_select: Callable[[Node], object]

    def draw(self, canvas: Canvas, look: Look) -> None:
        places = (index for index, row in enumerate(self.rows) if self.selected in row.nodes)
        self.state.follow(next(places, 0), self._room, len(self.rows))
        for row, rect in self._visible():
            flow = Flow(rect)
            _draw_branch(canvas, flow.left(row.depth * INDENT), row)
            number = flow.left(NUMBER_WIDTH).inflate(-SMALL_GAP, 0)
            canvas.label(str(row.number), number, SMALL, MUTED, RIGHT)
            for node, cell in _cells(row, rect):
                if node is self.selected or (look.pointer and cell.collidepoint(look.pointer)):
                    fill = mix(PANEL, ACCENT, 0.2) if node is self.selected else RAISED
                    canvas.box(cell.inflate(0, -2), fill, SMALL_GAP)
                self._draw_move(canvas, cell, node, is_main=not row.depth)
        draw_scroll_bar(canvas, self.rect, self.state.top, self._room, len(self.rows))

    def click(self, at: Point) -> None:
        for row, rect in self._visible():
            for node, cell in _cells(row, rect):
                if cell.collidepoint(at):
                    self.on_select(node)

    def scroll(self, steps: int) -> None:
        self.state.top -= steps

    @property
    def _room(self) -> int:
        return max(int(self.rect.h // ROW), 1)

    def _visible(self) -> list[tuple[MoveRow, FRect]]:
        flow = Flow(self.rect.move_to(w=self.rect.w - BAR_ROOM))
        return [(row, flow.take(ROW)) for row in self.rows[self.state.top :][: self._room]]

    def _draw_move(self, canvas: Canvas, cell: FRect, node: Node, *, is_main: bool) -> None:
        flow, side = (
            Flow(cell.inflate(-SMALL_GAP, 0)),
            self.starter.other if slot_of(node) else self.starter,
        )
        canvas.svg(artwork.disc(side), around(flow.left(DISC, SMALL_GAP / 2).center, DISC))
        style, ink = (LABEL, TEXT) if is_main else (NOTE, mix(MUTED, TEXT, 0.5))
        flow.left(canvas.label(str(node.column + 1), flow.rest, style, ink), SMALL_GAP)
        judgement = self.commentary.judgement(node) if self.commentary and is_main else None
        if judgement and judgement.grade is not Grade.BEST:
            canvas.label(wording.grade(judgement), flow.rest, SMALL, GRADE_COLOURS[judgement.grade])


def _cells(row: MoveRow, rect: FRect) -> Iterator[tuple[Node, FRect]]:
    flow = Flow(rect)
    flow.left(NUMBER_WIDTH + row.depth * INDENT)
    cells = columns(flow.rest, PAIR, 0)
    for node in row.nodes:
        yield node, cells[slot_of(node)]


def _draw_branch(canvas: Canvas, indent: FRect, row: MoveRow) -> None:
    """A line for each level of variation, with a twig where one starts."""
    for level in range(row.depth):
        canvas.rule(FRect(indent.left + (level + 0.7) * INDENT, indent.top, 0, indent.h), MUTED)
    if row.starts_variation:
        canvas.rule(FRect(indent.right - 0.3 * INDENT, indent.centery, INDENT / 2, 0), MUTED)
