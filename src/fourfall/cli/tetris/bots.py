"""The Tetris commands that run bots with no display."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import click

from fourfall._support.checks import whole_number
from fourfall._support.files import atomic_write, unused_path, write_atomically
from fourfall._support.interpreter import python_command
from fourfall._support.levels import Level
from fourfall.arena.process import runnable
from fourfall.arena.series import SeriesReport, labels, until_interrupted
from fourfall.arena.tbp import BANK_SECONDS, START_SECONDS, THINKING_SECONDS, ExternalBot
from fourfall.arena.tetris import MOST_PIECES, DuelResult, LevelBot, Player, play_games
from fourfall.cli.output import complain, json_option, note, print_json
from fourfall.cli.progress import ProgressBar
from fourfall.cli.usage import bank_option
from fourfall.screens.tetris import wording
from fourfall.screens.tetris.match_replay import MatchReplay
from fourfall.tetris import Bot, Game, Mode, Replay, protocol
from fourfall.tetris.bot import checked_seconds, solo

OUR_BOT = "bot"

seed_option = click.option("--seed", type=int, metavar="N", help="Deal the same pieces each time.")
seconds_option = click.option(
    "--seconds",
    default=THINKING_SECONDS,
    show_default=True,
    metavar="S",
    help="Time to think about a move.",
)


@click.command()
@click.option("--pieces", default=1_000, show_default=True, metavar="N")
@seed_option
@json_option
def bot(pieces: int, seed: int | None, as_json: bool) -> None:
    """Let the bot play, with no display, and print what it achieved."""
    game = Game(mode=Mode.ZEN, seed=seed)
    with ProgressBar("pieces", whole_number("--pieces", pieces, 1)) as meter:
        _compile(player := Bot())
        achieved = solo.play(game, player.plan, pieces, meter.advance)
    if as_json:
        print_json({"seed": game.seed, **achieved._asdict()})
    else:
        print(f"Seed {game.seed}: {wording.solo_result(achieved)}")


@click.command()
@seconds_option
def tbp(seconds: float) -> None:
    """Offer the bot over the Tetris Bot Protocol, on standard input and output."""
    seconds = checked_seconds("--seconds", seconds)
    protocol.serve(sys.stdin.buffer, sys.stdout.buffer, seconds, complain)


@click.command()
@click.argument("one", metavar="A")
@click.argument("other", metavar="B")
@click.option("--games", default=10, show_default=True, metavar="N")
@click.option(
    "--pieces", default=MOST_PIECES, show_default=True, metavar="N", help="A longer game is a draw."
)
@seconds_option
@bank_option(f"{BANK_SECONDS:g}")
@click.option(
    "--timeout",
    default=START_SECONDS,
    show_default=True,
    metavar="S",
    help="A bot that takes longer to start loses.",
)
@click.option(
    "--save",
    type=click.Path(path_type=Path),
    help="Write a replay of each game into this folder, or of all into this .json file.",
)
@seed_option
@json_option
def match(
    one: str,
    other: str,
    games: int,
    pieces: int,
    seconds: float,
    bank: float | None,
    timeout: float,
    save: Path | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Referee two bots.

    Each is a level (beginner, novice, casual, strong, expert or best), "bot", or a command that
    speaks the Tetris Bot Protocol.
    """
    seconds, timeout = checked_seconds("--seconds", seconds), checked_seconds("--timeout", timeout)
    times, seed = (seconds, BANK_SECONDS if bank is None else bank, timeout), Game(seed=seed).seed
    players = [_player(name, 2 * seed + side, *times) for side, name in enumerate((one, other))]
    games, pieces = whole_number("--games", games, 1), whole_number("--pieces", pieces, 1)
    folder = save if save and save.suffix.lower() != ".json" else None

    def reported(meter: ProgressBar) -> Iterator[DuelResult]:
        for number, result in enumerate(play_games(players, seed, games, pieces), 1):
            if not as_json or result.is_forfeit:
                note(f"Game {number}: {result.in_words(labels(players))}")
            if folder:
                path = unused_path(folder / f"game-{number:0{len(str(games))}}.json")
                write_atomically(path, _replay(players, [result]))
            meter.advance()
            yield result

    with ExitStack() as stack:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        file = stack.enter_context(atomic_write(save)) if save and not folder else None
        if any(name.lower() in (OUR_BOT, *Level) for name in (one, other)):
            _compile(Bot())
        for player in players:
            stack.enter_context(player)
        with ProgressBar("games", games) as meter:
            results = until_interrupted(reported(meter))
        _print_match(SeriesReport(players, results), [one, other], seed, results, as_json)
        if file:
            file.write(_replay(players, results))
    if len(results) < games:
        raise KeyboardInterrupt


def _compile(bot: Bot) -> None:
    bot.load_planner(lambda: note("Compiling the bot. That takes a few seconds, once."))


def _player(name: str, seed: int, seconds: float, bank: float, timeout: float) -> Player:
    if name.lower() in list(Level):
        return LevelBot(name.lower(), seed)
    if name.lower() == OUR_BOT:
        command = python_command("fourfall", "tetris", "tbp", "--seconds", str(seconds))
        return ExternalBot(command, seconds, bank, timeout, name=OUR_BOT)
    try:
        return ExternalBot(runnable(name), seconds, bank, timeout)
    except ValueError as error:
        choices = ", ".join([OUR_BOT, *Level])
        raise ValueError(
            f'{error}; give a command such as "python bot.py", or one of {choices}'
        ) from None


def _replay(players: Sequence[Player], results: Sequence[DuelResult]) -> bytes:
    winners = [None if result.loser is None else 1 - result.loser for result in results]
    rounds = [[Replay.of(game) for game in result.duel.games] for result in results]
    return MatchReplay(labels(players), winners, rounds, bots=(0, 1)).to_json().encode()


def _print_match(
    report: SeriesReport,
    commands: list[str],
    seed: int,
    results: Sequence[DuelResult],
    as_json: bool,
) -> None:
    rates = [
        sum(result.duel.attack[side] for result in results)
        / max(sum(result.pieces[side] for result in results), 1)
        for side in range(len(commands))
    ]
    if as_json:
        games = [{"loser": r.loser, "cause": r.cause, "pieces": r.pieces} for r in results]
        about = {"bots": commands, "seed": seed, **report.as_record()}
        print_json({**about, "attack_per_piece": rates, "games": games})
        return
    print(report)
    for name, rate in zip(report.names, rates, strict=True):
        print(f"{name} made {rate:.2f} rows of attack a piece.")
