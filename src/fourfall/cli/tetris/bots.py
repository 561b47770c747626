"""The Tetris commands that run bots with no display."""

import signal
import sys
from collections.abc import Sequence
from contextlib import closing

import click

from fourfall._checks import whole_number
from fourfall._child import runnable
from fourfall._score import Score
from fourfall.cli.output import complain, json_option, note, print_json
from fourfall.cli.progress import Meter
from fourfall.play.tetris import wording
from fourfall.tetris import Bot, Game, Mode
from fourfall.tetris.bot import checked_seconds, planner_of, trial
from fourfall.tetris.protocol import referee, service
from fourfall.tetris.protocol.guest import Guest
from fourfall.tetris.versus import MOST_PIECES, Result

OUR_BOT, SIDES = "bot", "AB"

seed_option = click.option("--seed", type=int, metavar="N", help="Deal the same pieces each time.")
seconds_option = click.option(
    "--seconds", default=0.05, show_default=True, metavar="S", help="Time to think about a move."
)


@click.command()
@click.option("--pieces", default=1_000, show_default=True, metavar="N")
@seed_option
@json_option
def bot(pieces: int, seed: int | None, as_json: bool) -> None:
    """Let the bot play, with no display, and print what it achieved."""
    game = Game(mode=Mode.ZEN, seed=seed)
    with Meter("pieces", whole_number("--pieces", pieces, 1)) as meter:
        player = Bot()
        planner_of(player, lambda: note("Compiling the bot. That takes a few seconds, once."))
        achieved = trial.play(game, player.plan, pieces, meter.advance)
    if as_json:
        print_json({"seed": game.seed, **achieved._asdict()})
    else:
        print(f"Seed {game.seed}: {wording.achieved(achieved)}")


@click.command()
@seconds_option
def tbp(seconds: float) -> None:
    """Offer the bot over the Tetris Bot Protocol, on standard input and output."""
    seconds = checked_seconds("--seconds", seconds)
    service.serve(sys.stdin.buffer, sys.stdout.buffer, seconds, complain)


@click.command()
@click.argument("one", metavar="A")
@click.argument("other", metavar="B")
@click.option("--games", default=10, show_default=True, metavar="N")
@click.option(
    "--pieces", default=MOST_PIECES, show_default=True, metavar="N", help="A longer game is a draw."
)
@seconds_option
@click.option(
    "--timeout",
    default=30.0,
    show_default=True,
    metavar="S",
    help="A bot that is silent for longer loses.",
)
@seed_option
@json_option
def match(
    one: str,
    other: str,
    games: int,
    pieces: int,
    seconds: float,
    timeout: float,
    seed: int | None,
    as_json: bool,
) -> None:
    """Referee two bots. Each is "bot", or a command that speaks the Tetris Bot Protocol."""
    seconds, timeout = checked_seconds("--seconds", seconds), checked_seconds("--timeout", timeout)
    guests = [Guest(_words(name, seconds), seconds, timeout) for name in (one, other)]
    seed = Game(seed=seed).seed
    seeds = range(seed, seed + whole_number("--games", games, 1))
    playing = referee.play_games(guests, seeds, whole_number("--pieces", pieces, 1))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the bots are ended too
    results = []
    with Meter("games", games) as meter, closing(playing):
        for result in playing:
            results.append(result)
            if not as_json or result.is_forfeit:
                note(f"Game {len(results)}: {_in_words(result)}")
            meter.advance()
    _print_match([one, other], seed, results, as_json)


def _words(name: str, seconds: float) -> list[str]:
    if name == OUR_BOT:
        return [sys.executable, "-P", "-m", "fourfall", "tetris", "tbp", "--seconds", str(seconds)]
    try:
        return runnable(name)
    except ValueError as error:
        raise ValueError(f'{error}; give a command, or "{OUR_BOT}"') from None


def _in_words(result: Result) -> str:
    if result.loser is None:
        return f"drawn, since {result.cause}."
    side, pieces = SIDES[result.loser], result.pieces[result.loser]
    return f"{side} lost after {pieces:,} pieces: it {result.cause}."


def _print_match(names: list[str], seed: int, results: Sequence[Result], as_json: bool) -> None:
    score = Score.of([result.points(0) for result in results])
    rates = [
        sum(result.attack[side] for result in results)
        / max(sum(result.pieces[side] for result in results), 1)
        for side in range(len(SIDES))
    ]
    if as_json:
        games = [{"loser": r.loser, "cause": r.cause, "pieces": r.pieces} for r in results]
        about = {"bots": names, "seed": seed, **score.as_record()}
        print_json({**about, "attack_per_piece": rates, "games": games})
        return
    print(score.in_words(*SIDES))
    for side, name, rate in zip(SIDES, names, rates, strict=True):
        print(f"{side} made {rate:.2f} rows of attack a piece: {name}")
