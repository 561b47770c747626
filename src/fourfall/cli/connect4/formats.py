"""The ways in which a verdict is printed, and how a resumed file is read back."""

import json
import re
from dataclasses import asdict

from fourfall.batch.positions import Entry, written
from fourfall.connect4 import Position, Verdict
from fourfall.connect4.game.diagram import LETTERS
from fourfall.console import analysis


def title(entry: Entry) -> str:
    """The position, and a diagram in the letters that it was given in."""
    return str(entry.position).translate(str.maketrans(LETTERS, entry.letters)) or "Empty board"


def as_sentence(entry: Entry, verdict: Verdict) -> str:
    return f"{title(entry)}  {analysis.describe(entry.position, verdict, entry.letters)}"


def as_data(entry: Entry, verdict: Verdict) -> str:
    """The format that files are read in. What is not exact goes in a comment."""
    return f"{written(entry.position)} {verdict.score if verdict.exact else f'# {verdict}'}"


def identity(position: Position) -> dict[str, object]:
    return {"position": str(position), "rules": asdict(position.rules)}


def as_json(entry: Entry, verdict: Verdict) -> str:
    return json.dumps(identity(entry.position) | asdict(verdict))


def _json_start(position: Position) -> str:
    return json.dumps(identity(position)).removesuffix("}") + ","


def start_of(position: Position, is_json: bool) -> str:
    return _json_start(position) if is_json else f"{written(position)} "


def score_in(line: str, is_json: bool) -> int | None:
    score = re.search(r'"score": (-?\d+)' if is_json else r"^\S+ (-?\d+)$", line)
    return int(score[1]) if score else None
