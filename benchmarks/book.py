"""What the book buys on 7x6: start-up, the wait for an analysis, and perfect play."""

import random
import statistics
import subprocess
import time

from bitbully import BitBully, Board
from good_play import GAMES, good_move
from report import COMMAND, heading, percentile, row

from fourfall._support.score import Score
from fourfall.arena.connect4 import FunctionAgent, play_games
from fourfall.connect4 import Computer, Position, Rules, Solver

STARTS = 9


def start_seconds() -> float:
    started = time.perf_counter()
    subprocess.run([*COMMAND, "connect4", "analyze", "4453"], check=True, capture_output=True)
    return time.perf_counter() - started


def analysis_seconds(agent: BitBully) -> tuple[list[float], list[float]]:
    """For each position of games of good play: ours and BitBully's. Each game has a new solver."""
    rng, ours, theirs = random.Random(1), [], []
    for _ in range(GAMES):
        solver, position = Solver(), Position()
        solver.solve(Position.parse("274552224131661"))  # loads the engine off the clock
        agent.reset_transposition_table()
        while position.legal_moves:
            started = time.perf_counter()
            verdicts = solver.analyze(position)
            middle = time.perf_counter()
            agent.score_all_moves(Board(list(position.moves)))
            ours.append(middle - started)
            theirs.append(time.perf_counter() - middle)
            position = position.play(good_move(verdicts, rng))
    return ours, theirs


def against_perfect_play(agent: BitBully) -> Score:
    rng, best = random.Random(1), Computer("best", seed=1)

    def perfect(position: Position) -> int:
        scores = agent.score_all_moves(Board(list(position.moves)))
        return rng.choice([c for c, score in scores.items() if score == max(scores.values())])

    return Score.of(
        [
            next(
                play_games([FunctionAgent(best.choose), FunctionAgent(perfect)], Rules(), 1)
            ).points(0)
            for _ in range(GAMES)
        ]
    )


def main() -> None:
    agent = BitBully()
    heading("Measure", "fourfall", "BitBully, with its 12-ply book")
    row(
        "`analyze 4453` with start-up, s",
        f"{statistics.median(start_seconds() for _ in range(STARTS)):.2f}",
        "",
    )
    times = analysis_seconds(agent)
    for name, share in (("median", 0.5), ("99th percentile", 0.99), ("longest", 1)):
        row(f"All columns, {name}, s", *(f"{percentile(t, share):.4f}" for t in times))
    row("`best` moving first: won-drawn-lost", "{}-{}-{}".format(*against_perfect_play(agent)), "")


if __name__ == "__main__":
    main()
