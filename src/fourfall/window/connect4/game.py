"""The screen on which Connect Four is played and reviewed."""

import math
from collections.abc import Callable
from functools import partial

from pygame import FRect

from fourfall.connect4 import IllegalMoveError, Position
from fourfall.play.connect4 import keys, reviewing, words
from fourfall.play.connect4.motion import Motion
from fourfall.play.connect4.session import DOUBLE_CLICK_MS, Session
from fourfall.play.palette import MUTED
from fourfall.storage.settings import Seat
from fourfall.window.app import App
from fourfall.window.connect4 import panels
from fourfall.window.connect4.board import Board
from fourfall.window.connect4.plate import Plate
from fourfall.window.settings import SettingsScreen
from fourfall.window.ui import field
from fourfall.window.ui.canvas import Canvas, Flow
from fourfall.window.ui.listing import Listing, Scroll
from fourfall.window.ui.screen import Help, Screen, Tool, panel
from fourfall.window.ui.theme import BODY, CONTROL_HEIGHT, GAP
from fourfall.window.ui.widgets import Button, icon_button

SIDE_WIDTH, NARROW_SIDE_WIDTH, WIDEST = 384, 336, 1360
PLAYERS_HEIGHT, GRAPH_HEIGHT, VERDICT_ROOM, MOVE_ROW = 140, 168, 42, 29
SHAKE_MS, SHAKES, SHAKE_COLUMNS = 360, 3, 0.12
KEYS = [
    *keys.LISTED,
    (["Tab"], "Reach the buttons"),
    (["Ctrl", "C"], "Copy the position"),
    (["Ctrl", "V"], "Paste a position"),
]
GAMEPAD_NOTE = (
    "On a gamepad the D-pad chooses and A drops, X hints, Y shows the analysis and Back undoes."
)


def connect4_help(app: App) -> Help:
    return Help(app, words.HOW_TO_PLAY, KEYS, GAMEPAD_NOTE)


