"""Put a reason into one to three short sentences that a ten-year-old can follow."""

from collections.abc import Callable
from functools import reduce

from fourfall.connect4.coaching.best_line import BestLine
from fourfall.connect4.coaching.reasons import Proof, Reason
from fourfall.connect4.game.notation import name_columns
from fourfall.connect4.game.position import Position, winning_columns
from fourfall.connect4.game.rules import Player, Rules
from fourfall.connect4.solving.verdict import SLIGHT_EDGE, Result, Verdict

Namer = Callable[[Player], str]

FULL_BOARD = "The board is full, so it is a draw."
MOST_SENTENCES = 3
_NUMBERS = {1: "one", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}


def number(count: int) -> str:
    return _NUMBERS.get(count, str(count))


def in_a_row(rules: Rules) -> str:
    return f"{number(rules.connect)} in a row"


def explanation(position: Position, verdict: Verdict, line: BestLine, name: Namer) -> str:
    if outcome := position.outcome:
        if outcome.winner:
            return f"{name(outcome.winner)} has {in_a_row(position.rules)}."
        return FULL_BOARD
    if not line.proof:
        return _without_a_reason(position, verdict, line, name)
    sentences = _reason_sentences(position, line.proof, line, name)
    if line.after:
        opening, link = _way_there(position, verdict, line, name)
        sentences = [opening, f"{link} {sentences[0]}", *sentences[1:]]
    if line.proof.reason is Reason.BLOCK:
        sentences.append(_standing(position, verdict, name))
    return " ".join(sentences[:MOST_SENTENCES])


def reason(position: Position, line: BestLine, name: Namer) -> str:
    """It starts with a player's name, so that it can follow a clause."""
    return " ".join(_reason_sentences(position, line.proof, line, name)) if line.proof else ""


def _way_there(
    position: Position, verdict: Verdict, line: BestLine, name: Namer
) -> tuple[str, str]:
    """A sentence on the moves before the reason, and the words that lead on to the reason."""
    mover, column = name(position.turn), line.moves[0] + 1
    if winning_columns(position, position.turn.opponent):
        link = "Then" if line.after == 1 else f"After disc {line.after},"
        return f"{mover} must block in column {column}.", link
    if line.after > 1:
        return f"Best play starts in column {column}.", f"After disc {line.after},"
    if verdict.result is Result.LOSS:
        return f"{mover}'s best try is column {column}.", "Then"
    return f"{mover} should play column {column}.", "Then"


def _reason_sentences(position: Position, proof: Proof, line: BestLine, name: Namer) -> list[str]:
    """The first two hold the whole strategy, so a third can be left out."""
    us, them, goal = name(proof.player), name(proof.player.opponent), in_a_row(position.rules)
    match proof.reason:
        case Reason.WIN:
            return [f"{us} can make {goal}{_next_column(line)}."]
        case Reason.BLOCK:
            return [f"{us} must block{_next_column(line)}, or {them} makes {goal}."]
        case Reason.TWO_THREATS:
            return [f"{us} threatens to win in {_columns(proof)}.", f"{them} can block only one."]
        case Reason.STACKED_THREATS:
            return [
                f"{us} threatens to win in {_columns(proof)}.",
                f"If {them} blocks, {us} wins on top of that disc.",
            ]
        case Reason.FORCED_MOVES:
            return [
                f"{us} makes one threat after another, starting{_next_column(line)}.",
                f"{them} must keep blocking, but cannot stop them all.",
            ]
        case Reason.ODD_THREAT:
            aim = f"has {_threat(proof)} in {_columns(proof)}, and wins"
            outcome = f"In the end, {them} must play just below the threat."
        case Reason.FOLLOWING if proof.winning_cells:
            aim, outcome = "wins", f"That gives {us} the marked cells, and {goal}."
        case Reason.FOLLOWING:
            aim, outcome = "gets at least a draw", f"That way, {them} can never make {goal}."
    rule = f"{us} {aim} by always playing on top of {them}'s last disc."
    if not proof.spare_columns:
        return [rule, outcome]
    other = "the other" if len(proof.spare_columns) == 2 else "another of them"
    spare = f"the next free cell in {name_columns(proof.spare_columns)}"
    return [rule, f"But if {them} takes {spare}, {us} takes {other}.", outcome]


def _columns(proof: Proof) -> str:
    return name_columns({column for column, _ in proof.cells})


def _threat(proof: Proof) -> str:
    """On a board with an odd number of rows, the threat that does this job is on an even row."""
    _, row = min(proof.cells)
    return f"an {parity(row)} threat"


def parity(row: int) -> str:
    """Players count rows from 1."""
    return "even" if row % 2 else "odd"


def _next_column(line: BestLine) -> str:
    return "".join(f" in column {column + 1}" for column in line.moves[line.after :][:1])


def _without_a_reason(position: Position, verdict: Verdict, line: BestLine, name: Namer) -> str:
    standing = _standing(position, verdict, name)
    if reduce(Position.play, line.moves, position).outcome:
        return f"{standing} No simple rule shows why."
    missing = "find a simple reason" if verdict.result else "prove it"
    return f"{standing} There was no time to {missing}. Column {line.moves[0] + 1} looks best."


def _standing(position: Position, verdict: Verdict, name: Namer) -> str:
    leader = name(position.turn if verdict.estimate > 0 else position.turn.opponent)
    if verdict.result is Result.DRAW:
        return "With best play it is a draw."
    if verdict.result:
        return f"{leader} can force a win."
    look = "even" if abs(verdict.estimate) < SLIGHT_EDGE else f"better for {leader}"
    return f"It looks {look}, but that is only an estimate."
