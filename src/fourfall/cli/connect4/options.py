"""Options that the Connect Four commands share."""

from dataclasses import dataclass, fields

import click

from fourfall.cli.output import wants_colour
from fourfall.cli.usage import bundled
from fourfall.connect4 import Player, Position, Result, Rules, Solver
from fourfall.connect4.game.masks import masks_of
from fourfall.connect4.solving.budget import Budget
from fourfall.connect4.solving.dispatcher import fits_exact_engine
from fourfall.connect4.solving.solver import DEFAULT_MEMORY_MB
from fourfall.console import analysis

COLOURS = {Player.FIRST: "red", Player.SECOND: "yellow", Result.WIN: "green", Result.LOSS: "red"}
DEFAULT_SECONDS = 10.0
UNLIMITED_BITS = 64  # a larger board gets the default limit, even from the exact engine


@dataclass(frozen=True)
class BoardOptions:
    columns: int | None
    rows: int | None
    connect: int | None
    zero_based: bool

    @property
    def has_size(self) -> bool:
        return self.columns is not None or self.rows is not None

    def given(self) -> dict[str, int]:
        sizes = {field.name: getattr(self, field.name) for field in fields(Rules)}
        return {name: size for name, size in sizes.items() if size is not None}

    def rules(self) -> Rules:
        return Rules(**self.given())

    def parse(self, text: str) -> Position:
        return Position.parse(text, self.rules(), zero_based=self.zero_based)


@dataclass(frozen=True)
class SearchOptions:
    seconds: float | None
    threads: int | None
    memory_mb: int
    no_book: bool

    def seconds_for(self, rules: Rules) -> float | None:
        """On a large board an opening could take for ever, so there is a default."""
        is_small = fits_exact_engine(rules) and masks_of(rules).bits <= UNLIMITED_BITS
        return DEFAULT_SECONDS if self.seconds is None and not is_small else self.seconds

    def solver(self) -> Solver:
        Budget(self.seconds)  # a bad limit is refused before any work is done
        return Solver(threads=self.threads, memory_mb=self.memory_mb, book=not self.no_book)


def painter() -> analysis.Paint:
    return _paint if wants_colour() else analysis.plain


def _paint(text: str, meaning: Player | Result | None) -> str:
    colour = COLOURS.get(meaning) if meaning else None
    return click.style(text, fg=colour, bold=True) if colour and text else text


board_options = bundled(
    "board",
    BoardOptions,
    click.option("--columns", type=int, metavar="N", help="The board's width.  [default: 7]"),
    click.option("--rows", type=int, metavar="N", help="The board's height.  [default: 6]"),
    click.option("--connect", type=int, metavar="N", help="Discs in a winning line.  [default: 4]"),
    click.option("--zero-based", is_flag=True, help="Read column numbers as counted from 0."),
)
search_options = bundled(
    "search",
    SearchOptions,
    click.option("--seconds", type=float, metavar="S", help="The most to spend on a position."),
    click.option("--threads", type=int, metavar="N", help="[default: the usable cores]"),
    click.option(
        "--memory-mb",
        default=DEFAULT_MEMORY_MB,
        show_default=True,
        metavar="N",
        help="The most that the table may grow to.",
    ),
    click.option("--no-book", is_flag=True, help="Search the opening too."),
)
