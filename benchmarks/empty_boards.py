"""Solve empty boards, and check them against the published table."""

import argparse
import threading
import time

from report import data_parser, heading, published_score, ready_solver, row, rules_in

from fourfall._support.searching import usable_cores
from fourfall.connect4 import Position, Progress, Rules, Verdict
from fourfall.connect4.solving.solver import DEFAULT_MEMORY_MB
from fourfall.connect4.solving.verdict import bounds_from


def solve(rules: Rules, options: argparse.Namespace) -> tuple[Verdict, Progress, float]:
    """The verdict, the last report of progress, and the seconds taken."""
    solver = ready_solver(rules, options.threads, options.memory_mb)
    last = Progress(nodes=0, seconds=0, compiling=False, verdicts={}, proven=None)

    def remember(progress: Progress) -> None:
        nonlocal last
        last = progress

    # With `seconds=`, the solver would keep part of the time for an estimate.
    stop = threading.Event()
    timer = threading.Timer(options.seconds, stop.set)
    started = time.perf_counter()
    timer.start()
    try:
        verdict = solver.solve(Position(rules), weak=options.weak, stop=stop, on_progress=remember)
    finally:
        timer.cancel()
    return verdict, last, time.perf_counter() - started


def outcome(verdict: Verdict, progress: Progress, weak: bool) -> str:
    if verdict.exact:
        return f"{verdict.result} at ply {verdict.plies}"
    if weak and verdict.result:
        return verdict.result
    return f"unfinished: {progress.proven or 'no result ruled out'}, after {progress.nodes:,} nodes"


def compared(verdict: Verdict, published: int | None) -> str:
    if published is None:
        return "not in the table"
    if verdict.result is None:
        return f"score {published}"
    bounds = bounds_from(verdict)
    return "agrees" if bounds.lower <= published <= bounds.upper else "DISAGREES"


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("sizes", nargs="+", type=rules_in, help="columns by rows, such as 4x14")
    parser.add_argument("--seconds", type=float, default=120, help="for each board")
    parser.add_argument("--threads", type=int, default=usable_cores())
    parser.add_argument("--memory-mb", type=int, default=DEFAULT_MEMORY_MB)
    parser.add_argument("--weak", action="store_true", help="prove only who wins")
    options = parser.parse_args()
    heading("Board", "For the first player", "Seconds", "Published")
    checks = []
    for rules in options.sizes:
        verdict, progress, seconds = solve(rules, options)
        checks.append(compared(verdict, published_score(rules)))
        size = f"{rules.columns}x{rules.rows}"
        row(size, outcome(verdict, progress, options.weak), f"{seconds:.1f}", checks[-1])
    if "DISAGREES" in checks:
        raise SystemExit("A result differs from the published one.")


if __name__ == "__main__":
    main()
