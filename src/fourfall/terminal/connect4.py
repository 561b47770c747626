"""Connect Four in play and in review."""

from collections.abc import Callable
from functools import partial

from fourfall.connect4 import Grade, Player
from fourfall.play.connect4 import keys, reviewing, words
from fourfall.play.connect4.motion import Motion
from fourfall.play.connect4.session import DOUBLE_CLICK_MS, Session
from fourfall.play.palette import (
    ACCENT,
    DISC_COLOURS,
    GOOD,
    GRADE_COLOURS,
    MUTED,
    PANEL,
    RESULT_COLOURS,
    TEXT,
    mix,
)
from fourfall.terminal.app import App, Screen
from fourfall.terminal.board import GLYPHS, NARROWEST, BoardView
from fourfall.terminal.device import CLICK, POINT, Input
from fourfall.terminal.menu import SIDEWAYS, Help
from fourfall.terminal.sheet import Sheet

SIDE_WIDTH, GUTTER = 31, 2
ROWS_ABOVE, ROWS_BELOW = 3, 3  # the title, the disc in hand and the numbers; verdicts and keys
FOOTERS = {
    "playing": "←→ Enter drop  U undo  Y redo  H hint  A analysis  N new  ? help  Q leave",
    "over": "R review  N rematch  U undo  ? help  Q leave",
    "reviewing": "←→ step  T turning point  Enter try again from here  N rematch  Q leave",
    "waiting": "Enter play on from here  U undo  Y redo  N new  Q leave",
}


def connect4_help(app: App) -> Help:
    return Help(app, words.HOW_TO_PLAY, keys.LISTED)


