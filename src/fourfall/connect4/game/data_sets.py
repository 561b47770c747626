"""Boards as data sets write them: Kaggle's lists and objects, and the rows of the UCI set."""

import json
import re
from dataclasses import replace

from fourfall._support.checks import quoted
from fourfall.connect4.errors import NotationError
from fourfall.connect4.game.rules import Rules

UCI_CELLS = "bxo"  # in the order of the codes

_NUMBERS = re.compile(r"[\"']?[\[(]?([012\s,;]+)[\])]?[\"']?")
_UCI = re.compile(r"([bxo,]+?)(?:,(win|draw|loss))?")
_JSON = re.compile(r"\{|\[\s*\[")
_RULE_KEYS = {"columns": "columns", "rows": "rows", "connect": "connect", "inarow": "connect"}


def numbers_in(text: str) -> list[int] | None:
    """If the text holds only noughts, ones and twos, which may be cells or may be moves."""
    found = _NUMBERS.fullmatch(text.strip())
    return [int(mark) for mark in found[1] if mark.isdigit()] if found else None


def uci_cells(text: str, rules: Rules) -> list[int] | None:
    """Such a row goes up each column in turn. It is too long to be a game in three columns."""
    if not (found := _UCI.fullmatch(text.replace(" ", "").strip())):
        return None
    marks = found[1].replace(",", "")
    if len(marks) != rules.cells:
        if found[2]:
            raise NotationError(f"a UCI row has {rules.cells} cells, but this has {len(marks)}")
        return None
    from_the_top = "".join(marks[row :: rules.rows] for row in reversed(range(rules.rows)))
    return [*map(UCI_CELLS.index, from_the_top)]


def uci_label(text: str) -> str:
    """Of a text that is a valid position. It is for the first player, and may be empty."""
    found = _UCI.fullmatch(text.replace(" ", "").strip())
    return (found[2] or "") if found else ""


def is_json(text: str) -> bool:
    return bool(_JSON.match(text.lstrip()))


def record_in(text: str) -> dict[str, object]:
    """A JSON object. A list of rows counts as one that holds only a `board`."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise NotationError(f"it starts like JSON, but is not: {error}") from None
    return value if isinstance(value, dict) else {"board": value}


def rules_in(record: dict[str, object], rules: Rules) -> Rules:
    """An object may name its own, and a board in rows shows its size."""
    named = record.get("rules", record)
    if not isinstance(named, dict):
        raise NotationError(f"the rules must be an object, not {quoted(named)}")
    sizes = {ours: named[key] for key, ours in _RULE_KEYS.items() if key in named}
    match record.get("board"):
        case [list(top), *below]:
            sizes = {"columns": len(top), "rows": len(below) + 1} | sizes
    return replace(rules, **sizes)
