"""The share of a game's moves that a review proves, in seeded games between two levels.

A move's result is proven if it is known who wins after it. A move is exact if its grade is proven.
"""

import argparse

from report import heading, row, rules_in

from fourfall.connect4 import Computer, Judgement, Level, Position, Rules, Solver, review

SIZES = ["8x7", "9x7", "10x7"]
PAIRS = [(Level.STRONG, Level.EXPERT), (Level.EXPERT, Level.STRONG)]


def play(rules: Rules, game: int) -> Position:
    levels = PAIRS[game % len(PAIRS)]
    players = [Computer(level, seed=2 * game + seat) for seat, level in enumerate(levels)]
    position = Position(rules)
    while not position.outcome:
        position = position.play(players[position.ply % 2].choose(position))
    return position


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=rules_in, default=[*map(rules_in, SIZES)])
    parser.add_argument("--games", type=int, default=4, help="on each board")
    parser.add_argument("--seconds", type=float, default=1, help="for each move")
    parser.add_argument("--threads", type=int)
    options = parser.parse_args()
    heading("Board", "Games", "Moves", "Result proven", "Grade exact")
    for rules in options.sizes:
        moves: list[Judgement] = []
        for game in range(options.games):
            solver = Solver(threads=options.threads)
            moves += review(play(rules, game), solver=solver, seconds=options.seconds).judgements
        decided = sum(move.verdict.result is not None for move in moves) / len(moves)
        exact = sum(move.exact for move in moves) / len(moves)
        size = f"{rules.columns}x{rules.rows}"
        row(size, options.games, len(moves), f"{decided:.0%}", f"{exact:.0%}")


if __name__ == "__main__":
    main()
