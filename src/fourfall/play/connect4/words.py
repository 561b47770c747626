"""How every front end puts a Connect Four game into words."""

from fourfall.connect4 import Grade, Judgement, Player, Result, Review, Verdict
from fourfall.play.connect4.games import Saved, Seats
from fourfall.play.connect4.session import Session
from fourfall.storage.settings import Seat

COLOURS = {Player.FIRST: "Red", Player.SECOND: "Yellow"}
DISCS = {Player.FIRST: "Red rings", Player.SECOND: "Yellow diamonds"}
SEATS = {seat: "Person" if seat is Seat.HUMAN else seat.title() for seat in Seat}
HOW_TO_PLAY = (
    "Take turns to drop a disc. The first to make a line, across, down or slanting, wins. "
    '"Win in 5" counts the winner\'s own moves, and a figure such as +0.3 is only an estimate.'
)


def name(seats: Seats, player: Player, is_swapped: bool = False) -> str:
    people = seats.count(Seat.HUMAN)
    if people == len(seats):
        return f"Player {1 if (player is Player.FIRST) != is_swapped else 2}"
    if people:
        return "You" if seats.of(player) is Seat.HUMAN else "Computer"
    return f"{COLOURS[player]} computer"


def detail(seats: Seats, player: Player) -> str:
    seat = seats.of(player)
    return DISCS[player] + ("" if seat is Seat.HUMAN else f" · {seat.title()}")


def result(seats: Seats, winner: Player | None, is_swapped: bool = False) -> str:
    if winner is None:
        return "It is a draw"
    who = name(seats, winner, is_swapped)
    return "You win" if who == "You" else f"{who} wins"


def subtitle(session: Session) -> str:
    if session.is_reviewing:
        return "Review"
    outcome = session.position.outcome
    return (
        result(session.seats, outcome.winner, session.is_swapped)
        if outcome
        else str(session.position.rules)
    )


def status(session: Session, player: Player) -> str:
    if outcome := session.position.outcome:
        return {player: "Wins", None: "Draw"}.get(outcome.winner, "")
    if player is not session.position.turn:
        return ""
    if session.is_thinking:
        return "Warming up" if session.is_compiling else "Thinking"
    return "Your move" if session.takes_moves else "To move"


def evaluation(session: Session) -> str:
    position = session.position
    if outcome := position.outcome:
        return result(session.seats, outcome.winner, session.is_swapped)
    if not (best := session.analysis.best(position)):
        return "Warming up" if session.is_compiling else "Working it out"
    verdict = session.analysis.verdicts[position][best[0]]
    leader = COLOURS[position.turn if verdict.estimate > 0 else position.turn.opponent]
    if verdict.result is None:
        return str(verdict) if str(verdict) == "Looks even" else f"Looks better for {leader}"
    if verdict.result is Result.DRAW:
        return "A draw with best play"
    return f"{leader} can force a win" + (
        f" in {(verdict.plies + 1) // 2}" if verdict.plies else ""
    )


def short_verdict(verdict: Verdict) -> tuple[str, str]:
    """In two parts, for a narrow column."""
    if verdict.result is None:
        return "", f"{verdict.estimate:+.1f}".replace("-0.0", "0.0").replace("+0.0", "0.0")
    word, _, moves = str(verdict).partition(" in ")
    return word, moves


def grade(judgement: Judgement) -> str:
    """A question mark shows an estimate."""
    words = judgement.grade.title()
    if judgement.grade is Grade.GOOD and judgement.verdict.result in (Result.WIN, Result.LOSS):
        words = "Wins later" if judgement.verdict.result is Result.WIN else "Loses sooner"
    return words if judgement.exact else f"{words}?"


def comment(judgement: Judgement) -> str:
    lesson = judgement.lesson or "No move was better."
    return lesson if judgement.exact else f"{lesson} This is an estimate."


def move_name(judgement: Judgement, who: str) -> str:
    return f"move {judgement.ply // 2 + 1} by {who}, column {judgement.column + 1}"


def summary(review: Review) -> str:
    shares = " and ".join(f"{COLOURS[player]} {review.accuracy(player):.0%}" for player in Player)
    deciding = review.deciding_move
    turn = (
        f"Decided at {move_name(deciding, COLOURS[deciding.player])}"
        if deciding
        else "No move changed the result"
    )
    return f"{turn}. Accuracy: {shares}."


def saved_game(saved: Saved) -> str:
    sides = " against ".join(SEATS[seat] for seat in saved.seats)
    return f"{sides} · {saved.start.rules} · {len(saved.moves)} moves"
