"""Check the solver against the reference scores: the wide sets, and a sample of each other set."""

import time

from report import data_parser, heading, ready_solver, reference_scores, row, rules_in

from fourfall.connect4 import Position
from fourfall.connect4.solving.solver import DEFAULT_MEMORY_MB

SETS = {  # and how many of their first lines are checked
    **{f"wide/{size}": 40 for size in ("9x7", "8x8", "12x5")},
    **{f"10x6/{name}": 100 for name in ("endgame_L1", "midgame_L1", "midgame_L2", "opening_L1")},
    "10x6/opening_L2": 10,
    **{f"7x6/Test_{name}": 200 for name in ("L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2")},
    "7x6/Test_L1_R3": 20,
    **{f"9x5/{name}": 200 for name in ("endgame_L1", "midgame_L1", "midgame_L2", "opening_L1")},
    "9x5/opening_L2": 20,
    "9x5/opening_L3": 3,
}


def wrong_scores(name: str, threads: int, memory_mb: int) -> list[str]:
    rules = rules_in(name)
    solver, started = ready_solver(rules, threads, memory_mb), time.perf_counter()
    wrong = [
        f"{name}: {moves} scores {score}, not {found}"
        for moves, score in reference_scores(name, SETS[name])
        if (found := solver.solve(Position.parse(moves, rules)).score) != score
    ]
    row(name, SETS[name], len(wrong), f"{time.perf_counter() - started:.1f}")
    return wrong


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("sets", nargs="*", help=f"parts of these names: {', '.join(SETS)}")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--memory-mb", type=int, default=DEFAULT_MEMORY_MB)
    options = parser.parse_args()
    names = [name for name in SETS if any(part in name for part in options.sets or [""])]
    if not names:
        parser.error(f"the sets are {', '.join(SETS)}")
    heading("Set", "Positions", "Wrong", "Seconds")
    wrong = [line for n in names for line in wrong_scores(n, options.threads, options.memory_mb)]
    if wrong:
        raise SystemExit("\n".join(wrong))


if __name__ == "__main__":
    main()
