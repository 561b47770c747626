"""Put a reason into one to three short sentences that a ten-year-old can follow."""

from collections.abc import Callable
from functools import reduce

from fourfall.connect4.coaching.best_line import BestLine
from fourfall.connect4.coaching.reasons import Proof, Reason
from fourfall.connect4.coaching.review import Grade, Judgement
from fourfall.connect4.game.notation import name_columns
from fourfall.connect4.game.position import Position, winning_columns
from fourfall.connect4.game.rules import Player, Rules
from fourfall.connect4.solving.verdict import SLIGHT_EDGE, Result, Verdict

Namer = Callable[[Player], str]

SOON = 3  # plies
MOST_SENTENCES = 3
_NUMBERS = {1: "one", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}
_FOLLOWING = "playing on top of each new disc"
_PAIRS = {
    Reason.TWO_THREATS: "two threats at once",
    Reason.STACKED_THREATS: "two threats, one on top of the other",
}


def number(count: int) -> str:
    return _NUMBERS.get(count, str(count))


def in_a_row(rules: Rules) -> str:
    return f"{number(rules.connect)} in a row"


def explanation(position: Position, verdict: Verdict, line: BestLine, name: Namer) -> str:
    if outcome := position.outcome:
        if outcome.winner:
            return f"{name(outcome.winner)} has {in_a_row(position.rules)}."
        return "The board is full, so it is a draw."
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


def gist(position: Position, line: BestLine) -> str:
    """What the side with the proof can do, to follow "can" or "lets them"."""
    if not (proof := line.proof):
        return ""
    if line.after > SOON:
        return _distant_gist(proof)
    match proof.reason:
        case Reason.WIN:
            return f"make {in_a_row(position.rules)}{_next_column(line)}"
        case Reason.BLOCK:
            return "block just in time"
        case Reason.TWO_THREATS | Reason.STACKED_THREATS:
            return f"make {_PAIRS[proof.reason]}"
        case Reason.FORCED_MOVES:
            return "win with one threat after another"
        case Reason.ODD_THREAT:
            return f"win with {_threat(proof)} in {_columns(proof)}"
    return f"{_aim(proof)} by {_FOLLOWING}"


def _distant_gist(proof: Proof) -> str:
    """It names no column, since another defence would lead to another."""
    match proof.reason:
        case Reason.TWO_THREATS | Reason.STACKED_THREATS:
            return f"build up to {_PAIRS[proof.reason]}"
        case Reason.FORCED_MOVES:
            return "build up to a run of threats that wins"
        case Reason.ODD_THREAT:
            return f"build up to {_threat(proof)} that wins"
        case Reason.FOLLOWING:
            return f"{_aim(proof)}, and finish by {_FOLLOWING}"
    return "win in the end"


def _aim(proof: Proof) -> str:
    return "win" if proof.winning_cells else "hold the draw"


def outlook(position: Position, line: BestLine, name: Namer) -> str:
    """The reason in one sentence, which needs no marks on the board."""
    if not line.proof or line.proof.reason is Reason.BLOCK:
        return reason(position, line, name) or "No simple rule settles it."
    return f"{name(line.proof.player)} can {gist(position, line)}."


def mistake(
    before: Position, move: Judgement, better: BestLine, allowed: BestLine, name: Namer
) -> str:
    """What a move allowed, from the best line after it; and why the best line before it works."""
    them = before.turn.opponent
    harm = "win" if move.grade is Grade.BLUNDER else "escape with a draw"
    if _shows(allowed, them, wins=move.grade is Grade.BLUNDER):
        harm = gist(before.play(move.column), allowed)
    best = better.moves[0] if better.moves and better.moves[0] in move.better else move.better[0]
    others = [column for column in move.better if column != best]
    also = f" {name_columns(others).capitalize()} would do too." if others else ""
    gain = _gain(before, move, best, better, name)
    return f"It lets {name(them)} {harm}. Column {best + 1} would have {gain}.{also}"


def _gain(before: Position, move: Judgement, best: int, better: BestLine, name: Namer) -> str:
    us = before.turn
    if best in winning_columns(before, us):
        return "won at once"
    if best in winning_columns(before, us.opponent):
        return "blocked that"
    if move.was_lost:
        return "held out longer"
    end = reduce(Position.play, better.moves, before)
    wins = move.grade is Grade.MISTAKE or bool(end.outcome and end.outcome.winner is us)
    if better.moves[:1] == (best,) and _shows(better, us, wins=wins):
        return f"let {name(us)} {gist(before, better)}"
    if wins:
        return "kept the win"
    return "held the draw" if end.outcome else "been better"


def _shows(line: BestLine, player: Player, *, wins: bool) -> bool:
    """Whether the line's reason is this player's way to a win, or else to a draw."""
    if not line.proof or line.proof.reason is Reason.BLOCK:
        return False
    return line.proof.player is player and bool(line.proof.winning_cells) == wins


def _way_there(
    position: Position, verdict: Verdict, line: BestLine, name: Namer
) -> tuple[str, str]:
    """A sentence on the moves before the reason, and the words that lead on to the reason."""
    mover, column = name(position.turn), line.moves[0] + 1
    if winning_columns(position, position.turn.opponent):
        link = "Then" if line.after == 1 else f"After {line.after} moves,"
        return f"{mover} must block in column {column}.", link
    if line.after > 1:
        return f"Best play starts in column {column}.", f"After {line.after} moves,"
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
