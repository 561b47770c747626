"""What a file claims about a position, and whether the solver agrees."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from fourfall._support.checks import quoted
from fourfall.connect4 import Player, Position
from fourfall.connect4.solving.verdict import SIGNS

Scores = Mapping[int | None, int | None]
"""By column, or under `WHOLE` for the position itself. None is a score that is not proven."""

WHOLE = None
SCORE = re.compile(r"[+-]?[0-9]{1,9}")
MOVE_SCORE_KEYS = ("move score", "move_score", "move_scores")
WORD_SIGNS = {result.value: sign for result, sign in SIGNS.items()}
RESULTS = {sign: result for result, sign in SIGNS.items()}


class Labels(NamedTuple):
    """All are for the side to move. `sign` is that of the result."""

    score: int | None = None
    sign: int | None = None
    move_scores: tuple[int | None, ...] = ()

    def can_be_checked(self, found: Scores) -> bool:
        has_one = self.score is not None or self.sign is not None
        is_proven = bool(found) and None not in found.values()
        return is_proven and (has_one or (bool(self.move_scores) and WHOLE not in found))

    def disagreements(self, found: Scores, *, weak: bool) -> Iterator[str]:
        """A `weak` search finds only signs."""
        proven = [score for score in found.values() if score is not None]
        if proven and len(proven) == len(found):
            if self.score is not None:
                yield from _compared("", max(proven), self.score, weak)
            if self.sign not in (None, actual := _sign(max(proven))):
                yield f"the side to move has a {RESULTS[actual]}, which is not what the file says"
        for column, known in enumerate(self.move_scores):
            if known is not None and (score := found.get(column)) is not None:
                yield from _compared(f"in column {column + 1}, ", score, known, weak)


NO_LABELS = Labels()


def of_uci_row(label: str, position: Position) -> Labels:
    """The label is for the first player."""
    sign = WORD_SIGNS[label]
    return Labels(sign=sign if position.turn is Player.FIRST else -sign)


def in_record(record: Mapping[str, object], position: Position) -> Labels:
    """From a JSON object, or from a table's row, whose values are all text."""
    listed = next((record[key] for key in MOVE_SCORE_KEYS if record.get(key)), None)
    move_scores = () if listed is None else _move_scores(listed, position)
    result = str(record.get("result")).strip().lower()
    return Labels(_score(record.get("score")), WORD_SIGNS.get(result), move_scores)


def _score(value: object) -> int | None:
    text = "" if value is None else str(value).strip().removesuffix(".0")
    if text and not SCORE.fullmatch(text):
        raise ValueError(f"its score is {quoted(value)}, which is not a whole number")
    return int(text) if text else None


def _move_scores(listed: object, position: Position) -> tuple[int | None, ...]:
    """A full column's is left out, since every data set has its own mark for that."""
    try:
        values = json.loads(listed) if isinstance(listed, str) else listed
    except (ValueError, RecursionError):
        values = None
    if not isinstance(values, list) or len(values) != position.rules.columns:
        raise ValueError(f"its move scores are {quoted(listed)}, not one number for each column")
    legal = position.legal_moves
    return tuple(_score(value) if c in legal else None for c, value in enumerate(values))


def _compared(place: str, score: int, known: int, weak: bool) -> Iterator[str]:
    if weak and score != _sign(known):
        yield f"{place}it is a {RESULTS[score]}, but the file says {known}"
    elif not weak and score != known:
        yield f"{place}the score is {score}, but the file says {known}"


def _sign(score: int) -> int:
    return (score > 0) - (score < 0)
