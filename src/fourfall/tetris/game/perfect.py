"""Perfect clears that can be played in a real game, with its gravity and its limit on moves."""

from collections.abc import Iterator

from fourfall._support.checks import quoted
from fourfall._support.searching import StopSignal
from fourfall.tetris.game.game import Game
from fourfall.tetris.game.placement import Placement
from fourfall.tetris.moves.perfect import USUAL_LINES, Finder, Problem, Step, empty_cells

Way = tuple[Placement, ...]


def perfect_clears(
    game: Game,
    lines: int = USUAL_LINES,
    *,
    stop: StopSignal | None = None,
    finder: Finder | None = None,
    nodes: int | None = None,
) -> Iterator[Way]:
    """Each way to empty the well by clearing so many lines, with the hold and the pieces in view.

    A way is the placements to give to `game.place`, in order. The search ends early once `stop`
    is set. A `finder` of your own keeps its memory from one call to the next.
    """
    if not isinstance(game, Game):
        raise ValueError(f"perfect clears are found for a Game, not {quoted(game)}")
    finder, queue = finder or Finder(), (game.piece.kind, *game.queue)
    problem = finder.begin(
        game.stack, queue, game.held, lines, game.can_hold, stop, nodes, game.columns
    )
    if not problem:
        return iter(())
    game = game.copy()
    if game.time < 0:
        game.advance(-game.time)  # nothing can be placed during the countdown
    return _ways(finder, game, problem)


def _ways(finder: Finder, game: Game, problem: Problem) -> Iterator[Way]:
    """The finder proposes each step, and the engine says whether it can be played."""
    placements = None
    for step, rest in finder.steps(problem):
        placements = placements or game.placements()
        for placement in _matches(placements, step, problem)[:1]:
            after = game.copy()
            after.place(placement)
            if not _is_as_planned(after, rest):
                continue
            if rest.well:
                yield from ((placement, *way) for way in _ways(finder, after, rest))
            else:
                yield (placement,)


def _matches(placements: list[Placement], step: Step, problem: Problem) -> list[Placement]:
    """A hold may bring a piece of the same kind, which gets where the fallen one no longer can."""
    kind, cells = step.piece.kind, step.piece.cells
    can_swap = (problem.held or problem.queue[1:2]) == kind
    return [
        placement
        for placement in placements
        if (placement.holds == step.holds or (placement.holds and can_swap))
        and placement.piece.kind == kind
        and placement.piece.cells == cells
    ]


def _is_as_planned(game: Game, problem: Problem) -> bool:
    """It is not if garbage has risen."""
    lines = -(-problem.well.bit_length() // game.columns)
    if len(game.stack) > lines:
        return False
    return not lines or empty_cells(game.stack, lines, game.columns) == problem.well
