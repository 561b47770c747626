"""Verdicts in words, and a board with a verdict beneath each column."""

from collections.abc import Callable, Mapping

from fourfall.connect4 import Player, Position, Result, Rules, Verdict
from fourfall.connect4.game.diagram import LETTERS, symbols
from fourfall.connect4.game.notation import name_columns
from fourfall.connect4.game.rules import Cell
from fourfall.connect4.solving.verdict import RESULT_WORDS, in_two_parts

COLUMN_WIDTH = 7

Paint = Callable[[str, Player | Result | None], str]
"""Colours a piece of text that stands for a player's disc or for a result."""


def plain(text: str, _meaning: Player | Result | None) -> str:
    return text


def describe(position: Position, verdict: Verdict, letters: str = LETTERS) -> str:
    """Such as "X to move: Win in 21 (score 1)"."""
    mover = symbols(letters)[position.turn]
    score = "not proven" if verdict.result is None else "length not proven"
    if verdict.exact:
        score = f"score {verdict.score}"
    if position.outcome:
        return f"{_ending(position.outcome.winner, letters)} ({score} for {mover})"
    return f"{mover} to move: {verdict} ({score})"


def draw(
    position: Position,
    verdicts: Mapping[int, Verdict],
    paint: Paint = plain,
    letters: str = LETTERS,
) -> str:
    discs = symbols(letters)
    lines = board_lines(position.rules, lambda cell: (discs[position[cell]], position[cell]), paint)
    if verdicts:
        labels = [_label(verdicts.get(column), paint) for column in range(position.rules.columns)]
        lines += ["".join(words).rstrip() for words in zip(*labels, strict=True)]
    board = "\n".join(lines).rstrip()
    return f"{board}\n\n{_summary(position, verdicts, letters)}"


def board_lines(
    rules: Rules, label: Callable[[Cell], tuple[str, Player | None]], paint: Paint
) -> list[str]:
    """The rows and the columns' numbers. `label` gives a cell's text, and whose it is."""
    columns = range(rules.columns)
    lines = [
        [_cell(*label((c, row)), paint) for c in columns] for row in reversed(range(rules.rows))
    ]
    lines.append(["-" * COLUMN_WIDTH for _ in columns])
    lines.append([_cell(str(column + 1), None, paint) for column in columns])
    return ["".join(cells).rstrip() for cells in lines]


def _cell(text: str, meaning: Player | Result | None, paint: Paint) -> str:
    return text.center(COLUMN_WIDTH).replace(text, paint(text, meaning), 1)


def _label(verdict: Verdict | None, paint: Paint) -> tuple[str, str]:
    """A verdict on two lines."""
    first, second = in_two_parts(verdict) if verdict else ("full", "")
    result = verdict.result if verdict else None
    return _cell(first, result, paint), _cell(second, result, paint)


def _summary(position: Position, verdicts: Mapping[int, Verdict], letters: str) -> str:
    if position.outcome:
        return f"{_ending(position.outcome.winner, letters)}."
    mover = f"{symbols(letters)[position.turn]} to move."
    scores = {column: v.score for column, v in verdicts.items() if v.score is not None}
    results = {verdict.result for verdict in verdicts.values()}
    if None in results:
        return f"{mover} The search stopped early: only Win, Draw and Lose are proven."
    if len(scores) < len(verdicts):
        top = next(result for result in Result if result in results)
        columns = name_columns(
            [c for c in verdicts if verdicts[c].result is top], playable=verdicts
        )
        return f"{mover} Best result: {columns} ({RESULT_WORDS[top]})."
    best = [column for column, score in scores.items() if score == max(scores.values())]
    return f"{mover} Best: {name_columns(best, playable=verdicts)} ({verdicts[best[0]]})."


def _ending(winner: Player | None, letters: str) -> str:
    return (
        f"The game is over: {f'{symbols(letters)[winner]} has won' if winner else 'it is a draw'}"
    )
