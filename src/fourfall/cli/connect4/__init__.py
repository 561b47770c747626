"""`fourfall connect4`: play, or pass on to a subcommand."""

import sys
from collections.abc import Sequence
from functools import partial

import click

from fourfall.cli import screens
from fourfall.cli.connect4.arena import match, rate
from fourfall.cli.connect4.coach import explain_position, puzzle, review
from fourfall.cli.connect4.options import BoardOptions, board_options
from fourfall.cli.connect4.solve import analyze, solve
from fourfall.cli.output import is_terminal, note
from fourfall.cli.progress import ProgressBar
from fourfall.cli.usage import refuse_options_before_subcommand
from fourfall.connect4 import Computer, Level, Player, Position
from fourfall.connect4.game import diagram
from fourfall.connect4.game.rules import STANDARD, playable, playable_side
from fourfall.connect4.opponents import Chooser
from fourfall.console import connect4 as console

HUMAN = "human"
WHO = click.Choice([HUMAN, *(level.value for level in Level)], case_sensitive=False)


@click.group(
    "connect4",
    invoke_without_command=True,
    commands=[solve, analyze, explain_position, review, match, rate, puzzle],
)
@board_options
@click.option("--first", type=WHO, metavar="WHO", help=f"Who starts: {', '.join(WHO.choices)}.")
@click.option("--second", type=WHO, metavar="WHO", help="Who moves second.")
@click.option("--position", "moves", metavar="TEXT", help="Start from these moves, or a diagram.")
@click.option("--seed", type=int, metavar="N", help="Make the computer's choices repeat.")
@click.option("--analysis", is_flag=True, help="Open the analysis board.")
@click.option(
    "--console", "front_end", flag_value="console", help="The classic game, with X and O."
)
@click.option("--grid", "front_end", flag_value="grid", help="The classic game, in black and red.")
@click.option(
    "--terminal", "front_end", flag_value="terminal", help="Full screen, in this terminal."
)
@click.pass_context
def command(
    context: click.Context,
    board: BoardOptions,
    first: str | None,
    second: str | None,
    moves: str | None,
    seed: int | None,
    analysis: bool,
    front_end: str | None,
) -> None:
    """Play Connect Four, solve positions, or rate an agent."""
    if context.invoked_subcommand:
        refuse_options_before_subcommand(context)
        return
    start, seats = (
        _start(board, moves, may_be_over=analysis),
        {Player.FIRST: first or HUMAN, Player.SECOND: second or HUMAN},
    )
    if front_end not in ("console", "grid"):
        if full_screen := screens.choose(front_end == "terminal"):
            from fourfall.screens.connect4.menu import Connect4Launch

            request = Connect4Launch(
                board.given(), start if moves is not None else None, first, second, seed, analysis
            )
            _note_letters(moves, ("Red", "Yellow"))
            screens.show(full_screen, *request.route())
            return
        if not analysis:
            note("There is no display or terminal to draw on, so this is the console game.")
    if analysis:
        raise ValueError("the analysis board needs a window or a full-screen terminal; try analyze")
    on_grid = front_end == "grid"
    _note_letters(moves, ("the first colour", "the other") if on_grid else diagram.LETTERS)
    _play_in_console(board, start, seats, seed, on_grid=on_grid)


def _note_letters(moves: str | None, shown: Sequence[str]) -> None:
    if moves and (letters := diagram.letters_in(moves)) != diagram.LETTERS:
        note(f"--position: {diagram.swap_notice(letters, shown)}")


def _start(board: BoardOptions, moves: str | None, *, may_be_over: bool) -> Position | None:
    """The position that the flags ask for, if they ask for one."""
    if moves is None and not board.has_size:
        return None
    for name, length in (("columns", board.columns), ("rows", board.rows)):
        if length is not None:
            playable_side(name, length)
    position = board.parse(moves or "")
    playable(position.rules)
    if position.outcome and not may_be_over:
        raise ValueError("the game in --position is already over")
    return position


def _play_in_console(
    board: BoardOptions,
    start: Position | None,
    seats: dict[Player, str],
    seed: int | None,
    *,
    on_grid: bool,
) -> None:
    on_progress = ProgressBar("", bar=False).on_progress
    computers: dict[Player, Chooser] = {
        player: partial(Computer(seat, seed=seed).choose, on_progress=on_progress)
        for player, seat in seats.items()
        if seat != HUMAN
    }
    if on_grid:
        end = console.play_grid(start or Position(playable(board.rules())), computers)
    else:
        end = console.play_board(start, board.rules().connect, computers)
    if is_terminal(sys.stderr) and end.moves:
        sizes = ((name, getattr(end.rules, name)) for name in ("columns", "rows", "connect"))
        flags = "".join(f" --{name} {n}" for name, n in sizes if n != getattr(STANDARD, name))
        note(f"\nTo see where it was won: fourfall connect4 review {end}{flags}")
