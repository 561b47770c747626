"""Check 1,000 explanations: each line is best play, and each strategy beats every reply."""

import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

import strategies

from fourfall.connect4 import Position, Rules, Solver, explain

POSITIONS_PER_BOARD, FEWEST_EMPTY, AMPLE_SECONDS = 125, 6, 600
MOST_EMPTY = {
    Rules(columns=7, rows=6): 28,
    Rules(columns=6, rows=5): 24,
    Rules(columns=5, rows=4): 18,
    Rules(columns=8, rows=7): 22,
    Rules(columns=4, rows=4, connect=3): 15,
    Rules(columns=5, rows=5, connect=3): 22,
    Rules(columns=7, rows=6, connect=5): 16,
    Rules(columns=6, rows=5, connect=5): 16,
}


def check_board(rules: Rules, most_empty: int) -> Counter[str]:
    solver, referee, reasons = Solver(threads=1), Solver(threads=1, book=False), Counter[str]()

    def score_of(position: Position) -> int | None:
        return referee.solve(position).score

    for seed in range(POSITIONS_PER_BOARD):
        empty = FEWEST_EMPTY + seed % (most_empty - FEWEST_EMPTY + 1)
        position = strategies.sample(rules, empty, seed)
        why = explain(position, solver=solver, seconds=AMPLE_SECONDS)
        try:
            strategies.check(position, why, score_of)
        except AssertionError as error:
            error.add_note(f"{position!r}: {why}")
            raise
        reasons[str(why.reason)] += 1
    return reasons


def main() -> None:
    total = Counter[str]()
    for rules, most_empty in MOST_EMPTY.items():
        total += (reasons := check_board(rules, most_empty))
        print(rules, dict(reasons), flush=True)
    print(f"All {total.total():,} hold: {dict(total)}")


if __name__ == "__main__":
    main()
