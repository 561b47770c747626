"""Mine the puzzles from seeded games between the computer's levels.

    python scripts/mine_puzzles.py src/fourfall/connect4/coaching/puzzles.txt

A new file changes which puzzle each date gets. Check it with `check_puzzles.py`.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from fourfall.connect4 import Computer, Level, Player, Position, Reason, Result, Solver
from fourfall.connect4.coaching.puzzles import Puzzle
from fourfall.connect4.coaching.reasons import forcing_win, proof_in
from fourfall.connect4.game.position import winning_columns

WANTED = 3_020
DISCS = range(12, 31)
FEWEST_COLUMNS, MOST_MOVES = 4, 4
# No mix of goal, theme and difficulty may crowd out the others. Few of the plainest are needed.
MOST_OF_A_KIND, MOST_OF_A_THEME = 400, 750
MOST_OF_A_PLAIN_THEME = {Reason.WIN: 120, Reason.BLOCK: 300}
TRIES = 2  # a level must solve a puzzle this often, so that luck counts for little
OPENING_COLUMNS, OPENING_PLIES = (1, 2, 2, 3, 3, 3, 4, 4, 5), 3
# Weak players allow the tactics that strong ones avoid, and those are cheap to spot.
WEAK_GAMES, WEAK_LEVELS, FORCING_PLIES = 2, slice(1, 3), 2 * MOST_MOVES + 1
NODES = 150_000  # a position that needs more is passed over

solver = Solver(threads=1, memory_mb=32)
judges = [Computer(level, seed=0) for level in Level if level is not Level.BEST]
chance = random.Random(0)


def game(pool: list[Computer]) -> list[Position]:
    """The positions of one game that have a suitable number of discs."""
    players, positions = chance.choices(pool, k=2), [Position()]
    while not (position := positions[-1]).outcome and position.ply < DISCS[-1]:
        is_opening = position.ply < OPENING_PLIES
        player = players[position.ply % 2]
        column = chance.choice(OPENING_COLUMNS) if is_opening else player.choose(position)
        positions.append(position.play(column))
    return [p for p in positions if p.ply in DISCS and len(p.legal_moves) >= FEWEST_COLUMNS]


def candidates() -> Iterator[list[Position]]:
    """The positions that are worth a look, a game at a time."""
    while True:
        yield game(judges[1:])
        for _ in range(WEAK_GAMES):
            yield list(filter(has_tactic, game(judges[WEAK_LEVELS])))


def has_tactic(position: Position) -> bool:
    is_quiet = not any(winning_columns(position, player) for player in Player)
    return is_quiet and bool(forcing_win(position, FORCING_PLIES))


def only_move(position: Position) -> tuple[int, Result] | None:
    """The one move that wins or, if none does, the one that draws."""
    verdicts = solver.analyze(position, weak=True, nodes=NODES)
    if any(verdict.result is None for verdict in verdicts.values()):
        return None
    for goal in Result.WIN, Result.DRAW:
        if columns := [column for column in verdicts if verdicts[column].result is goal]:
            return (columns[0], goal) if len(columns) == 1 else None
    return None


def best_defences(position: Position) -> list[int]:
    verdicts = solver.analyze(position, nodes=NODES)
    if not all(verdict.exact for verdict in verdicts.values()):
        return []
    best = max(verdict.score for verdict in verdicts.values())
    return [column for column, verdict in verdicts.items() if verdict.score == best]


def solution(position: Position, moves_left: int) -> tuple[list[Position], Result] | None:
    """The positions along a line of only moves that ends in a reason, and its result."""
    if not (found := only_move(position)):
        return None
    after, goal = position.play(found[0]), found[1]
    if after.outcome:
        return ([position, after], goal) if moves_left == MOST_MOVES else None
    if (proof := proof_in(after)) and bool(proof.winning_cells) == (goal is Result.WIN):
        return [position, after], goal
    for column in best_defences(after)[:2] if moves_left > 1 else ():
        if rest := solution(after.play(column), moves_left - 1):
            return [position, after, *rest[0]], goal
    return None


def theme_of(steps: list[Position]) -> Reason:
    start, end = steps[0], steps[-1]
    if end.outcome:
        return Reason.WIN
    if winning_columns(start, start.turn.opponent):
        return Reason.BLOCK
    if len(steps) > 2 and all(winning_columns(step, start.turn) for step in steps[1::2]):
        return Reason.FORCED_MOVES
    return proof_in(end).reason


def difficulty_of(steps: list[Position]) -> int:
    turns = list(zip(steps[::2], steps[1::2], strict=True)) * TRIES
    return sum(
        any(judge.choose(before) != after.moves[-1] for before, after in turns) for judge in judges
    )


def mirrored(position: Position) -> Position:
    return Position.parse("".join(str(7 - column) for column in position.moves))


def puzzles() -> Iterator[Puzzle]:
    """No two pass through the same position, or its mirror image. A game gives a theme once."""
    seen, counts = set[Position](), Counter()
    for positions in candidates():
        themes = set[Reason]()
        for position in positions:
            if position in seen or not (found := solution(position, MOST_MOVES)):
                continue
            steps, goal = found
            theme = theme_of(steps)
            is_full = counts[goal, theme] >= MOST_OF_A_PLAIN_THEME.get(theme, MOST_OF_A_THEME)
            if is_full or theme in themes or not seen.isdisjoint(steps):
                continue
            kind = goal, theme, difficulty_of(steps)
            if counts[kind] < MOST_OF_A_KIND:
                themes.add(theme)
                counts.update([kind, (goal, theme)])
                seen.update(steps, map(mirrored, steps))
                yield Puzzle(str(position), steps[-1].moves[position.ply :], *kind)


if __name__ == "__main__":
    with Path(sys.argv[1]).open("w", buffering=1, newline="\n") as file:
        for _, puzzle in zip(range(WANTED), puzzles(), strict=False):
            print(puzzle, file=file)
