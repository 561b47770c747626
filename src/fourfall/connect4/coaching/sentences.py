"""Put a reason into one to three short sentences that a ten-year-old can follow."""

from collections.abc import Callable

from fourfall.connect4.coaching.best_line import Line
from fourfall.connect4.coaching.reasons import Proof, Reason
from fourfall.connect4.coaching.review import Grade, Judgement
from fourfall.connect4.game.columns import name_columns
from fourfall.connect4.game.position import Position, winning_columns
from fourfall.connect4.game.rules import Player, Rules
from fourfall.connect4.solving.verdict import SLIGHT_EDGE, Result, Verdict

Namer = Callable[[Player], str]

SOON = 3  # plies
_LENGTHS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}


def in_a_row(rules: Rules) -> str:
    return f"{_LENGTHS.get(rules.connect, rules.connect)} in a row"


def explanation(position: Position, verdict: Verdict, line: Line, name: Namer) -> str:
    if outcome := position.outcome:
        winner = outcome.winner
        return f"{name(winner)} has {in_a_row(position.rules)}." if winner else "The board is full."
    if not line.proof:
        return _without_a_reason(position, verdict, line, name)
    sentences = reason(position, line, name)
    if line.after == 1:
        return f"After {name(position.turn)} plays column {line.moves[0] + 1}, {sentences}"
    if line.after:
        return (
            f"Nothing simple settles it yet, but after move {line.after} of the line, {sentences}"
        )
    return sentences


def reason(position: Position, line: Line, name: Namer) -> str:
    """It starts with a player's name, so that it can follow a clause."""
    proof = line.proof
    if not proof:
        return ""
    us, them, goal = name(proof.player), name(proof.player.opponent), in_a_row(position.rules)
    columns = sorted({column + 1 for column, _ in proof.cells})
    match proof.reason:
        case Reason.WIN:
            return f"{us} can make {goal} at once{_next_column(line)}."
        case Reason.BLOCK:
            return f"{us} must block{_next_column(line)}, or {them} makes {goal} there."
        case Reason.TWO_THREATS:
            return f"{us} can win in {_all_of(columns)}. {them} can block only one of them."
        case Reason.STACKED_THREATS:
            return (
                f"{us} can win in column {columns[0]}. "
                f"If {them} blocks there, {us} wins on top of that disc."
            )
        case Reason.FORCED_MOVES:
            return (
                f"{us} can make one threat after another, starting{_next_column(line)}. "
                f"{them} must block each time, until there are two to stop."
            )
        case Reason.ODD_THREAT:
            return (
                f"{us} needs only the marked cell in column {columns[0]}. {us} plays on top of "
                f"every new disc, until {them} has to play beneath that cell.{_spare(proof, name)}"
            )
    gain = f"they make {goal}" if proof.winning_cells else f"then {them} can never make {goal}"
    return (
        f"{us} can {'win' if proof.winning_cells else 'hold the draw'} by playing on top of every "
        f"disc that {them} drops. That gets {us} the marked cells, and {gain}.{_spare(proof, name)}"
    )


def gist(position: Position, line: Line) -> str:
    """What the side with the proof can do, to follow "can" or "lets them"."""
    if not (proof := line.proof):
        return ""
    column = min(proof.cells, default=(0, 0))[0] + 1
    words = {
        Reason.WIN: f"make {in_a_row(position.rules)}{_next_column(line)}",
        Reason.BLOCK: "block just in time",
        Reason.TWO_THREATS: "make two threats at once",
        Reason.STACKED_THREATS: f"make two threats in column {column}, one above the other",
        Reason.FORCED_MOVES: "win with one threat after another",
        Reason.ODD_THREAT: f"win by waiting for a cell in column {column}",
        Reason.FOLLOWING: ("win" if proof.winning_cells else "hold the draw")
        + " by playing on top of every new disc",
    }[proof.reason]
    return f"{words}, later on" if line.after > SOON else words


def outlook(position: Position, line: Line, name: Namer) -> str:
    """The reason in one sentence, which needs no marks on the board."""
    if not line.proof or line.proof.reason is Reason.BLOCK:
        return reason(position, line, name) or "No simple rule settles it."
    return f"{name(line.proof.player)} can {gist(position, line)}."


def mistake(before: Position, move: Judgement, better: Line, allowed: Line, name: Namer) -> str:
    """What a move allowed, from the best line after it; and why the best line before it works."""
    us, them = before.turn, before.turn.opponent
    harm = f"It lets {name(them)} {'win' if move.grade is Grade.BLUNDER else 'escape with a draw'}."
    if allowed.proof and allowed.proof.player is them and allowed.proof.reason is not Reason.BLOCK:
        harm = f"It lets {name(them)} {gist(before.play(move.column), allowed)}."
    best = better.moves[0] if better.moves and better.moves[0] in move.better else move.better[0]
    others = [column for column in move.better if column != best]
    also = f" {name_columns(others).capitalize()} would do too." if others else ""
    if best in winning_columns(before, us):
        gain = "won at once"
    elif best in winning_columns(before, them):
        gain = "blocked that"
    elif better.proof and better.proof.player is us and better.moves[0] == best:
        gain = f"let {name(us)} {gist(before, better)}"
    else:
        gain = "held out longer" if move.was_lost else f"left {name(them)} no such chance"
    return f"{harm} Column {best + 1} would have {gain}.{also}"


def _next_column(line: Line) -> str:
    return "".join(f" in column {column + 1}" for column in line.moves[line.after :][:1])


def _all_of(columns: list[int]) -> str:
    *others, last = map(str, columns)
    return f"columns {', '.join(others)} and {last}"


def _spare(proof: Proof, name: Namer) -> str:
    if not proof.spare_columns:
        return ""
    columns = [column + 1 for column in proof.spare_columns]
    us, them = name(proof.player), name(proof.player.opponent)
    other = "the other" if len(columns) == 2 else "another"
    return f" The next cells in {_all_of(columns)} differ: if {them} takes one, {us} takes {other}."


def _without_a_reason(position: Position, verdict: Verdict, line: Line, name: Namer) -> str:
    leader = name(position.turn if verdict.estimate > 0 else position.turn.opponent)
    if verdict.result is Result.DRAW:
        return "With best play it is a draw. No simple rule shows why: each side blocks in time."
    if verdict.result:
        return f"{leader} can force a win, but there was no time to find a simple reason."
    look = "even" if abs(verdict.estimate) < SLIGHT_EDGE else f"better for {leader}"
    return (
        f"It looks {look}, and column {line.moves[0] + 1} looks best. "
        "This is only an estimate, as there was no time for a proof."
    )
