"""`fourfall tetris`: play, list the records, watch a replay or run the bot."""

from dataclasses import replace
from functools import partial

import click

from fourfall._support.levels import HUMAN, Level
from fourfall.arena.process import runnable
from fourfall.cli import screens
from fourfall.cli.tetris import bots, perfect, stored
from fourfall.cli.tetris.stored import NEEDS_A_SCREEN, mode_option
from fourfall.cli.usage import refuse_options_before_subcommand
from fourfall.screens.pages import Page, Stage
from fourfall.screens.tetris.menu import TetrisMenu, page_for
from fourfall.screens.tetris.new_game import NewGame
from fourfall.screens.tetris.practice_editor import parse_queue
from fourfall.storage.settings import Settings
from fourfall.tetris import Mode
from fourfall.tetris.game.practice import Fumen
from fourfall.tetris.rules.modes import MODES
from fourfall.tetris.rules.setup import COLUMNS, ROWS

WITH_LENGTHS = " or a ".join(mode.title() for mode, rules in MODES.items() if rules.lengths)


def _play_classic(context: click.Context, _option: click.Parameter, is_wanted: bool) -> None:
    if not is_wanted:
        return
    try:
        from tkinter import TclError
    except ImportError:
        raise ValueError(
            "the classic Tetris needs tkinter; on Debian or Ubuntu: apt install python3-tk"
        ) from None
    from fourfall.classic import tetris

    try:
        tetris.main()
    except TclError as error:
        raise ValueError(f"the classic Tetris needs a display: {error}") from None
    context.exit()


@click.group(
    "tetris",
    invoke_without_command=True,
    params=[mode_option(list(Mode), "Go straight into this mode.")],
)
@click.option("--level", type=int, metavar="N", help="Marathon's starting level, 1 to 20.")
@click.option("--lines", type=int, metavar="N", help=f"The length of a {WITH_LENGTHS}.")
@click.option("--fumen", metavar="TEXT", help="Practise this set-up. It may be a link.")
@click.option("--queue", metavar="PATTERN", help="Practise with these pieces, such as T,*p4.")
@click.option(
    "--opponent",
    metavar="WHO",
    help=f"Play Versus against human, {', '.join(Level)}, or an outside bot's command.",
)
@click.option("--rows", default=ROWS, show_default=True, metavar="N", help="The well's height.")
@click.option(
    "--columns", default=COLUMNS, show_default=True, metavar="N", help="The well's width."
)
@bots.seed_option
@click.option("--autoplay", is_flag=True, help="Watch the bot play.")
@click.option(
    "--classic",
    is_flag=True,
    expose_value=False,
    callback=_play_classic,
    help="Run the course's one-file Tetris, which takes no other option.",
)
@screens.terminal_option
@click.pass_context
def command(
    context: click.Context,
    mode: str | None,
    level: int | None,
    lines: int | None,
    fumen: str | None,
    queue: str | None,
    opponent: str | None,
    rows: int,
    columns: int,
    seed: int | None,
    autoplay: bool,
    terminal: bool,
) -> None:
    """Play Tetris, watch a replay, or match two bots."""
    if context.invoked_subcommand:
        refuse_options_before_subcommand(context)
        return
    implied = {
        Mode.PRACTICE: queue if fumen is None else fumen,
        Mode.VERSUS: opponent,
        Mode.SPRINT: lines,
        Mode.MARATHON: level,
    }
    mode = mode or next((each for each, flag in implied.items() if flag is not None), None)
    wanted = NewGame(
        mode=Mode(mode or Mode.MARATHON),
        goal=lines,
        rows=rows,
        columns=columns,
        seed=seed,
        autoplay=autoplay,
    )
    wanted = wanted if level is None else replace(wanted, level=level)
    wanted = _with_opponent(_with_queue(_with_fumen(wanted, fumen), queue), opponent)
    wanted.start(Settings())  # bad flags are refused before a window opens
    if not (front_end := screens.choose(terminal)):
        raise click.ClickException(NEEDS_A_SCREEN)

    def game(stage: Stage) -> Page:
        return page_for(stage, replace(wanted, first_to=stage.profile.settings.tetris_first_to))

    screens.show(
        front_end, partial(TetrisMenu, wanted=wanted), *([game] if mode or autoplay else [])
    )


def _with_fumen(wanted: NewGame, fumen: str | None) -> NewGame:
    if MODES[wanted.mode].is_editable and wanted.autoplay:
        raise ValueError("--autoplay does not go with practice, which shows the bot's choices")
    if fumen is None:
        return wanted
    if not MODES[wanted.mode].is_editable:
        raise ValueError(f"--fumen sets up practice, not {wanted.mode}")
    if (wanted.rows, wanted.columns) != (ROWS, COLUMNS):
        raise ValueError("--fumen has a well of its own, so it takes no --rows or --columns")
    return replace(wanted, fumen=Fumen(fumen))


def _with_queue(wanted: NewGame, queue: str | None) -> NewGame:
    if queue is None:
        return wanted
    if not MODES[wanted.mode].is_editable:
        raise ValueError(f"--queue sets up practice, not {wanted.mode}")
    parse_queue(queue)
    return replace(wanted, queue=queue)


def _with_opponent(wanted: NewGame, opponent: str | None) -> NewGame:
    if opponent is None:
        return wanted
    if not MODES[wanted.mode].has_opponent:
        raise ValueError(f"--opponent is for versus, not {wanted.mode}")
    if opponent.lower() == HUMAN and wanted.autoplay:
        raise ValueError("--autoplay needs a bot as the --opponent")
    if opponent.lower() in (HUMAN, *Level):
        return replace(wanted, opponent=opponent.lower())
    try:
        runnable(opponent)
    except ValueError as error:
        raise ValueError(f"{error}; give a command, human, or one of {', '.join(Level)}") from None
    return replace(wanted, opponent=opponent)


for subcommand in (stored.scores, stored.replay, perfect.perfect, bots.bot, bots.tbp, bots.match):
    command.add_command(subcommand)
