"""`fourfall tetris`: play, list the records, watch a replay or run the bot."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from fourfall.cli import screens
from fourfall.cli.output import json_option, note, print_json, print_table
from fourfall.cli.tetris import bots
from fourfall.cli.usage import refuse_options_before_subcommand
from fourfall.play.dialogs import LoadingPage
from fourfall.play.tetris import records, wording
from fourfall.play.tetris.game import TetrisPage
from fourfall.play.tetris.menu import TetrisMenu
from fourfall.play.tetris.new_game import NewGame
from fourfall.play.tetris.replay import watching
from fourfall.play.today import short_date
from fourfall.storage.settings import Settings
from fourfall.tetris import Mode
from fourfall.tetris.modes import MENU_MODES
from fourfall.tetris.replay import Tally
from fourfall.tetris.setup import COLUMNS, ROWS

NEEDS_A_SCREEN = "Tetris needs a display or an interactive terminal, and there is neither."


def _mode_option(modes: list[Mode], about: str) -> click.Option:
    return click.Option(["--mode"], type=click.Choice([m.value for m in modes], False), help=about)


@click.group(
    "tetris",
    invoke_without_command=True,
    params=[_mode_option(list(MENU_MODES), "Go straight into this mode.")],
)
@click.option("--level", type=int, metavar="N", help="Marathon's starting level, 1 to 20.")
@click.option("--rows", default=ROWS, show_default=True, metavar="N", help="The well's height.")
@click.option(
    "--columns", default=COLUMNS, show_default=True, metavar="N", help="The well's width."
)
@bots.seed_option
@click.option("--autoplay", is_flag=True, help="Watch the bot play.")
@screens.terminal_option
@click.pass_context
def command(
    context: click.Context,
    mode: str | None,
    level: int | None,
    rows: int,
    columns: int,
    seed: int | None,
    autoplay: bool,
    terminal: bool,
) -> None:
    """Play Tetris."""
    if context.invoked_subcommand:
        refuse_options_before_subcommand(context)
        return
    wanted = NewGame(
        mode=Mode(mode or Mode.MARATHON), rows=rows, columns=columns, seed=seed, autoplay=autoplay
    )
    wanted = wanted if level is None else replace(wanted, level=level)
    at_once = mode is not None or level is not None or autoplay
    wanted.start(Settings())  # bad flags are refused before a window opens
    if not (front_end := screens.choose(terminal)):
        raise click.ClickException(NEEDS_A_SCREEN)
    game = [partial(TetrisPage, wanted=wanted)] if at_once else []
    screens.show(front_end, partial(TetrisMenu, wanted=wanted), *game)


@command.command(params=[_mode_option(list(records.RANKED_MODES), "List only this mode.")])
@json_option
def scores(mode: str | None, as_json: bool) -> None:
    """List your best games."""
    modes = [Mode(mode)] if mode else records.RANKED_MODES
    with screens.open_profile() as profile:
        tables = {each: records.fetch_best(profile, each).result() for each in modes}
    if not any(tables.values()):
        note("No records yet. Finish a game of Marathon, Sprint or Ultra to set one.")
    for name, best in tables.items():
        rows = []
        for place, record in enumerate(best, start=1):
            if as_json:
                played = record.played.isoformat(timespec="seconds")
                print_json({"mode": name, "played": played, **record.tally._asdict()})
            else:
                figures = wording.figures(record.tally)
                rows.append(
                    {name.title(): str(place), **figures, "Played": short_date(record.played)}
                )
        print_table(rows)


@command.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--check", is_flag=True, help="Verify it and print its result, with no display.")
@screens.terminal_option
@json_option
def replay(file: Path, check: bool, terminal: bool, as_json: bool) -> None:
    """Watch an exported replay."""
    recorded = records.read_replay(file)
    game = recorded.play()  # a damaged one is refused before a window opens
    if as_json:
        print_json({"mode": game.mode, **Tally.of(game)._asdict()})
    elif check:
        print(f"The replay is sound. {wording.summary(game.mode, Tally.of(game))}")
    elif front_end := screens.choose(terminal):
        screens.show(front_end, lambda stage: LoadingPage(stage, watching(stage, recorded)))
    else:
        raise click.ClickException(f"{NEEDS_A_SCREEN}\nWith --check it verifies the replay.")


for subcommand in (bots.bot, bots.tbp, bots.match):
    command.add_command(subcommand)
