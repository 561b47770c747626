"""The panels beside the board: the players, a note, the graph and the move list."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from pygame import FRect

from fourfall.connect4 import Grade
from fourfall.screens.connect4 import wording
from fourfall.screens.connect4.commentary import Commentary
from fourfall.screens.connect4.scene import Note
from fourfall.screens.connect4.session import Session, TurnPhase
from fourfall.screens.connect4.tree import PAIR, GameNode, MoveRow, slot_of
from fourfall.screens.palette import (
    ACCENT,
    GOOD,
    GRADE_COLOURS,
    LINE,
    MUTED,
    PANEL,
    RAISED,
    RED,
    TEXT,
    YELLOW,
    Colour,
    mix,
)
from fourfall.window.ui import artwork
from fourfall.window.ui.canvas import RIGHT, Canvas
from fourfall.window.ui.layout import Flow, Point, around, columns, rows, stacked
from fourfall.window.ui.listing import BAR_ROOM, Scroll, draw_scroll_bar
from fourfall.window.ui.parts import CAPTION_GAP, CAPTION_HEIGHT, panel
from fourfall.window.ui.theme import (
    BODY,
    CAPTION,
    CONTROL_RADIUS,
    GAP,
    LABEL,
    NOTE,
    PADDING,
    SMALL,
    SMALL_GAP,
    STRONG,
    TAG,
    TITLE,
)
from fourfall.window.ui.widgets import Look, Widget

PLAYER_DISC = 36
SHORTEST_GRAPH = 12  # plies
DOT, DOT_RIM = 8, 2
ROW, DISC, NUMBER_WIDTH, INDENT = 27, 15, 28, 18


def draw_players(canvas: Canvas, rect: FRect, session: Session) -> None:
    match = session.match
    panel(canvas, rect)
    for colour, row in zip(Colour, rows(rect.inflate(-GAP, -GAP), len(Colour)), strict=True):
        if status := wording.status(session, colour):
            canvas.box(row, RAISED, CONTROL_RADIUS)
        flow = Flow(row.inflate(-2 * GAP, 0))
        canvas.svg(artwork.disc(colour), around(flow.left(PLAYER_DISC, GAP).center, PLAYER_DISC))
        if match.wins:
            flow.right(canvas.label(str(match.wins[colour]), flow.rest, TITLE, TEXT, RIGHT), GAP)
        upper, lower = map(Flow, stacked(flow.rest, STRONG.line, SMALL.line))
        tone = GOOD if session.phase is TurnPhase.OVER else ACCENT
        beside_name = upper.right(canvas.width_of(status, TAG) + SMALL_GAP)
        canvas.label(match.lineup.names[colour], upper.rest, STRONG)
        canvas.label(status, beside_name, TAG, tone, RIGHT)
        canvas.label(wording.detail(match.lineup, colour), lower.rest, SMALL, MUTED)


def least_note_height(canvas: Canvas, note: Note, width: float) -> float:
    lines = canvas.wrap(note.text, SMALL, width - 2 * PADDING)
    return PADDING + GAP + STRONG.line + SMALL_GAP + len(lines) * SMALL.line


def draw_note(canvas: Canvas, rect: FRect, note: Note) -> None:
    flow = panel(canvas, rect)
    canvas.label(note.heading, flow.take(STRONG.line, SMALL_GAP), STRONG, note.tone)
    fits = len(canvas.wrap(note.text, BODY, flow.rest.w)) * BODY.line <= flow.rest.h
    canvas.paragraph(note.text, flow.rest, BODY if fits else SMALL, mix(MUTED, TEXT, 0.45))


def draw_graph(canvas: Canvas, rect: FRect, commentary: Commentary, caption: str) -> None:
    flow = panel(canvas, rect)
    title, plot = flow.take(CAPTION_HEIGHT, CAPTION_GAP), flow.rest.inflate(-SMALL_GAP, 0)
    canvas.label("Evaluation", title, CAPTION, MUTED)
    canvas.label(caption, title, CAPTION, TEXT, RIGHT)
    line, middle = commentary.line, plot.h / 2
    step, reach = plot.w / max(len(line) - 1, SHORTEST_GRAPH), middle - DOT / 2
    points = {
        node: (round(index * step, 1), round(middle - value * reach, 1))
        for index, (node, value) in enumerate(zip(line, commentary.graph(), strict=True))
        if value is not None
    }
    canvas.rule(FRect(plot.midleft, (plot.w, 0)), LINE)
    canvas.svg(_markup(list(points.values()), middle), plot, plot.size)
    for node, (x, y) in points.items():
        if node is commentary.cursor:
            canvas.rule(FRect(plot.x + x, plot.y, 0, plot.h), ACCENT)
        if (judgement := commentary.judgement(node)) and not judgement.kept_result:
            dot = around((plot.x + x, plot.y + y), DOT)
            canvas.box(dot.inflate(2 * DOT_RIM, 2 * DOT_RIM), PANEL, DOT)
            canvas.box(dot, TEXT, DOT)


def _markup(points: list[Point], middle: float) -> str:
    """Red above the middle and yellow below. A stretch that crosses it is cut there."""
    if len(points) < 2:
        return ""
    cut = [points[0]]
    for (x, y), (next_x, next_y) in pairwise(points):
        if (y - middle) * (next_y - middle) < 0:
            cut.append((x + (next_x - x) * (middle - y) / (next_y - y), middle))
        cut.append((next_x, next_y))
    markup = ""
    for colour, side in ((RED, min), (YELLOW, max)):
        outline = " ".join(f"{x},{side(y, middle)}" for x, y in cut)
        corners = f"{cut[0][0]},{middle} {outline} {cut[-1][0]},{middle}"
        markup += f'<polygon points="{corners}" fill="{colour}" fill-opacity=".2"/>'
    for (x, y), (next_x, next_y) in pairwise(cut):
        lean = y + next_y - 2 * middle
        colour = RED if lean < 0 else YELLOW if lean > 0 else MUTED
        markup += f'<path d="M{x} {y}L{next_x} {next_y}" stroke="{colour}" stroke-width="2"/>'
    return markup


@dataclass
class MoveList(Widget):
    rows: list[MoveRow]
    selected: GameNode
    starter: Colour
    commentary: Commentary | None
    state: Scroll
    on_select: Callable[[GameNode], object]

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

    def _draw_move(self, canvas: Canvas, cell: FRect, node: GameNode, *, is_main: bool) -> None:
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


def _cells(row: MoveRow, rect: FRect) -> Iterator[tuple[GameNode, FRect]]:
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
