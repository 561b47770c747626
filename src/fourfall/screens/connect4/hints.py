"""A hint comes in two steps: first the idea, and then the column."""

from fourfall.connect4 import Explanation, Position, Reason, Result
from fourfall.connect4.coaching.sentences import SOON, in_a_row
from fourfall.connect4.game.position import winning_columns
from fourfall.screens.connect4.scene import Note
from fourfall.screens.palette import GOOD

IDEA, COLUMN = 1, 2
_IDEAS = {
    Reason.TWO_THREATS: "Look for a way to make two threats at once.",
    Reason.STACKED_THREATS: "Look for a way to make two threats, one above the other.",
    Reason.FORCED_MOVES: "Make a threat that must be blocked, and then another.",
    Reason.FOLLOWING: "Set things up so that you can play on top of every disc that comes.",
    Reason.ODD_THREAT: "Make a threat high up, and leave the cell beneath it to the other side.",
}
_AIMS = {
    Result.WIN: "You can win from here, but it takes a while. Build lines that are hard to block.",
    Result.DRAW: "You can hold the draw. See which lines the other side is building.",
    Result.LOSS: "The other side can win with perfect play. Block their best line, and hold on.",
    None: "Build lines near the middle, and do not play beneath a cell that wins for them.",
}
WORKING = "Working it out…"


def hint(why: Explanation | None, step: int) -> Note:
    return note(idea(why), why.line[0], step) if why else Note("Hint", WORKING, GOOD)


def note(words: str, column: int, step: int) -> Note:
    if step == IDEA:
        return Note("Hint", f"{words} Ask again for the column.", GOOD)
    return Note(f"Hint: column {column + 1}", words, GOOD)


def idea(why: Explanation) -> str:
    position, line = why.position, why.best_line
    proof = line.proof if line.after <= SOON else None
    reason = proof.reason if proof and proof.player is position.turn else None
    return idea_for(position, reason, why.verdict.result)


def idea_for(position: Position, reason: Reason | None, result: Result | None) -> str:
    if winning_columns(position, position.turn):
        return f"You can make {in_a_row(position.rules)} right now."
    if winning_columns(position, position.turn.opponent):
        return "The other side is about to win. Find where, and block it."
    return _IDEAS[reason] if reason in _IDEAS else _AIMS[result]
