"""`fourfall tetris perfect`: the ways to a perfect clear, or the share of queues that have one."""

import textwrap
from collections.abc import Sequence
from itertools import islice

import click

from fourfall._support.checks import whole_number
from fourfall.cli.output import json_option, note, print_json
from fourfall.tetris.formats import fumen
from fourfall.tetris.game.practice import Fumen
from fourfall.tetris.moves.patterns import Pattern
from fourfall.tetris.moves.perfect import MOST_LINES, USUAL_LINES, Finder, Step, obstacle
from fourfall.tetris.moves.perfect.tilings import Tiling, tilings

MOST_COUNTED, MOST_DRAWN, SIDE_BY_SIDE, MOST_LISTED = 100, 12, 6, 200
TEXT_WIDTH = 80
COMPILING = "Compiling the finder. That takes a few seconds, once."


@click.command()
@click.option("--fumen", "text", metavar="TEXT", help="The set-up; an empty well if left out.")
@click.option("--page", type=int, metavar="N", help="Which page of the fumen, counted from 1.")
@click.option(
    "--queue",
    metavar="PATTERN",
    help="Pieces such as TILJS, or a pattern such as 'T,*p4'. Without it, the fumen's own.",
)
@click.option(
    "--lines",
    type=click.IntRange(1, MOST_LINES),
    metavar="N",
    help=f"The lines to clear, up to {MOST_LINES}. Without it, {USUAL_LINES} if that can work.",
)
@json_option
def perfect(
    text: str | None, page: int | None, queue: str | None, lines: int | None, as_json: bool
) -> None:
    """Find the perfect clears of a queue, or the share of a pattern that has one."""
    stack, held = list[str](), None
    if text is not None:
        stack, queue, held = _set_up(Fumen(text), page, queue)
    elif page is not None:
        raise ValueError("--page needs a --fumen")
    if queue is None:
        raise ValueError("give the pieces with --queue, such as TILJS or 'T,*p4'")
    pattern = Pattern.parse(queue)
    pieces = pattern.pieces + bool(held)
    lines = lines or _likely_lines(stack, pieces)
    if cause := obstacle(stack, lines, pieces):
        raise ValueError(cause)
    finder = Finder(lambda: note(COMPILING))
    if pattern.size == 1:
        (queue,) = pattern
        found = tilings(finder, stack, queue, held, lines)
        _report_ways(stack, queue, list(islice(found, MOST_COUNTED + 1)), lines, as_json)
    else:
        _report_share(finder.failures(stack, pattern, held, lines), pattern.size, lines, as_json)


def _set_up(
    source: Fumen, page: int | None, queue: str | None
) -> tuple[list[str], str | None, str | None]:
    """A page's own piece comes first in the fumen's queue. With another queue, it has landed."""
    count = len(source.pages)
    if page is None and queue is not None and count > 1:
        raise ValueError(f"the fumen has {count} pages; choose the set-up with --page")
    number = source.first_shown if page is None else whole_number("--page", page, 1, count) - 1
    if queue is not None:
        return source.stack_after(number), queue, None
    position = source.position(number)
    return list(position.stack[::-1]), position.queue or None, position.held


def _likely_lines(stack: Sequence[str], pieces: int) -> int:
    """The usual height if it can work, else the lowest that can, else the nearest miss."""
    heights = [USUAL_LINES, *range(1, MOST_LINES + 1)]
    for enough in (pieces, MOST_LINES * fumen.COLUMNS):
        for lines in heights:
            if not obstacle(stack, lines, enough):
                return lines
    return min(max(len(stack), USUAL_LINES), MOST_LINES)


def _report_share(failed: list[str], queues: int, lines: int, as_json: bool) -> None:
    solvable = queues - len(failed)
    if as_json:
        print_json({"lines": lines, "solvable": solvable, "queues": queues, "failing": failed})
        return
    share = solvable / queues
    if failed and solvable:  # rounding must not make it look certain
        share = min(max(share, 0.0001), 0.9999)
    print(f"{solvable:,} of {queues:,} queues ({share:.2%}) have a {lines}-line perfect clear.")
    if failed and solvable:
        print("\nThese have none:")
        print(textwrap.fill(" ".join(failed[:MOST_LISTED]), TEXT_WIDTH))
        if len(failed) > MOST_LISTED:
            print(f"and {len(failed) - MOST_LISTED:,} more, which --json lists.")


def _report_ways(
    stack: Sequence[str], queue: str, found: list[Tiling], lines: int, as_json: bool
) -> None:
    has_more, found = len(found) > MOST_COUNTED, found[:MOST_COUNTED]
    if as_json:
        ways = [
            {
                "rows": rows,
                "steps": [{**piece._asdict(), "holds": holds} for piece, holds in steps],
                "fumen": _fumen(stack, steps),
            }
            for rows, steps in found
        ]
        counts = {"lines": lines, "solvable": int(bool(found)), "queues": 1}
        print_json(counts | {"failing": [] if found else [queue], "ways": ways, "more": has_more})
        return
    if not found:
        print(f"{queue} has no {lines}-line perfect clear.")
        return
    count = f"{'more than ' * has_more}{len(found)} way{'s' * (len(found) > 1)}"
    drawn = f" Here are {MOST_DRAWN}." * (len(found) > MOST_DRAWN)
    print(f"{queue} has {count} to a {lines}-line perfect clear.{drawn}")
    _draw(found[:MOST_DRAWN])
    steps = found[0].steps
    order = ", ".join("hold, " * holds + piece.kind for piece, holds in steps)
    print(f"\nThe {'first ' * (len(found) > 1)}way: {order}.\n{_fumen(stack, steps)}")


def _draw(found: list[Tiling]) -> None:
    for start in range(0, len(found), SIDE_BY_SIDE):
        print()
        for rows in zip(*(each.rows for each in found[start : start + SIDE_BY_SIDE]), strict=True):
            print("   ".join(rows))


def _fumen(stack: Sequence[str], steps: Sequence[Step]) -> str:
    return fumen.write_pages(stack, [step.piece for step in steps])
