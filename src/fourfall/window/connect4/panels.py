"""The panels beside the board: the players, a review's lesson and the moves."""

from collections.abc import Sequence

from pygame import FRect

from fourfall.connect4 import Grade
from fourfall.play.connect4 import wording
from fourfall.play.connect4.commentary import Commentary
from fourfall.play.connect4.tree import Node
from fourfall.play.palette import ACCENT, GOOD, GRADE_COLOURS, MUTED, RAISED, TEXT, Colour
from fourfall.window import artwork
from fourfall.window.ui.canvas import RIGHT, Canvas
from fourfall.window.ui.layout import Flow, around, rows, stacked
from fourfall.window.ui.parts import panel, two_lines
from fourfall.window.ui.theme import (
    CONTROL_RADIUS,
    GAP,
    LABEL,
    NOTE,
    SMALL,
    SMALL_GAP,
    STRONG,
    TAG,
    TITLE,
)

PLAYER_DISC, MOVE_DISC, NUMBER_WIDTH = 36, 16, 20


def draw_players(canvas: Canvas, rect: FRect, commentary: Commentary) -> None:
    session, match = commentary.session, commentary.session.match
    panel(canvas, rect)
    for colour, row in zip(Colour, rows(rect.inflate(-GAP, -GAP), len(Colour)), strict=True):
        if status := wording.status(session, colour):
            canvas.box(row, RAISED, CONTROL_RADIUS)
        flow = Flow(row.inflate(-2 * GAP, 0))
        canvas.svg(artwork.disc(colour), around(flow.left(PLAYER_DISC, GAP).center, PLAYER_DISC))
        if match.wins:
            flow.right(canvas.label(str(match.wins[colour]), flow.rest, TITLE, TEXT, RIGHT), GAP)
        two_lines(
            canvas, flow.rest, match.lineup.names[colour], wording.detail(match.lineup, colour)
        )
        beside_name = stacked(flow.rest, STRONG.line, SMALL.line)[0]
        canvas.label(status, beside_name, TAG, GOOD if session.position.outcome else ACCENT, RIGHT)


def draw_lesson(canvas: Canvas, rect: FRect, commentary: Commentary) -> None:
    flow, judgement = panel(canvas, rect), commentary.in_question
    heading, text = commentary.lesson()
    colour = GRADE_COLOURS[judgement.grade] if judgement else TEXT
    canvas.label(heading, flow.take(STRONG.line, SMALL_GAP), STRONG, colour)
    canvas.paragraph(text, flow.rest, NOTE, MUTED)


def draw_move(
    commentary: Commentary, moves: Sequence[Node], canvas: Canvas, cell: FRect, index: int
) -> None:
    node, flow = moves[index], Flow(cell)
    if index % 2 == 0:
        canvas.label(str(index // 2 + 1), flow.left(NUMBER_WIDTH), SMALL, MUTED, RIGHT)
    flow.left(SMALL_GAP)
    colour = commentary.session.match.lineup.colour_of(node.position.turn.opponent)
    canvas.svg(artwork.disc(colour), around(flow.left(MOVE_DISC, SMALL_GAP).center, MOVE_DISC))
    flow.left(canvas.label(str(node.column + 1), flow.rest, LABEL), SMALL_GAP)
    if (judgement := commentary.judgement(node)) and judgement.grade is not Grade.BEST:
        canvas.label(wording.grade(judgement), flow.rest, SMALL, GRADE_COLOURS[judgement.grade])
