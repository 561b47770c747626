"""The best games of each mode."""

from functools import partial

from pygame import FRect

from fourfall.play.palette import MUTED, TEXT, YELLOW
from fourfall.play.tetris import records, words
from fourfall.play.today import short_date
from fourfall.tetris import Mode
from fourfall.window.app import App
from fourfall.window.tetris.replay import watch
from fourfall.window.ui.canvas import CENTRE, RIGHT, Canvas, Flow, around
from fourfall.window.ui.listing import Listing, Scroll
from fourfall.window.ui.screen import Screen, panel
from fourfall.window.ui.theme import BODY, CAPTION, CONTROL_HEIGHT, GAP, LABEL
from fourfall.window.ui.widgets import Button, Choice

WIDTH, HEIGHT, ROW = 760, 604, 42
# Where each column of figures ends, as a share of the width.
EDGES = {"Score": 0.24, "Lines": 0.38, "Time": 0.56, "Pieces/s": 0.72, "Played": 0.97}


class RecordsScreen(Screen):
    first_focus = "Mode"

    def __init__(self, app: App, mode: Mode) -> None:
        super().__init__(app)
        self._show(mode if mode in records.RANKED_MODES else Mode.MARATHON)

    def _show(self, mode: Mode) -> None:
        self._mode, self._records = mode, records.best(self.profile, mode)
        self._selected, self._scroll = 0, Scroll()

    def draw(self, canvas: Canvas) -> None:
        flow = Flow(around(self.header(canvas, "Tetris", "Records").center, WIDTH, HEIGHT))
        modes = {mode: mode.title() for mode in records.RANKED_MODES}
        self.add(
            canvas, Choice(flow.take(CONTROL_HEIGHT, GAP), "Mode", modes, self._mode, self._show)
        )
        table = panel(canvas, flow.take(flow.rest.h - CONTROL_HEIGHT - GAP, GAP))
        if not self._records:
            message = f"No records yet. Finish a game of {self._mode.title()} to set one."
            canvas.text(message, table.rest.center, BODY, MUTED, CENTRE)
            return
        titles = table.take(20, 6)
        for title, edge in EDGES.items():
            canvas.text(title, (titles.x + edge * titles.w, titles.centery), CAPTION, MUTED, RIGHT)
        count, watch_rect = len(self._records), FRect(0, 0, 200, CONTROL_HEIGHT)
        self.add(
            canvas,
            Listing(
                table.rest,
                "Records",
                count,
                self._selected,
                self._scroll,
                self._draw_row,
                self._select,
                self._watch,
                ROW,
            ),
            Button(
                watch_rect.move_to(topright=flow.rest.topright),
                "Watch replay",
                self._watch,
                "play",
                "primary",
            ),
        )

    def _draw_row(self, canvas: Canvas, rect: FRect, index: int) -> None:
        record = self._records[index]
        canvas.text(
            str(index + 1), (rect.x + 26, rect.centery), LABEL, MUTED if index else YELLOW, CENTRE
        )
        cells = words.figures(record.tally) | {"Played": short_date(record.played)}
        ranked_by = "Time" if record.mode is Mode.SPRINT else "Score"
        for title, edge in EDGES.items():
            colour = TEXT if title == ranked_by else MUTED
            canvas.text(cells[title], (rect.x + edge * rect.w, rect.centery), LABEL, colour, RIGHT)

    def _select(self, index: int) -> None:
        self._selected = index

    def _watch(self) -> None:
        watch(self.app, partial(records.replay_of, self.profile, self._records[self._selected]))
