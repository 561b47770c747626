"""Build the 7x6 opening book with fourfall's own solver. Stop it at any time: it resumes.

First it solves every position of 8 plies, and works the shallower ones out from those. Then it
goes deeper, into the positions that players are most likely to reach, and keeps the slow ones.
"""

import argparse
import heapq
import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from fourfall._support.searching import usable_cores
from fourfall.connect4 import Position, Solver
from fourfall.connect4.solving import book
from fourfall.connect4.solving.verdict import obvious_bounds

SAVE_SECONDS = 30
MAX_RECORDS = 2_000_000 // book.RECORD_BYTES
NEIGHBOURS = 500  # positions in a row that one solver takes, so that they share its table
QUICK_NODES = 300_000  # a position that takes fewer needs no record
# How likely a player is to choose a move, beside the best one.
PER_POINT_LOST, RESULT_LOST = 0.5, 0.3


class Builder:
    def __init__(self) -> None:
        self.scores = book.decode(book.PATH.read_bytes()) if book.PATH.exists() else {}
        self.stop = Event()
        self._saved = time.monotonic()

    def save(self) -> None:
        draft = book.PATH.with_suffix(".draft")
        draft.write_bytes(book.encode(self.scores.copy()))
        draft.replace(book.PATH)
        self._saved = time.monotonic()
        print(f"{len(self.scores):,} positions", flush=True)

    def save_if_due(self) -> None:
        if time.monotonic() > self._saved + SAVE_SECONDS:
            self.save()

    def score(self, position: Position) -> int | None:
        if position.outcome:
            return obvious_bounds(position).lower
        return self.scores.get(book.key_of(position))

    def record(self, position: Position, solver: Solver) -> int | None:
        score = solver.solve(position, stop=self.stop).score
        if score is not None:
            self.scores[book.key_of(position)] = score
        return score

    def complete(self, cores: int, memory_mb: int) -> None:
        *shallower, last = positions_by_ply(book.COMPLETE_PLIES)
        missing = [position for position in last if self.score(position) is None]
        runs = iter([missing[at : at + NEIGHBOURS] for at in range(0, len(missing), NEIGHBOURS)])

        def work() -> None:
            solver = Solver(threads=1, memory_mb=memory_mb // cores, book=False)
            for position in itertools.chain.from_iterable(runs):
                if self.record(position, solver) is None:
                    return

        with ThreadPoolExecutor(cores) as pool:
            workers = [pool.submit(work) for _ in range(cores)]
            try:
                while not all(worker.done() for worker in workers):
                    time.sleep(1)
                    self.save_if_due()
            except KeyboardInterrupt:
                self.stop.set()
                raise
        for worker in workers:
            worker.result()
        for position in itertools.chain.from_iterable(reversed(shallower)):
            self.scores[book.key_of(position)] = max(-self.score(c) for c in children(position))

    def deepen(self, solver: Solver, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        ties = itertools.count()
        likeliest = [(-1.0, next(ties), Position())]
        seen = set()
        while likeliest and time.monotonic() < deadline and len(self.scores) < MAX_RECORDS:
            priority, _, position = heapq.heappop(likeliest)
            if book.key_of(position) in seen or position.ply == book.DEEPEST_PLY:
                continue
            seen.add(book.key_of(position))
            scores = {child: -self._solved(child, solver) for child in children(position)}
            for child, score in scores.items():
                if book.key_of(child) in self.scores:
                    odds = likelihood(score, max(scores.values()))
                    heapq.heappush(likeliest, (priority * odds, next(ties), child))
            self.save_if_due()

    def _solved(self, position: Position, solver: Solver) -> int:
        score = self.score(position)
        if score is None:
            score = solver.solve(position, nodes=QUICK_NODES).score
        return self.record(position, solver) if score is None else score


def children(position: Position) -> list[Position]:
    return [position.play(column) for column in position.legal_moves]


def positions_by_ply(plies: int) -> list[list[Position]]:
    """The unfinished games of each length, without mirror images, and with siblings together."""
    layers = [[Position()]]
    for _ in range(plies):
        grown = (child for parent in layers[-1] for child in children(parent) if not child.outcome)
        layers.append(list({book.key_of(child): child for child in grown}.values()))
    return layers


def likelihood(score: int, best: int) -> float:
    keeps_result = (score > 0, score < 0) == (best > 0, best < 0)
    return PER_POINT_LOST ** (best - score) * (1 if keeps_result else RESULT_LOST)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cores", type=int, default=usable_cores())
    parser.add_argument("--memory-mb", type=int, default=4096)
    parser.add_argument("--deepen-minutes", type=float, default=20)
    options = parser.parse_args()
    builder = Builder()
    try:
        builder.complete(options.cores, options.memory_mb)
        solver = Solver(threads=options.cores, memory_mb=options.memory_mb, book=False)
        builder.deepen(solver, options.deepen_minutes * 60)
    except KeyboardInterrupt:
        print("Stopped. Run it again to go on.")
    finally:
        builder.save()


if __name__ == "__main__":
    main()
