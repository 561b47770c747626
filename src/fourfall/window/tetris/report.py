"""The dialog with a game's results and statistics."""

from collections.abc import Mapping, Sequence

from pygame import FRect

from fourfall._support.faces import MOODS
from fourfall.screens.palette import GOOD, LINE, MUTED, PANEL, TEXT, mix
from fourfall.screens.tetris.report import GameReport, ReportPage
from fourfall.window.ui.canvas import CENTRE, RIGHT, Canvas
from fourfall.window.ui.layout import Flow, around, columns, stacked
from fourfall.window.ui.parts import dialog
from fourfall.window.ui.theme import (
    BODY,
    BUTTON,
    CAPTION,
    CONTROL_HEIGHT,
    GAP,
    HUGE,
    LABEL,
    MARGIN,
    SMALL,
    SMALL_GAP,
    TITLE,
    Style,
)
from fourfall.window.ui.view import View

Table = Mapping[str, Sequence[str]]

WIDTH, BADGE_HEIGHT, FACE = 760, 40, 84
PER_ROW, SPLITS_PER_ROW, MOST_SPLITS = 5, 8, 16
TABLE_ROW, VALUE_WIDTH = 28, 92


class ReportView(View[ReportPage]):
    def draw(self, canvas: Canvas) -> None:
        self.buttons(canvas, draw_report(canvas, self.page.report))


def draw_report(canvas: Canvas, report: GameReport) -> FRect:
    """Returns the row for the buttons."""
    splits = dict(list(report.beside_headline(report.splits()).items())[-MOST_SPLITS:])
    grids = [
        (report.beside_headline(report.figures()), PER_ROW, TITLE),
        (report.clears(), PER_ROW, BUTTON),
        (splits, SPLITS_PER_ROW, BUTTON),
    ]
    grids = [grid for grid in grids if grid[0]]
    is_match = len(report.names) > 1
    heights = (
        [TABLE_ROW * (1 + len(report.figures()))]
        if is_match
        else [_height(*grid) for grid in grids]
    )
    top = HUGE.size + (SMALL_GAP + BADGE_HEIGHT if report.note else 0)
    flow = dialog(
        canvas, report.title, WIDTH, top + sum(heights) + GAP * (len(heights) + 1) + CONTROL_HEIGHT
    )
    head = Flow(flow.take(top, GAP))
    headline = head.take(HUGE.size, SMALL_GAP)
    canvas.label(report.headline, headline, HUGE, GOOD if report.is_good_news else TEXT, CENTRE)
    if report.face:
        level, has_won = report.face
        centre = headline.centerx + canvas.width_of(report.headline, HUGE) / 2 + FACE
        canvas.face(level, (centre, headline.centery - SMALL_GAP), FACE, MOODS[has_won])
    _draw_note(canvas, head.rest, report)
    if is_match:
        tables = [table for table in (report.figures(), report.clears()) if table]
        places = columns(flow.take(heights[0]), len(tables), MARGIN)
        for table, place in zip(tables, places, strict=True):
            _draw_table(canvas, place, report.names, table)
    else:
        for grid, height in zip(grids, heights, strict=True):
            _draw_grid(canvas, flow.take(height, GAP), *grid)
    return flow.bottom(CONTROL_HEIGHT)


def _draw_note(canvas: Canvas, rect: FRect, report: GameReport) -> None:
    if report.is_good_news:
        width = canvas.width_of(report.note, TITLE) + MARGIN
        canvas.box(around(rect.center, width, rect.h), mix(PANEL, GOOD, 0.14), rect.h / 2)
    style, colour = (TITLE, GOOD) if report.is_good_news else (BODY, MUTED)
    canvas.label(report.note, rect, style, colour, CENTRE)


def _height(table: Table, per_row: int, style: Style) -> float:
    return -(-len(table) // per_row) * (SMALL.line + style.line + SMALL_GAP)


def _draw_grid(canvas: Canvas, rect: FRect, table: Table, per_row: int, style: Style) -> None:
    canvas.rule(FRect(rect.left, rect.top - GAP / 2, rect.w, 0), LINE)
    flow, entries = Flow(rect), list(table.items())
    for start in range(0, len(entries), per_row):
        shown, row = (
            entries[start : start + per_row],
            flow.take(SMALL.line + style.line + SMALL_GAP),
        )
        cells = columns(around(row.center, row.w * len(shown) / per_row, row.h), len(shown), 0)
        for (caption, (value,)), cell in zip(shown, cells, strict=True):
            upper, lower = stacked(cell, SMALL.line, style.line)
            canvas.label(caption, upper, SMALL, MUTED, CENTRE)
            canvas.label(value, lower, style, align=CENTRE)


def _draw_table(canvas: Canvas, rect: FRect, names: Sequence[str], table: Table) -> None:
    flow = Flow(rect)
    for caption, values in {"": names, **table}.items():
        row = Flow(flow.take(TABLE_ROW))
        canvas.rule(FRect(row.rest.bottomleft, (rect.w, 0)), mix(PANEL, LINE, 0.6))
        cells = columns(row.right(len(values) * VALUE_WIDTH), len(values), SMALL_GAP)
        for value, cell in zip(values, cells, strict=True):
            canvas.label(value, cell, *((LABEL, TEXT) if caption else (CAPTION, MUTED)), RIGHT)
        canvas.label(caption, row.rest, BODY, MUTED)
