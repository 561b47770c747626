"""The ways in which a verdict is printed, and how a resumed file is read back."""

import json
import re
from dataclasses import asdict

from fourfall.batch.positions import Entry, written
from fourfall.connect4 import Position, Verdict
from fourfall.connect4.game.diagram import LETTERS
from fourfall.connect4.solving.verdict import RESULT_WORDS, SIGNS
from fourfall.console import analysis

WEAK_HEADING = "# Weak results: who wins, and not how soon"


def title(entry: Entry) -> str:
    """The position, and a diagram in the letters that it was given in."""
    return str(entry.position).translate(str.maketrans(LETTERS, entry.letters)) or "Empty board"


def as_sentence(entry: Entry, verdict: Verdict) -> str:
    return f"{title(entry)}  {analysis.describe(entry.position, verdict, entry.letters)}"


def as_data(entry: Entry, verdict: Verdict, weak: bool) -> str:
    """The format that files are read in. What is not an exact score goes in a comment."""
    if weak and verdict.result:
        return f"{written(entry.position)} # {RESULT_WORDS[verdict.result]}"
    return f"{written(entry.position)} {verdict.score if verdict.exact else f'# {verdict}'}"


def identity(position: Position, weak: bool) -> dict[str, object]:
    """The mark of a weak answer comes first, so that the other kind of run cannot resume it."""
    mark: dict[str, object] = {"weak": True} if weak else {}
    return mark | {"position": str(position), "rules": asdict(position.rules)}


def as_json(entry: Entry, verdict: Verdict, weak: bool) -> str:
    return json.dumps(identity(entry.position, weak) | asdict(verdict))


def start_of(position: Position, is_json: bool, weak: bool) -> str:
    if is_json:
        return json.dumps(identity(position, weak)).removesuffix("}") + ","
    return f"{written(position)} "


def score_of(verdict: Verdict, weak: bool) -> int | None:
    """The score, or its sign if `weak`. None if that is not proven."""
    return SIGNS[verdict.result] if weak and verdict.result else verdict.score


def score_in(line: str, is_json: bool, weak: bool) -> int | None:
    """The same as `score_of`, from a line that an earlier run wrote."""
    if weak:
        for result, word in RESULT_WORDS.items():
            if f'"result": "{result}"' in line if is_json else line.endswith(f" # {word}"):
                return SIGNS[result]
        return None
    score = re.search(r'"score": (-?\d+)' if is_json else r"^\S+ (-?\d+)$", line)
    return int(score[1]) if score else None
