"""`fourfall connect4`: play, or pass on to a subcommand."""

import click

from fourfall.cli.connect4.options import BoardOptions, board_options
from fourfall.cli.connect4.solve import analyze, solve
from fourfall.cli.usage import refuse_options_before_subcommand
from fourfall.connect4 import Position
from fourfall.connect4.playable import playable, playable_side
from fourfall.console import connect4 as console


@click.group("connect4", invoke_without_command=True, commands=[solve, analyze])
@board_options
@click.option("--position", "moves", metavar="TEXT", help="Start from these moves, or a diagram.")
@click.option(
    "--console", "front_end", flag_value="console", help="The classic game, with X and O."
)
@click.option("--grid", "front_end", flag_value="grid", help="The classic game, in black and red.")
@click.pass_context
def command(
    context: click.Context, board: BoardOptions, moves: str | None, front_end: str | None
) -> None:
    """Play Connect Four, or solve a position."""
    if context.invoked_subcommand:
        refuse_options_before_subcommand(context)
        return
    start = _start(board, moves)
    if front_end == "grid":
        console.play_grid(start or Position(playable(board.rules())))
    else:
        console.play_board(start, board.rules().connect)


def _start(board: BoardOptions, moves: str | None) -> Position | None:
    """The position that the flags ask for, if they ask for one."""
    if moves is None and not board.has_size:
        return None
    for name, length in (("columns", board.columns), ("rows", board.rows)):
        if length is not None:
            playable_side(name, length)
    position = board.parse(moves or "")
    playable(position.rules)
    if position.outcome:
        raise ValueError("the game in --position is already over")
    return position