class Connect4Screen(Screen):
    first_focus = "Board"

    def __init__(self, app: App, session: Session) -> None:
        super().__init__(app)
        self.session, self.motion = session, Motion(session, app.play)
        self._column = session.position.rules.columns // 2
        self._scroll = Scroll()
        self._click_guard_ms = self._shake_ms = 0
        if session.job or not all(seat is Seat.HUMAN for seat in session.seats):
            self.profile.worker.start()

    @property
    def is_moving(self) -> bool:
        return self.motion.is_moving or self._shake_ms > 0

    def update(self, milliseconds: int) -> None:
        self._click_guard_ms -= milliseconds
        self._shake_ms -= milliseconds
        if self.session.advance(0 if self.motion.is_open else milliseconds):
            self.app.redraw()
        self.motion.update(milliseconds)

    def closing(self) -> None:
        self.session.close()

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        return keys.shortcuts(self.session, self._drop) | {
            "ctrl c": self._copy,
            "ctrl v": self._paste,
            "f1": lambda: self.app.open(connect4_help(self.app)),
            "escape": self.close,
        }

    def draw(self, canvas: Canvas) -> None:
        session, app = self.session, self.app
        self.motion.update(0)
        tools: list[Tool] = [
            (
                "Hide analysis" if session.shows_analysis else "Show analysis",
                "chart",
                session.toggle_analysis,
            ),
            ("How to play", "help", lambda: app.open(connect4_help(app))),
            ("Settings", "settings", lambda: app.open(SettingsScreen(app))),
        ]
        room = FRect(
            self.header(
                canvas, "Connect Four", words.subtitle(session), tools[session.is_reviewing :]
            )
        )
        room.inflate_ip(min(WIDEST - room.w, 0), 0)
        width = SIDE_WIDTH if room.w >= 3 * SIDE_WIDTH else NARROW_SIDE_WIDTH
        self._draw_board(canvas, FRect(room.topleft, (room.w - width - 28, room.h - VERDICT_ROOM)))
        self._draw_side(canvas, Flow(FRect(room.right - width, room.top, width, room.h)))

    def _draw_board(self, canvas: Canvas, room: FRect) -> None:
        plate = Plate(canvas, self.session.position.rules, room)
        self._column = min(self._column, plate.rules.columns - 1)
        reach = plate.rect.union(plate.disc(0, plate.hover_row))
        state = plate, self.session, self.motion, self._column, self._shake()
        self.add(canvas, Board(reach, "Board", *state, self._aim, self._drop, self._click))

    def _shake(self) -> float:
        if self._shake_ms <= 0 or self.profile.settings.reduced_motion:
            return 0
        left = self._shake_ms / SHAKE_MS
        return SHAKE_COLUMNS * left * math.sin(math.tau * SHAKES * left)

    def _draw_side(self, canvas: Canvas, flow: Flow) -> None:
        session = self.session
        draw_top = panels.draw_review if session.is_reviewing else panels.draw_players
        draw_top(canvas, flow.take(PLAYERS_HEIGHT, GAP), session)
        if session.shows_analysis:
            panels.draw_graph(canvas, flow.take(GRAPH_HEIGHT, GAP), session)
        moves = flow.take(flow.rest.h - CONTROL_HEIGHT - GAP, GAP)
        self._draw_buttons(canvas, flow.rest)
        self._draw_moves(canvas, panel(canvas, moves, "Moves").rest)
        y = moves.top + 27
        self.add(
            canvas,
            icon_button((moves.right - 68, y), "Copy the position", "copy", self._copy),
            icon_button((moves.right - 28, y), "Paste a position", "paste", self._paste),
        )

    def _draw_moves(self, canvas: Canvas, rect: FRect) -> None:
        session = self.session
        if not session.moves:
            canvas.paragraph("Click a column, or press its number.", rect, BODY, MUTED)
            return
        offset = 0 if session.is_reviewing else 1  # a review shows a move about to be played
        listing = Listing(
            rect.inflate(16, 8),
            "Moves",
            count=len(session.moves),
            selected=session.cursor - offset,
            state=self._scroll,
            draw_item=partial(panels.draw_move, session),
            on_select=lambda index: session.go_to(index + offset),
            row_height=MOVE_ROW,
            across=2,
        )
        self.add(canvas, listing)

    def _draw_buttons(self, canvas: Canvas, rect: FRect) -> None:
        session = self.session
        steps = [
            ("Undo", "back" if session.is_reviewing else "undo", session.undo, session.cursor > 0),
            (
                "Redo",
                "forward" if session.is_reviewing else "redo",
                session.redo,
                session.cursor < len(session.moves),
            ),
        ]
        for index, (name, icon, action, enabled) in enumerate(steps):
            cell = FRect(rect.left + index * (rect.h + 8), rect.top, rect.h, rect.h)
            self.add(canvas, Button(cell, name, action, icon, label="", enabled=enabled))
        rest = FRect(rect.left + 2 * (rect.h + 8), rect.top, rect.w - 2 * (rect.h + 8), rect.h)
        tools = self._main_buttons()
        self.button_row(canvas, rest, tools, tools[-1][0])

    def _main_buttons(self) -> list[Tool]:
        session = self.session
        again: Tool = (
            ("Rematch", "", self._rematch) if session.is_over else ("New game", "", self._rematch)
        )
        if session.position.outcome and session.is_reviewing:
            return [("Turning point", "", partial(reviewing.go_to_deciding_move, session)), again]
        if session.position.outcome:
            return [("Review", "", self._review), again]
        if session.is_reviewing:
            return [("Try again from here", "", self._play_on)]
        if not session.takes_moves and not session.is_thinking:
            return [("Play on from here", "", self._play_on)]
        return [("Hint", "hint", session.ask_hint), again]

    def _aim(self, column: int) -> None:
        self._column = column

    def _click(self) -> None:
        if self._click_guard_ms <= 0:
            self._drop()

    def _drop(self, column: int | None = None) -> None:
        if not self.session.takes_moves or self.motion.is_open:
            return
        self._column = (
            self._column
            if column is None or column >= self.session.position.rules.columns
            else column
        )
        try:
            self.session.play(self._column if column is None else column)
            self._click_guard_ms = DOUBLE_CLICK_MS
        except IllegalMoveError as error:
            self._shake_ms = SHAKE_MS
            self.app.play("refuse")
            self.app.toast(str(error))

    def _rematch(self) -> None:
        self.session.rematch()
        self.form.focus = self.first_focus

    def _review(self) -> None:
        self.session.start_review()
        self.form.focus = self.first_focus

    def _play_on(self) -> None:
        self.session.play_from_here()
        self.form.focus = self.first_focus

    def _copy(self) -> None:
        field.copy(str(self.session.position))
        self.app.toast("Copied the position")

    def _paste(self) -> None:
        if text := field.pasted().strip():
            self.app.attempt(
                lambda: self.session.load(Position.parse(text, self.session.position.rules))
            )
        else:
            self.app.toast("There is no text to paste")