class Connect4Screen(Screen):
    def __init__(self, app: App, session: Session) -> None:
        super().__init__(app)
        self.session, self.motion = session, Motion(session, lambda sound: None)
        self._column = session.position.rules.columns // 2
        self._view: BoardView | None = None
        self._click_guard_ms = 0

    @property
    def least_size(self) -> tuple[int, int]:
        rules = self.session.position.rules
        return max(NARROWEST * rules.columns + 1 + GUTTER + SIDE_WIDTH, 60), max(
            rules.rows + ROWS_ABOVE + ROWS_BELOW, 20
        )

    @property
    def is_moving(self) -> bool:
        return self.motion.is_moving

    def update(self, milliseconds: int) -> None:
        self._click_guard_ms -= milliseconds
        if self.session.advance(0 if self.motion.is_open else milliseconds):
            self.app.redraw()
        self.motion.update(milliseconds)

    def closing(self) -> None:
        self.session.close()

    def handle(self, event: Input) -> None:
        session, name = self.session, event.name
        if name in (CLICK, POINT):
            self._point(event)
        elif event.is_down and name in SIDEWAYS:
            self._column = (self._column + SIDEWAYS[name]) % session.position.rules.columns
            if session.is_reviewing:
                session.go_to(session.cursor + SIDEWAYS[name])
        elif event.is_down and not event.is_repeat:
            self.app.attempt(self._shortcuts().get(name, lambda: None))
        self.motion.update(0)

    def _shortcuts(self) -> dict[str, Callable[[], object]]:
        enter = (
            partial(self._drop, self._column)
            if self.session.takes_moves
            else self.session.play_from_here
        )
        shortcuts = keys.shortcuts(self.session, self._drop)
        shortcuts |= dict.fromkeys(["return", "space", "down"], enter)
        shortcuts |= dict.fromkeys(["?", "/"], lambda: self.app.open(connect4_help(self.app)))
        return shortcuts | dict.fromkeys(["escape", "q"], self.close)

    def _point(self, event: Input) -> None:
        if self._view and (column := self._view.column_at(event.at[0])) is not None:
            self._column = column
            if event.name == CLICK and self._click_guard_ms <= 0:
                self._click_guard_ms = DOUBLE_CLICK_MS
                self.app.attempt(partial(self._drop, column))

    def _drop(self, column: int) -> None:
        if self.session.takes_moves:
            self.session.play(column)
            self._column = column

    def draw(self, sheet: Sheet) -> None:
        session, position = self.session, self.session.position
        room = sheet.width - SIDE_WIDTH - GUTTER, sheet.height - ROWS_ABOVE - ROWS_BELOW
        view = self._view = BoardView(sheet, position.rules, *room)
        view.left = (room[0] - view.width) // 2
        view.top = ROWS_ABOVE + (room[1] - view.height) // 2
        aim = self._column if session.takes_moves else None
        view.draw(
            self.motion.discs(),
            {}
            if self.motion.is_moving
            else reviewing.marks(session, last_move=not view.uses_pixels),
            aim,
        )
        sheet.put(1, 0, "Connect Four", bold=True)
        sheet.put(15, 0, words.subtitle(session), GOOD if position.outcome else MUTED)
        for column in range(position.rules.columns):
            sheet.centre(
                view.middle_of(column),
                view.top - 1,
                str(column + 1),
                TEXT if column == aim else MUTED,
            )
        if aim is not None:
            sheet.put(
                view.middle_of(aim),
                view.top - 2,
                GLYPHS[position.turn],
                DISC_COLOURS[position.turn],
                bold=True,
            )
        if session.shows_analysis:
            self._draw_verdicts(sheet, view)
        height = min(max(view.height + 4, 21), sheet.height - 2)
        self._draw_side(
            sheet, view.left + view.width + GUTTER, (sheet.height - height) // 2, height
        )
        sheet.centre(sheet.width // 2, sheet.height - 1, FOOTERS[self._state()], MUTED)

    def _state(self) -> str:
        session = self.session
        if session.is_reviewing or session.position.outcome:
            return "reviewing" if session.is_reviewing else "over"
        return "playing" if session.takes_moves or session.is_thinking else "waiting"

    def _draw_verdicts(self, sheet: Sheet, view: BoardView) -> None:
        analysis, position = self.session.analysis, self.session.position
        for column, verdict in analysis.verdicts.get(position, {}).items():
            word, figure = words.short_verdict(verdict)
            if view.pitch <= len(word or figure):
                word, figure = (
                    (word or figure.rstrip("0123456789."))[:1] or " ",
                    figure.lstrip("+-0"),
                )
            for line, text in enumerate(filter(None, (word, figure))):
                at = view.middle_of(column), view.top + view.height + line
                sheet.centre(
                    *at,
                    text,
                    RESULT_COLOURS[verdict.result],
                    bold=column in analysis.best(position),
                )

    def _draw_side(self, sheet: Sheet, left: int, top: int, height: int) -> None:
        session, inside = self.session, SIDE_WIDTH - 4
        sheet.panel(left, top, SIDE_WIDTH, 9, "Review" if session.is_reviewing else "Players")
        if session.is_reviewing:
            heading, text = reviewing.commentary(session)
            sheet.put(left + 2, top + 1, heading, bold=True)
            sheet.paragraph(left + 2, top + 2, inside, text, MUTED)
        else:
            self._draw_players(sheet, left + 2, top + 1, inside)
        sheet.panel(left, top + 9, SIDE_WIDTH, height - 9, "Moves")
        room, shown = height - 11, session.cursor - (not session.is_reviewing)
        first = max(min(shown - room // 2, len(session.moves) - room), 0)
        for y, index in enumerate(
            range(first, min(first + room, len(session.moves))), start=top + 10
        ):
            turn, paper = (
                session.line[index].turn,
                mix(PANEL, ACCENT, 0.25) if index == shown else PANEL,
            )
            line = f"{index // 2 + 1:3}   {session.moves[index] + 1}".ljust(inside + 2)
            sheet.put(
                left + 1, y, line, TEXT, paper, marked=index == shown and not sheet.has_colour
            )
            sheet.put(left + 5, y, GLYPHS[turn], DISC_COLOURS[turn])
            if (
                judgement := reviewing.judgement_at(session, index)
            ) and judgement.grade is not Grade.BEST:
                sheet.put(left + 11, y, words.grade(judgement), GRADE_COLOURS[judgement.grade])

    def _draw_players(self, sheet: Sheet, x: int, y: int, width: int) -> None:
        session = self.session
        for index, player in enumerate(Player):
            status = words.status(session, player) + (
                f" {session.wins[player]}" if session.wins else ""
            )
            sheet.put(x, y + 2 * index, GLYPHS[player], DISC_COLOURS[player], bold=True)
            sheet.put(
                x + 2,
                y + 2 * index,
                words.name(session.seats, player, session.is_swapped),
                bold=True,
            )
            sheet.put(x + width - len(status), y + 2 * index, status, ACCENT)
            sheet.put(
                x + 2, y + 2 * index + 1, words.detail(session.seats, player)[: width - 1], MUTED
            )
        if (hint := session.hint) is not None:
            sheet.put(x, y + 5, f"Hint: column {hint + 1}", GOOD)
        elif session.shows_analysis or session.wants_hint:
            sheet.paragraph(x, y + 5, width, words.evaluation(session))
