"""A game review as text. What a person can learn from comes first."""

import textwrap
from collections.abc import Callable

from fourfall.connect4 import Explanation, Grade, Judgement, Player, Position, Review
from fourfall.connect4.coaching import sentences
from fourfall.connect4.coaching.explanation import findings_of
from fourfall.connect4.coaching.review import history
from fourfall.connect4.game.diagram import SYMBOLS
from fourfall.connect4.game.rules import Cell
from fourfall.console.explanation import TEXT_WIDTH
from fourfall.screens.connect4 import wording

Explainer = Callable[[Position], Explanation]


def draw(position: Position, review: Review, explain: Explainer) -> str:
    if not review.judgements:
        return "No move has been played yet."
    first_misses: dict[frozenset[Cell], Judgement] = {}  # a line missed again is shown only once
    for judgement in sorted(review.judgements, key=lambda judgement: judgement.kept_result):
        if judgement.cells:
            first_misses.setdefault(judgement.cells, judgement)
    line = history(position)
    parts = [_with_line(miss, line[miss.ply + 1]) for miss in first_misses.values()]
    parts += [_why(j, line[j.ply], explain) for j in review.judgements if not j.kept_result]
    if deciding := review.deciding_move:
        parts.append(f"The game turned at {_name(deciding)}. {wording.comment(deciding)}")
    else:
        parts.append("No move changed the result.")
    shares = ", ".join(f"{SYMBOLS[player]} {review.accuracy(player):.0%}" for player in Player)
    parts.append(f"Accuracy: {shares}.")
    parts.append("\n".join(["Move  Side  Column  Grade     Then", *map(_row, review.judgements)]))
    if not all(judgement.exact for judgement in review.judgements):
        parts.append("A grade with ? is an estimate: there was no time for a proof. See --seconds.")
    return "\n\n".join(parts)


def _name(judgement: Judgement) -> str:
    return wording.move_name(judgement, SYMBOLS[judgement.player])


def _why(judgement: Judgement, before: Position, explain: Explainer) -> str:
    """What a mistake or a blunder allowed, and why the better move works."""
    text = wording.comment(judgement)
    if judgement.exact:
        _, allowed = findings_of(explain(before.play(judgement.column)))
        _, better = findings_of(explain(before))
        text = sentences.mistake(before, judgement, better, allowed, SYMBOLS.__getitem__)
    return textwrap.fill(f"A {judgement.grade} at {_name(judgement)}. {text}", TEXT_WIDTH)


def _with_line(judgement: Judgement, after: Position) -> str:
    """The board just after the move, with the line in brackets."""
    rows = [
        "".join(
            ("[{}]" if (column, row) in judgement.cells else " {} ").format(
                SYMBOLS[after[column, row]]
            )
            for column in range(after.rules.columns)
        )
        for row in reversed(range(after.rules.rows))
    ]
    labels = "".join(f"{column + 1:^3}" for column in range(after.rules.columns))
    return "\n".join(
        [
            f"At {_name(judgement)}: {judgement.lesson}",
            *(f"  {r}".rstrip() for r in [*rows, labels]),
        ]
    )


def _row(judgement: Judgement) -> str:
    grade = judgement.grade + ("" if judgement.exact else "?")
    lesson = "" if judgement.grade is Grade.BEST else judgement.lesson
    start = f"{judgement.ply // 2 + 1:4}  {SYMBOLS[judgement.player]:4}  {judgement.column + 1:<6}"
    return f"{start}  {grade:8}  {judgement.verdict!s:13} {lesson}".rstrip()
