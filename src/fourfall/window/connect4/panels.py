"""The panels beside the board: the players, the graph, the review and the moves."""

from itertools import pairwise

from pygame import FRect

from fourfall.connect4 import Grade, Judgement, Player
from fourfall.play.connect4 import reviewing, words
from fourfall.play.connect4.session import Session
from fourfall.play.palette import (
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
)
from fourfall.window import artwork
from fourfall.window.ui.canvas import RIGHT, Canvas, Flow, around
from fourfall.window.ui.screen import panel
from fourfall.window.ui.theme import BODY, CAPTION, LABEL, SMALL, STRONG, TITLE

SHORTEST_GRAPH = 12  # plies


def draw_players(canvas: Canvas, rect: FRect, session: Session) -> None:
    panel(canvas, rect)
    flow, outcome = Flow(rect.inflate(-16, -16)), session.position.outcome
    height = flow.rest.h / len(Player)
    for player in Player:
        row = flow.take(height)
        is_up = player is (outcome.winner if outcome else session.position.turn)
        if is_up:
            canvas.box(row, RAISED, 10)
        canvas.svg(artwork.disc(player), around((row.left + 32, row.centery), 36))
        name = words.name(session.seats, player, session.is_swapped)
        canvas.text(name, (row.left + 64, row.centery - 10), STRONG)
        canvas.text(
            words.detail(session.seats, player), (row.left + 64, row.centery + 12), SMALL, MUTED
        )
        right = row.right - 16
        if session.wins:
            right -= (
                canvas.text(str(session.wins[player]), (right, row.centery), TITLE, TEXT, RIGHT)
                + 14
            )
        status = words.status(session, player)
        canvas.text(
            status,
            (right, row.centery - 10),
            STRONG._replace(size=14),
            GOOD if outcome else ACCENT,
            RIGHT,
        )


def draw_review(canvas: Canvas, rect: FRect, session: Session) -> None:
    flow, judgement = panel(canvas, rect), reviewing.on_view(session)
    heading, text = reviewing.commentary(session)
    colour = GRADE_COLOURS[judgement.grade] if judgement else TEXT
    canvas.text(heading, flow.take(24, 6).midleft, STRONG._replace(size=17), colour)
    canvas.paragraph(text, flow.rest, BODY._replace(size=14), MUTED)


def draw_graph(canvas: Canvas, rect: FRect, session: Session) -> None:
    flow = panel(canvas, rect)
    title = flow.take(18, 10)
    canvas.text("Evaluation", title.midleft, CAPTION, MUTED)
    canvas.text(words.evaluation(session), title.midright, CAPTION, TEXT, RIGHT)
    plot = flow.rest.inflate(-8, 0)
    step, middle = plot.w / max(len(session.moves), SHORTEST_GRAPH), plot.h / 2
    values = enumerate(map(session.analysis.advantage, session.line))
    points = {
        i: (round(i * step, 1), round(middle - v * (middle - 3), 1))
        for i, v in values
        if v is not None
    }
    canvas.rule(FRect(plot.midleft, (plot.w, 0)), LINE)
    canvas.svg(_graph_markup(list(points.values()), middle), plot, plot.size)
    for index, (x, y) in points.items():
        judgement = reviewing.judgement_at(session, index - 1)
        if index == session.cursor or (judgement and not judgement.kept_result):
            canvas.box(around((plot.x + x, plot.y + y), 12), PANEL, 6)
            canvas.box(
                around((plot.x + x, plot.y + y), 8), ACCENT if index == session.cursor else TEXT, 4
            )


def _graph_markup(points: list[tuple[float, float]], middle: float) -> str:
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


def draw_move(session: Session, canvas: Canvas, cell: FRect, index: int) -> None:
    before, x = session.line[index], cell.left + 8
    if index % 2 == 0:
        canvas.text(str(index // 2 + 1), (x + 12, cell.centery), SMALL, MUTED, RIGHT)
        x += 22
    canvas.svg(artwork.disc(before.turn), around((x + 8, cell.centery), 16))
    x += 22 + canvas.text(str(session.moves[index] + 1), (x + 22, cell.centery), LABEL) + 8
    judgement: Judgement | None = reviewing.judgement_at(session, index)
    if judgement and judgement.grade is not Grade.BEST:
        grade = words.grade(judgement)
        canvas.text(
            grade,
            (x, cell.centery),
            canvas.fitted(grade, SMALL, cell.right - x),
            GRADE_COLOURS[judgement.grade],
        )
