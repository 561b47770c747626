"""A game as it looks in play and in a replay: the well, with its panels on either side."""

from pygame import FRect

from fourfall.play.palette import ACCENT, BLOCKS, LINE, MUTED, TEXT, YELLOW, lighter
from fourfall.play.tetris import words
from fourfall.storage.settings import Settings
from fourfall.tetris import Game, Mode
from fourfall.tetris.stack import SPAWN_ROWS
from fourfall.window.tetris.effects import Effects
from fourfall.window.tetris.well import RIM, Well, draw_loose_piece
from fourfall.window.ui.canvas import RIGHT, Canvas, Flow, around, columns
from fourfall.window.ui.screen import panel
from fourfall.window.ui.theme import CAPTION, FIGURE, GAP, HEADLINE, SMALL, STRONG, TITLE

PANEL_WIDTH, PANEL_GAP = 176, 24
HOLD_HEIGHT, FIGURES_HEIGHT = 132, 180
NEXT_CELL, LATER_CELL = 28, 22
SHORTEST_PANELS, HEADER_CLEARANCE = 540, 92


def draw_game(
    canvas: Canvas,
    room: FRect,
    game: Game,
    settings: Settings,
    effects: Effects,
    *,
    hidden: bool = False,
) -> Well:
    """A `hidden` game shows no pieces, so that a pause is no time to plan in."""
    well = Well(canvas, game, room.inflate(-2 * (PANEL_WIDTH + PANEL_GAP), 0))
    left, right = _side_panels(well)
    well.draw_empty(canvas)
    flow = Flow(left)
    hold = panel(canvas, flow.take(HOLD_HEIGHT), "Hold").rest
    middle = flow.take(flow.rest.h - FIGURES_HEIGHT)
    _draw_pace(canvas, panel(canvas, flow.rest), game)
    flow = Flow(right)
    previews = panel(canvas, flow.take(right.h - FIGURES_HEIGHT - GAP, GAP), "Next")
    _draw_score(canvas, panel(canvas, flow.rest), game)
    if hidden:
        return well
    well.draw_game(canvas, game, settings)
    if not settings.reduced_motion:
        effects.draw(canvas, well)
    _draw_waiting_pieces(canvas, hold, previews, game, settings.patterns)
    if call_out := effects.call_outs.words:
        _draw_call_out(canvas, middle, call_out, effects.call_outs.opacity)
    return well


def _side_panels(well: Well) -> tuple[FRect, FRect]:
    """As tall as the field, but clear of the header and never too short for their contents."""
    frame = well.frame
    field_height = frame.h - SPAWN_ROWS * well.size - RIM
    height = max(min(field_height, frame.bottom - HEADER_CLEARANCE), SHORTEST_PANELS)
    side = around(frame.center, PANEL_WIDTH, height)
    side.bottom = max(side.bottom, frame.bottom)
    return side.move_to(right=frame.left - PANEL_GAP), side.move_to(left=frame.right + PANEL_GAP)


def _draw_waiting_pieces(
    canvas: Canvas, hold: FRect, previews: Flow, game: Game, patterns: bool
) -> None:
    if game.held:
        centre = hold.move(0, -4).center
        draw_loose_piece(canvas, game.held, centre, NEXT_CELL, patterns, grey=not game.can_hold)
    step = previews.rest.h / len(game.queue)
    for index, kind in enumerate(game.queue):
        size = min(step * 0.42, LATER_CELL if index else NEXT_CELL)
        draw_loose_piece(canvas, kind, previews.take(step).center, size, patterns)


def _draw_figure(canvas: Canvas, rect: FRect, caption: str, figure: str, size: float) -> None:
    canvas.text(caption, (rect.left, rect.top + 9), CAPTION, MUTED)
    style = canvas.fitted(
        "".join("0" if c.isdigit() else c for c in figure), FIGURE._replace(size=size), rect.w + 4
    )
    canvas.figures(figure, (rect.left, rect.top + 40), style)


def _draw_pace(canvas: Canvas, flow: Flow, game: Game) -> None:
    caption = "Time left" if game.mode is Mode.ULTRA else "Time"
    _draw_figure(canvas, flow.take(60, 20), caption, words.game_clock(game), 30)
    lines, pace = columns(flow.rest, 2, 12)
    _draw_figure(canvas, lines, "Lines", str(game.lines), 25)
    _draw_figure(canvas, pace, "Pieces/s", words.pace(game), 25)


def _draw_score(canvas: Canvas, flow: Flow, game: Game) -> None:
    _draw_figure(canvas, flow.take(60, 16), "Score", f"{game.score:,}", 30)
    level = flow.take(60, 2)
    _draw_figure(canvas, level, "Level", str(game.level), 25)
    to_go, share = words.progress(game)
    canvas.text(to_go, (level.right, level.top + 44), SMALL, MUTED, RIGHT)
    if game.mode is not Mode.ZEN:
        bar = flow.take(6)
        canvas.box(bar, LINE, 3)
        canvas.box(FRect(bar.topleft, (bar.w * share, bar.h)), ACCENT, 3)


def _draw_call_out(canvas: Canvas, rect: FRect, call_out: words.CallOut, alpha: float) -> None:
    lines = [(chain, STRONG._replace(size=15), YELLOW) for chain in call_out.chains]
    big = HEADLINE if call_out.spin or call_out.rows == "Tetris" else FIGURE
    lines.append((call_out.spin, big, lighter(BLOCKS["T"], 0.2)))
    lines.append((call_out.rows, big, BLOCKS["I"] if call_out.rows == "Tetris" else TEXT))
    lines.append((call_out.points, TITLE, MUTED))
    lines = [line for line in lines if line[0]]
    flow = Flow(around(rect.center, rect.w, sum(style.size + 8 for _, style, _ in lines)))
    for text, style, colour in lines:
        at = flow.take(style.size + 8).midright
        canvas.text(text, at, canvas.fitted(text, style, rect.w), colour, RIGHT, alpha)
