"""How strong the levels are: against each other, a naive player, and OpenSpiel's MCTS."""

import argparse
import random
import time

from report import heading, row

from fourfall._support.score import Score
from fourfall.arena.connect4 import FunctionAgent, play_games
from fourfall.connect4 import Computer, Level, Position, Rules, Solver
from fourfall.connect4.game.position import winning_columns
from fourfall.connect4.opponents import Chooser

SECONDS, SIMULATIONS = 0.2, 10_000
QUICK_GAMES = {Rules(): 2_000, Rules(columns=12, rows=10): 100}  # in a match without `best`
overruns: list[float] = []


def level(name: Level, seed: int) -> Chooser:
    solver, is_loaded = Solver(threads=1), False
    computer = Computer(name, seed=seed, solver=solver)

    def choose(position: Position) -> int:
        nonlocal is_loaded
        if not is_loaded:  # compile the engines, or load them from disk, off the clock
            past_the_book = Position.parse("ddddddaagg", position.rules)
            solver.analyze(past_the_book, nodes=1_000)
            computer.choose(past_the_book, seconds=SECONDS)
            is_loaded = True
        started = time.perf_counter()
        column = computer.choose(position, seconds=SECONDS)
        overruns.append((time.perf_counter() - started) / SECONDS)
        return column

    return choose


def takes_and_blocks(seed: int) -> Chooser:
    pick = random.Random(seed).choice
    return lambda p: pick(
        winning_columns(p, p.turn) or winning_columns(p, p.turn.opponent) or p.legal_moves
    )


def mcts(rules: Rules, seed: int) -> Chooser:
    import pyspiel

    game = pyspiel.load_game("connect_four", {"rows": rules.rows, "columns": rules.columns})
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(game, rollouts, 2.0, SIMULATIONS, 500, True, seed, False)

    def choose(position: Position) -> int:
        state = game.new_initial_state()
        for column in position.moves:
            state.apply_action(column)
        return bot.step(state)

    return choose


def report(title: str, one: Chooser, other: Chooser, rules: Rules, games: int) -> None:
    agents = [FunctionAgent(one), FunctionAgent(other)]
    score = Score.of([game.points(0) for game in play_games(agents, rules, games)])
    row(title, f"{rules.columns}x{rules.rows}", "{}-{}-{}".format(*score), f"{score.share:.0%}")


def ladder(games: int) -> None:
    for rules, quick_games in QUICK_GAMES.items():
        report(
            "Takes and blocks, against `beginner`",
            takes_and_blocks(1),
            level(Level.BEGINNER, 2),
            rules,
            400,
        )
        for lower, higher in zip(Level, list(Level)[1:], strict=False):
            count = games if higher is Level.BEST else quick_games
            report(f"`{higher}` against `{lower}`", level(higher, 1), level(lower, 2), rules, count)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["ladder", "9x7", "15x15"])
    parser.add_argument("--games", type=int, default=40, help="in each match that `best` plays")
    options = parser.parse_args()
    heading("Match", "Board", "Won-drawn-lost", "Points")
    for part in options.parts:
        if part == "ladder":
            ladder(options.games)
        else:
            columns, rows = map(int, part.split("x"))
            rules = Rules(columns=columns, rows=rows)
            report(
                "`best` against MCTS", level(Level.BEST, 1), mcts(rules, 1), rules, options.games
            )
    late = sum(share > 1.1 for share in overruns)
    print(
        f"\nLongest move: {max(overruns):.0%} of its time. Over 110%: {late} of {len(overruns):,}."
    )


if __name__ == "__main__":
    main()
