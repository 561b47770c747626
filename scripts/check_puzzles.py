"""Check every move of every puzzle against BitBully, an independent solver."""

from collections.abc import Iterator

from bitbully import BitBully, Board

from fourfall.connect4 import Position, Result
from fourfall.connect4.coaching.puzzles import Puzzle, all_puzzles
from fourfall.connect4.coaching.reasons import proof_in

REPORT_EVERY = 200

agent = BitBully()


def faults(puzzle: Puzzle) -> Iterator[str]:
    position, is_win = puzzle.position, puzzle.goal is Result.WIN
    player = position.turn
    for column in puzzle.line:
        scores = scores_in(position)
        if position.turn is player:
            keeping = [each for each in scores if scores[each] >= (1 if is_win else 0)]
            if keeping != [column] or (scores[column] > 0) != is_win:
                yield f"column {column + 1} is not the only way to {puzzle.goal} after {position}"
        elif scores[column] != max(scores.values()):
            yield f"column {column + 1} is not the best defence after {position}"
        position = position.play(column)
    proof = proof_in(position)
    is_settled = proof and proof.player is player and bool(proof.winning_cells) == is_win
    if not (is_settled or position.outcome):
        yield "no reason settles it at the end"


def scores_in(position: Position) -> dict[int, int]:
    return agent.score_all_moves(Board(list(position.moves)))


def main() -> None:
    wrong, total = 0, len(all_puzzles())
    for count, puzzle in enumerate(all_puzzles(), start=1):
        for fault in faults(puzzle):
            wrong += 1
            print(f"{puzzle}: {fault}")
        if count % REPORT_EVERY == 0 or count == total:
            print(f"{count:,} of {total:,} checked, {wrong} wrong", flush=True)
    raise SystemExit(1 if wrong else 0)


if __name__ == "__main__":
    main()
