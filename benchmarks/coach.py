"""Check all that the coach says of each mistake in 200 games between neighbouring levels.

Each sentence is read back from its words, and checked on a plain grid or with the solver. None of
the coach's own code takes part in that, and a sentence that is not recognised counts as false.
"""

import argparse
import re
import time
from collections import Counter
from collections.abc import Iterator
from functools import cache, reduce
from itertools import pairwise, product
from pathlib import Path

from report import heading, percentile, row

from fourfall.connect4 import Computer, Level, Player, Position, Result, Solver, explain
from fourfall.connect4.coaching.advice import MOST_GHOSTS, Advice, on_mistake
from fourfall.connect4.coaching.review import history, judge

GAMES, PROMPT_SECONDS, SHORT_PLIES = 200, 0.3, 8
NAMES = {Player.FIRST: "X", Player.SECOND: "O"}
CELLS = set(product(range(7), range(6)))
STEPS = (1, 0), (0, 1), (1, 1), (1, -1)
RUNS = ({(c + n * x, r + n * y) for n in range(4)} for (c, r), (x, y) in product(CELLS, STEPS))
LINES = [run for run in RUNS if run <= CELLS]
ROWS = ["the bottom row"] + [
    f"the {nth} row from the bottom" for nth in ("second", "third", "fourth", "fifth", "sixth")
]
SOLVER = Solver(threads=1)
analyze = cache(SOLVER.analyze)
Cells = set[tuple[int, int]]


