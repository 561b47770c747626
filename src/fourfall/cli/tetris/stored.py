"""The Tetris commands that look at stored games."""

from collections.abc import Generator
from pathlib import Path

import click

from fourfall.cli import screens
from fourfall.cli.output import json_option, note, print_json, print_table
from fourfall.screens.dates.context import short_date
from fourfall.screens.dialogs import LoadingPage
from fourfall.screens.tetris import records, wording
from fourfall.screens.tetris.match_replay import AnyReplay, MatchReplay
from fourfall.screens.tetris.replay import load_replay_page
from fourfall.screens.tetris.report import GameReport, PlayerTotals, build_report
from fourfall.tetris import Mode
from fourfall.tetris.game.replay import Playback

NEEDS_A_SCREEN = "Tetris needs a display or an interactive terminal, and there is neither."


def mode_option(modes: list[Mode], about: str) -> click.Option:
    return click.Option(["--mode"], type=click.Choice([m.value for m in modes], False), help=about)


@click.command(params=[mode_option(list(records.RANKED_MODES), "List only this mode.")])
@json_option
def scores(mode: str | None, as_json: bool) -> None:
    """List your best games."""
    modes = [Mode(mode)] if mode else records.RANKED_MODES
    contests = [(each, goal) for each in modes for goal in records.goals_of(each)]
    with screens.open_profile() as profile:
        tables = {
            (m, goal): records.fetch_best(profile, m, goal=goal).result() for m, goal in contests
        }
    if not any(tables.values()):
        *others, last = (each.title() for each in records.RANKED_MODES)
        note(f"No records yet. Finish a game of {', '.join(others)} or {last} to set one.")
    for (name, goal), best in tables.items():
        rows = []
        for place, record in enumerate(best, start=1):
            if as_json:
                played = record.played.isoformat(timespec="seconds")
                print_json(
                    {"mode": name, "goal": goal, "played": played, **record.summary.tally._asdict()}
                )
            else:
                figures, day = wording.figures(record.summary.tally), short_date(record.played)
                rows.append({wording.mode_name(name, goal): str(place), **figures, "Played": day})
        print_table(rows)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--check", is_flag=True, help="Verify it and print its result, with no display.")
@screens.terminal_option
@json_option
def replay(file: Path, check: bool, terminal: bool, as_json: bool) -> None:
    """Watch an exported replay."""
    if file.is_dir():
        raise ValueError(f"{file} is a folder; name one replay in it, such as game-1.json")
    recorded = records.read_replay(file)
    report = _outcome_of(build_report(recorded))  # a damaged one is refused before a window opens
    if as_json:
        print_json(_as_record(recorded, report))
    elif check:
        print(f"The replay is sound. {_summary(recorded, report)}")
        heading = {"": list(report.names)} if any(report.names) else {}
        for name, values in (
            heading | report.figures() | report.clears() | report.splits()
        ).items():
            print(f"{name:20}" + "".join(f"  {value:>12}" for value in values))
    elif front_end := screens.choose(terminal):
        screens.show(front_end, lambda stage: LoadingPage(stage, load_replay_page(stage, recorded)))
    else:
        raise click.ClickException(f"{NEEDS_A_SCREEN}\nWith --check it verifies the replay.")


def _outcome_of(steps: Generator[float, None, GameReport]) -> GameReport:
    try:
        while True:
            next(steps)
    except StopIteration as finished:
        report: GameReport = finished.value
        return report


def _summary(recorded: AnyReplay, report: GameReport) -> str:
    if isinstance(recorded, MatchReplay):
        return f"Versus: {report.title}, {report.headline}"
    setup = Playback(recorded).game.engine.setup
    return wording.summary(setup.mode, report.totals[0].tally, setup.goal)


def _as_record(recorded: AnyReplay, report: GameReport) -> dict[str, object]:
    if isinstance(recorded, MatchReplay):
        players = [
            {"name": name, **_figures(totals)}
            for name, totals in zip(report.names, report.totals, strict=True)
        ]
        return {"mode": Mode.VERSUS, "winners": recorded.winners, "players": players}
    return {"mode": Playback(recorded).game.mode, **_figures(report.totals[0])}


def _figures(totals: PlayerTotals) -> dict[str, object]:
    counted = totals.statistics
    names = ("keys", "faults", "attack", "longest_combo", "longest_back_to_back", "splits")
    clears = {name.lower(): count for name, count in totals.clears().items()}
    return {
        **totals.tally._asdict(),
        **{name: getattr(counted, name) for name in names},
        "clears": clears,
    }
