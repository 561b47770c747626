"""Label every move of middle-game positions, on one thread: an array beside a loop over `analyze`.

The positions have 15 to 28 discs. They come from random games in which nobody wins at once or
lets the other side do so. `--peer` names the `src` folder of another fourfall to run the loop in.
"""

import argparse
import os
import pickle
import random
import subprocess
import sys
import time

import numpy as np
from report import heading, row

from fourfall.connect4 import Position, Solver
from fourfall.connect4.game.position import winning_columns

FEWEST_DISCS, MOST_DISCS = 15, 28
LOOP = """
import pickle, sys, time
from fourfall.connect4 import Position, Solver
positions = [Position.from_array(board) for board in pickle.load(sys.stdin.buffer)]
solver = Solver(threads=1)
solver.analyze(positions[0])
started = time.process_time()
scores = [[verdict.score for verdict in solver.analyze(each).values()] for each in positions]
pickle.dump((time.process_time() - started, scores), sys.stdout.buffer)
"""


def middle_game(chance: random.Random) -> Position:
    position, discs = Position(), chance.randint(FEWEST_DISCS, MOST_DISCS)
    while position.ply < discs:
        columns = chance.sample(position.legal_moves, len(position.legal_moves))
        children = (position.play(column) for column in columns)
        quiet = (c for c in children if not c.outcome and not winning_columns(c, c.turn))
        position = next(quiet, Position())
    return position


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=100_000)
    parser.add_argument("--peer", metavar="FOLDER")
    options, chance = parser.parse_args(), random.Random(1)
    boards = np.array([middle_game(chance) for _ in range(options.positions)])
    solver = Solver(threads=1)
    solver.analyze_array(boards[:1])
    started = time.process_time()
    scores = solver.analyze_array(boards)
    ours = time.process_time() - started
    print(f"analyze_array took {ours:.1f} s. The loop follows.", file=sys.stderr)
    paths = {"PYTHONPATH": options.peer} if options.peer else {}
    loop = subprocess.check_output(
        [sys.executable, "-c", LOOP], input=pickle.dumps(boards), env=os.environ | paths
    )
    theirs, expected = pickle.loads(loop)
    if expected != [each.compressed().tolist() for each in scores]:
        sys.exit("The two disagree.")
    heading("Positions", "analyze_array, processor s", "A loop, processor s", "Times as fast")
    row(f"{len(boards):,}", f"{ours:.1f}", f"{theirs:.1f}", f"{theirs / ours:.1f}")


if __name__ == "__main__":
    main()