def games() -> Iterator[Position]:
    pairs = list(pairwise(Level))
    for number in range(GAMES):
        levels = pairs[number % len(pairs)][:: 1 if number // len(pairs) % 2 else -1]
        sides = [Computer(x, seed=2 * number + i, solver=SOLVER) for i, x in enumerate(levels)]
        game = Position()
        while not game.outcome:
            game = game.play(sides[game.ply % 2].choose(game))
        yield game


@cache
def discs(position: Position, player: Player | None) -> Cells:
    return {cell for cell in CELLS if position[cell] is player}


def gaps(own: Cells, empty: Cells) -> Cells:
    return {cell for line in LINES if len(line - own) == 1 for cell in line - own} & empty


def threats(position: Position, player: Player) -> Cells:
    return gaps(discs(position, player), discs(position, None))


def next_cells(position: Position) -> Cells:
    return {(column, position.height(column)) for column in position.legal_moves}


def following_works(start: Position, must_win: bool) -> bool:
    """For the side that has just moved, against every reply."""

    @cache
    def holds(position: Position) -> bool:
        if position.outcome:
            return bool(position.outcome.winner) or not must_win
        replies = ((column, position.play(column)) for column in position.legal_moves)
        return all(c in reply.legal_moves and holds(reply.play(c)) for c, reply in replies)

    return holds(start)


def does(position: Position, column: int, deed: str, line: tuple[int, ...] = ()) -> bool:
    """Whether the move in a column does what the words say."""
    us, them, after = position.turn, position.turn.opponent, position.play(column)
    cell, verdict = (column, position.height(column)), analyze(position)[column]
    made = threats(after, us) - threats(position, us)
    urgent = threats(after, us) & next_cells(after)
    height = next((n for n, words in enumerate(ROWS) if words in deed), 0)
    waiting = {gap for gap in made - urgent if gap[1] == height}
    theirs = threats(position, them)
    prevented = gaps(discs(position, them) | {cell}, discs(after, None)) - theirs
    if found := re.fullmatch(r"win in ([234]) moves (.*)", deed):
        turns = [reduce(Position.play, line[:n], position) for n in range(1, len(line), 2)]
        ways = {
            "with two threats at once": len(urgent) > 1,
            "with one threat on top of another": any(
                (c, r + 1) in threats(after, us) for c, r in urgent
            ),
            "with one threat after another": bool(urgent)
            and all(threats(turn, us) & next_cells(turn) for turn in turns),
            "by setting a trap": True,
        }
        is_win = verdict.result is Result.WIN and verdict.plies == 2 * int(found[1]) - 1
        return is_win and ways[found[2]]
    if found := re.fullmatch(r"(win|hold the draw) by answering every disc on top of it", deed):
        return following_works(after, found[1] == "win")
    ways_left = {
        side: sum(cell in run and not run & discs(position, side.opponent) for run in LINES)
        for side in Player
    }
    place, other = ROWS[height], NAMES[them]
    claims = {
        "make four in a row": cell in threats(position, us),
        "block four in a row": cell in theirs,
        "block the threat that was waiting there": cell in theirs,
        f"make a threat in {place}, lower down than one that {other} made": any(
            c == gap[0] and r > height for c, r in theirs for gap in waiting
        ),
        f"make a threat in {place}, a good row for the {us} player": bool(waiting)
        and (height % 2 == 0) == (us is Player.FIRST),
        f"make a threat that waits in {place}": bool(waiting),
        f"make a threat that {other} must block at once": bool(made & urgent),
        f"stop {other} from making a threat in {place}": any(r == height for _, r in prevented),
        f"take a cell that is part of {ways_left[us]} ways to make four in a row": True,
        "take the middle, which is part of the most lines": not position.ply and column == 3,
        f"spoil {ways_left[them]} ways for {other} to make four in a row": True,
    }
    return claims.get(deed, False)


def loses_soon(position: Position, column: int) -> bool:
    verdict = analyze(position)[column]
    return verdict.result is Result.LOSS and verdict.plies <= SHORT_PLIES


def keeps(position: Position, column: int) -> bool:
    verdicts = analyze(position)
    return verdicts[column].result is max(verdicts.values(), key=lambda v: v.score).result


def is_true_of_mistake(before: Position, played: int, said: Advice, sentence: str) -> bool:
    verdicts, after, other = analyze(before), before.play(played), NAMES[before.turn.opponent]
    if found := re.fullmatch(
        rf"It lets {other} play column (\d)(?:, and then| and) (.*)", sentence
    ):
        reply = int(found[1]) - 1
        return keeps(after, reply) and does(after, reply, found[2], said.line[1:])
    if found := re.fullmatch(rf"It lets {other} take column (\d) first", sentence):
        return keeps(after, int(found[1]) - 1) and keeps(before, int(found[1]) - 1)
    if found := re.fullmatch(r"Column (\d) (.*)", sentence):
        column, rest = int(found[1]) - 1, found[2]
        is_better = verdicts[column].score > verdicts[played].score
        if rest.startswith("was better, to "):
            return is_better and does(before, column, rest.removeprefix("was better, to "))
        claims = {
            "would have avoided that": not loses_soon(before, column),
            "would have held out longer": verdicts[column].result is Result.LOSS,
            "was better, for a reason too deep for a simple rule": True,
        }
        return is_better and claims.get(rest, False)
    endings = {Result.LOSS: "win in the end", Result.DRAW: "escape with a draw"}
    return sentence == f"It lets {other} {endings.get(verdicts[played].result)}"


def is_true_of_board(position: Position, said: Advice, sentence: str) -> bool:
    us, them = position.turn, position.turn.opponent
    we, they, verdicts = NAMES[us], NAMES[them], analyze(position)
    top = max(verdicts.values(), key=lambda verdict: verdict.score)
    under = {(c, r + 1) for c, r in next_cells(position)} & said.cells
    urgent = threats(position, them) & next_cells(position)
    if found := re.fullmatch(
        rf"(?:After the right move, )?{we} can (.*?)(?: right now)?", sentence
    ):
        return does(position, said.columns[0], found[1], said.line)
    if found := re.fullmatch(
        rf"(A wrong|Even the best|A disc).* lets {they} (win in .*)", sentence
    ):
        among = {
            "A wrong": [c for c in verdicts if verdicts[c] != top],
            "Even the best": [c for c in verdicts if verdicts[c] == top],
            "A disc": [c for c in verdicts if f"column {c + 1} " in sentence],
        }
        starts = [position.play(column) for column in among[found[1]]]
        return any(does(start, c, found[2]) for start in starts for c in start.legal_moves)
    if found := re.fullmatch(
        r"(?:Play c|Start in c|C)olumn (\d(?:(?:, | or )\d)*) ?(.*)", sentence
    ):
        named = [verdicts[int(digit) - 1] for digit in re.findall(r"\d", found[1])]
        results = {"keeps the win": Result.WIN, "holds the draw": Result.DRAW, "": top.result}
        if found[2] in results and top.result is not Result.LOSS:
            return all(verdict.result is results[found[2]] for verdict in named)
        return found[2] in ("", "holds out longest") and all(verdict == top for verdict in named)
    if found := re.fullmatch(rf"{they} has two in (.*), with room on both sides", sentence):
        height = ROWS.index(found[1]) if found[1] in ROWS else -1
        spans = ([(c + n, height) for n in range(5)] for c in range(3))
        return any(
            len(set(span[1:4]) & discs(position, them)) == 2
            and len(set(span) & next_cells(position)) == 3
            for span in spans
        )
    if found := re.fullmatch(rf"A disc in column (.*) lets {they} win on top of it", sentence):
        named = {int(digit) - 1 for digit in re.findall(r"\d", found[1])}
        return named == {column for column, _ in under & threats(position, them)}
    claims = {
        f"{they} can make four in a row next, so {we} must block it": len(urgent) == 1,
        f"{they} can win in more than one place, and {we} can block only one": len(urgent) > 1,
        f"Playing just under the marked threat lets {they} block it": under & threats(position, us),
        "Every column leads to the same result with best play": all(
            keeps(position, column) for column in verdicts
        ),
        "The reason lies too deep for a simple rule": True,
    }
    return bool(claims.get(sentence))


def shows_how(before: Position, played: int, said: Advice) -> bool:
    """The ghosts play the loss out. An eighth disc would be one too many, so it is only marked."""
    end, winner = reduce(Position.play, said.line, before), before.turn.opponent
    if said.line[0] != played or end.outcome:
        return said.line[0] == played and end.outcome.winner is winner
    return len(said.line) == MOST_GHOSTS and bool(
        threats(end, winner) & next_cells(end) & said.cells
    )


def tally(before: Position, played: int, lesson: Advice, hint: Advice) -> dict[str, int]:
    of_move, of_board = (said.words(NAMES.get)[:-1].split(". ") for said in (lesson, hint))
    false = [s for s in of_move if not is_true_of_mistake(before, played, lesson, s)]
    false += [s for s in of_board if not is_true_of_board(before, hint, s)]
    for sentence in false:
        print(f"False at {before}, before column {played + 1}: {sentence}")
    is_quick, is_deep = loses_soon(before, played), "too deep" in of_move[-1]
    return {
        "Mistakes": 1,
        "Sentences checked": len(of_move) + len(of_board),
        "False or unrecognised sentences": len(false),
        "Texts of more than three sentences": max(len(of_move), len(of_board)) > 3,
        "Lines of more than seven ghosts": max(len(lesson.line), len(hint.line)) > MOST_GHOSTS,
        "Mistakes that lose within four moves": is_quick,
        "Of those, shown on the board": is_quick and shows_how(before, played, lesson),
        "Reviews with a concrete reason": not is_deep or " play column " in of_move[0],
        'Reviews with no "too deep" at all': not is_deep,
        "Hints with a concrete reason": not re.match("The reason lies|Every column", of_board[0]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=Path, help="a file of games, in place of playing them")
    path = parser.parse_args().games
    counts, times = Counter[str](), []
    for game in map(Position.parse, path.read_text().split()) if path else games():
        coach = Solver(threads=1)  # the checker's searches must not speed it up
        coach.solve(Position.parse("274552224131661"))  # loads the engine off the clock
        for before, played in zip(history(game), game.moves, strict=False):
            started = time.process_time()
            hint = explain(before, solver=coach).advice
            times.append(time.process_time() - started)
            move = judge(before, played, analyze(before))
            if not move.kept_result:
                lesson = on_mistake(before, move, analyze(before), analyze(before.play(played)))
                counts.update({k: int(n) for k, n in tally(before, played, lesson, hint).items()})
    heading("Measure", "Figure")
    for name, count in counts.items():
        row(name, count)
    row(f"`explain`, 99th percentile of {len(times):,}, s", f"{percentile(times, 0.99):.3f}")
    row(f"Within {PROMPT_SECONDS} s", f"{sum(t <= PROMPT_SECONDS for t in times) / len(times):.1%}")


if __name__ == "__main__":
    main()
