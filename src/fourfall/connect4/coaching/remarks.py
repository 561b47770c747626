"""The headings and remarks around the coach's advice, in the window and in the browser alike."""

from fourfall.connect4.coaching.advice import Advice, Basis
from fourfall.connect4.coaching.review import Grade, Judgement, Review
from fourfall.connect4.coaching.sentences import Namer
from fourfall.connect4.game.rules import Player
from fourfall.connect4.solving.verdict import Result

COLUMN_HINT = 2  # the second press of Hint


def shows_column(advice: Advice, presses: int) -> bool:
    """With no idea to give first, a hint gives the column at once."""
    return presses >= COLUMN_HINT or (advice.basis is Basis.TOO_DEEP and not advice.unsafe)


def hint(advice: Advice, opponent: str, *, with_column: bool) -> tuple[str, str]:
    """A heading and its text."""
    heading = f"Hint: column {advice.columns[0] + 1}" if with_column else advice.heading
    return heading, advice.to_player(opponent, with_answer=with_column)


def grade(judgement: Judgement) -> str:
    """A question mark shows an estimate."""
    words = judgement.grade.title()
    if judgement.grade is Grade.GOOD and judgement.verdict.result in (Result.WIN, Result.LOSS):
        words = "Wins later" if judgement.verdict.result is Result.WIN else "Loses sooner"
    return words if judgement.exact else f"{words}?"


def comment(judgement: Judgement) -> str:
    lesson = judgement.lesson or "No move was better."
    return lesson if judgement.exact else f"{lesson} This is an estimate."


def move_heading(judgement: Judgement, name: Namer, review: Review | None) -> str:
    move = f"{name(judgement.player)} played {judgement.column + 1}"
    if review and review.key_moment is judgement:
        return f"Key moment: {move}"
    return f"{move}: {grade(judgement).lower()}"


def summary(review: Review, name: Namer) -> str:
    shares = " and ".join(f"{name(player)} {review.accuracy(player):.0%}" for player in Player)
    turn = "No move changed the result"
    if deciding := review.deciding_move:
        move = f"move {deciding.ply // 2 + 1}, column {deciding.column + 1}"
        who = name(deciding.player)
        whose = "your" if who == "You" else f"{who}'s"
        turn = f"The turning point was {whose} mistake at {move}"
    return f"{turn}. Accuracy: {shares}."
