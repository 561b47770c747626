"""The perfect clears that the bot can see, and when it is sound to go for one."""

from collections.abc import Sequence

from fourfall.tetris.bot.visible_state import Effort, VisibleState
from fourfall.tetris.game.placement import Placement
from fourfall.tetris.moves.perfect import MOST_CELLS, MOST_LINES, Finder

NODES_A_SECOND = 1_000_000  # the finder's allowance, for each second that a move may take


def clearing_moves(
    finder: Finder, situation: VisibleState, placements: Sequence[Placement], effort: Effort
) -> dict[Placement, int]:
    """The placements that begin the shortest perfect clear in view, with its length in pieces."""
    if effort.is_plain or not _is_sound(situation):
        return {}
    start, nodes = situation.start, effort.nodes
    if effort.seconds is not None:
        nodes = min(nodes, int(effort.seconds * NODES_A_SECOND))
    stack, queue = start.falling.stack, (start.falling.piece.kind, *situation.queue)
    columns, can_hold = stack.well.columns, start.after_hold is not None
    most_lines = min(MOST_LINES, MOST_CELLS // columns, stack.well.field_rows)
    for lines in range(max(len(stack.rows), 1), most_lines + 1):
        problem = finder.begin(
            stack.rows[::-1],
            queue[: effort.depth],
            situation.held,
            lines,
            can_hold,
            nodes=nodes,
            columns=columns,
        )
        if not problem:
            continue
        steps = {(step.piece.cells, step.holds) for step, _ in finder.steps(problem)}
        if found := [each for each in placements if (each.piece.cells, each.holds) in steps]:
            return dict.fromkeys(found, problem.pieces)
    return {}


def _is_sound(situation: VisibleState) -> bool:
    """Garbage would rise under a clear that is half built, and instant gravity could bar its way.

    The beam search knows of both, and still takes a clear that it finds.
    """
    return not (situation.pending or situation.to_dig or situation.start.falls_at_once)
