"""fourfall's solver beside a peer: one thread, no book, and every score checked.

A peer is a command that reads one position per line and prints its score. A position is digits, or
letters on a board of over 9 columns, and an empty line is the empty board.

Each solver starts a row with an empty table and keeps it between the row's positions. Starting up
and compiling are off the clock.
"""

import argparse
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path

from report import (
    data_parser,
    heading,
    published_score,
    ready_solver,
    reference_scores,
    row,
    rules_in,
)

from fourfall.connect4 import Position, Rules
from fourfall.connect4.game.rules import STANDARD

STANDARD_MB, OTHER_MB = 128, 1024
WIDE = ["wide/9x7", "wide/8x8", "wide/12x5"]
ROWS = {  # and how many positions each takes
    "7x6/Test_L2_R2": 1000,
    "7x6/Test_L1_R2": 100,
    "7x6/Test_L1_R3": 10,
    "empty 7x6": 1,
    "9x5/opening_L2": 30,
    "empty 8x5": 1,
    "empty 9x4": 1,
    "10x6/midgame_L2": 20,
    **dict.fromkeys(WIDE, 40),
}
WON_AT_ONCE = "ababab"

Scorer = Callable[[Position], int | None]
Contestant = Callable[[Rules], AbstractContextManager[Scorer]]


@contextmanager
def fourfall(memory_mb: int | None, rules: Rules) -> Iterator[Scorer]:
    solver = ready_solver(rules, 1, memory_mb or (STANDARD_MB if rules == STANDARD else OTHER_MB))
    yield lambda position: solver.solve(position).score


@contextmanager
def bitbully(_rules: Rules) -> Iterator[Scorer]:
    from bitbully import BitBully, Board

    agent = BitBully(opening_book=None)
    yield lambda position: agent.mtdf(Board(list(position.moves)))


@contextmanager
def command(template: str, rules: Rules) -> Iterator[Scorer]:
    words = [word.format(columns=rules.columns, rows=rules.rows) for word in shlex.split(template)]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:

        def score(position: Position) -> int:
            print(position, file=peer.stdin, flush=True)
            if not (answer := peer.stdout.readline().split()):
                raise SystemExit(f"{words[0]} gave no score for {str(position)!r}")
            return int(answer[-1])

        try:
            score(Position.parse(WON_AT_ONCE, rules))  # once it answers, it has made its table
            yield score
        finally:
            peer.kill()


def seconds(contestant: Contestant, who: str, name: str) -> float:
    rules, is_empty = rules_in(name), name.startswith("empty")
    known = [("", published_score(rules))] if is_empty else reference_scores(name, ROWS[name])
    cases = [(Position.parse(moves, rules), score) for moves, score in known]
    with contestant(rules) as scorer:
        started = time.perf_counter()
        for position, score in cases:
            if (found := scorer(position)) != score:
                raise SystemExit(f"{who} scores {str(position)!r} in {name} {found}, not {score}")
        return time.perf_counter() - started


def seconds_of_copy(source: str, name: str, memory_mb: int | None) -> float:
    """Run one row of this script on the fourfall in another folder."""
    memory = ["--memory-mb", str(memory_mb)] if memory_mb else []
    environment = os.environ | {"PYTHONPATH": source}
    output = subprocess.check_output(
        [sys.executable, __file__, name, *memory], env=environment, text=True
    )
    return float(output.splitlines()[-1].split("|")[3])


def show(title: str, positions: int, ours: float, theirs: float) -> None:
    comparison = (f"{theirs:.2f}", f"{theirs / ours:.1f}") if theirs else ("", "")
    row(title, f"{positions:,}", f"{ours:.2f}", *comparison)


def read_options() -> argparse.Namespace:
    parser = data_parser(__doc__)
    parser.add_argument("rows", nargs="*", help=f"parts of these names: {', '.join(ROWS)}")
    peers = parser.add_mutually_exclusive_group()
    peers.add_argument("--peer", metavar="COMMAND", help="it may hold {columns} and {rows}")
    peers.add_argument("--bitbully", action="store_true", help="BitBully, on the 7x6 rows")
    peers.add_argument("--copy", metavar="FOLDER", help="the src folder of another fourfall")
    parser.add_argument(
        "--memory-mb", type=int, help=f"fourfall's; {STANDARD_MB} on 7x6, and else {OTHER_MB}"
    )
    options = parser.parse_args()
    names = [name for name in ROWS if not options.bitbully or rules_in(name) == STANDARD]
    options.rows = [name for name in names if any(part in name for part in options.rows or [""])]
    if not options.rows:
        parser.error(f"the rows are {', '.join(names)}")
    if options.copy and not Path(options.copy, "fourfall").is_dir():
        parser.error(f"{options.copy} holds no fourfall package")
    return options


def main() -> None:
    options = read_options()
    peer = bitbully if options.bitbully else options.peer and partial(command, options.peer)
    heading("Work", "Positions", "fourfall, s", "Peer, s", "Times as fast")
    results = {}
    for name in options.rows:
        ours = seconds(partial(fourfall, options.memory_mb), "fourfall", name)
        if options.copy:
            theirs = seconds_of_copy(options.copy, name, options.memory_mb)
        else:
            theirs = seconds(peer, "the peer", name) if peer else 0
        results[name] = ROWS[name], ours, theirs
        show(name, *results[name])
    if set(WIDE) <= set(results):
        show("wide, in all", *map(sum, zip(*(results[name] for name in WIDE), strict=True)))


if __name__ == "__main__":
    main()
