"""How long `explain` takes on 7x6, and how early in its line a reason holds."""

import random
import time

from good_play import GAMES, good_move
from report import data_parser, heading, percentile, reference_scores, row

from fourfall.connect4 import Position, Reason, Solver, explain

EARLY_PLIES, PROMPT_SECONDS = 6, 0.3


def games() -> list[list[Position]]:
    """The same games as in book.py."""
    rng, solver, played = random.Random(1), Solver(), []
    for _ in range(GAMES):
        game = [Position()]
        while game[-1].legal_moves:
            game.append(game[-1].play(good_move(solver.analyze(game[-1]), rng)))
        played.append(game[:-1])
    return played


def seconds_in(game: list[Position]) -> list[float]:
    """Processor time, with a new solver on one thread."""
    solver, times = Solver(threads=1), []
    solver.solve(Position.parse("274552224131661"))  # loads the engine off the clock
    for position in game:
        started = time.process_time()
        explain(position, solver=solver)
        times.append(time.process_time() - started)
    return times


def early_share() -> float:
    solver = Solver(threads=1)
    positions = [Position.parse(moves) for moves, _ in reference_scores("7x6/Test_L2_R2")]
    whys = [explain(position, solver=solver) for position in positions]
    settled = [why for why in whys if why.reason not in (None, Reason.BLOCK)]
    return sum(len(why.line) - why.after >= EARLY_PLIES for why in settled) / len(whys)


def main() -> None:
    data_parser(__doc__).parse_args()
    heading("Measure", "Figure")
    times = [seconds for game in games() for seconds in seconds_in(game)]
    for name, share in (("Median", 0.5), ("99th percentile", 0.99), ("Longest", 1)):
        row(f"{name} of {len(times):,} positions, s", f"{percentile(times, share):.3f}")
    row(f"Within {PROMPT_SECONDS} s", f"{sum(t <= PROMPT_SECONDS for t in times) / len(times):.1%}")
    row(
        f"`Test_L2_R2`: a reason {EARLY_PLIES} plies or more before the end", f"{early_share():.1%}"
    )


if __name__ == "__main__":
    main()
