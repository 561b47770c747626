"""What a review says, and what is marked on the board."""

from fourfall.connect4 import Judgement
from fourfall.connect4.rules import Cell
from fourfall.play.connect4 import words
from fourfall.play.connect4.session import Session
from fourfall.play.palette import BAD, GOOD, MUTED, TEXT


def judgement_at(session: Session, index: int) -> Judgement | None:
    if not session.shows_analysis or index not in range(len(session.moves)):
        return None
    return session.analysis.judgement(session.line[index], session.moves[index])


def on_view(session: Session) -> Judgement | None:
    """A review shows the position before a move, so that the better move can be tried there."""
    return judgement_at(session, session.cursor) if session.is_reviewing else None


def go_to_deciding_move(session: Session) -> None:
    review = session.analysis.review(session.line, session.moves)
    if review and review.deciding_move:
        session.go_to(review.deciding_move.ply - session.line[0].ply)


def commentary(session: Session) -> tuple[str, str]:
    """A heading and a text: on the move in view or, at the end, on the whole game."""
    judgement, review = on_view(session), session.analysis.review(session.line, session.moves)
    if not judgement:
        return "The whole game", words.summary(review) if review else "Judging each move…"
    move = f"{words.COLOURS[judgement.player]} played {judgement.column + 1}"
    heading = f"{move}: {words.grade(judgement).lower()}"
    text = words.comment(judgement)
    if judgement.cells:
        text += f" Better: column {' or '.join(str(column + 1) for column in judgement.better)}."
    return heading, text + (
        " This decided the game." if review and review.deciding_move is judgement else ""
    )


def marks(session: Session, *, last_move: bool = True) -> dict[Cell, str]:
    """Colours to put round cells: the winning line, or a review's points, the last move, a hint."""
    position, judgement = session.position, on_view(session)
    if position.outcome and position.outcome.cells:
        return dict.fromkeys(position.outcome.cells, TEXT)
    marked, landings = {}, {} if session.hint is None else {session.hint: GOOD}
    if judgement:
        marked = dict.fromkeys(judgement.cells, TEXT)
        landings = {judgement.column: MUTED if judgement.kept_result else BAD}
        landings |= dict.fromkeys(judgement.better, GOOD)
    elif session.cursor and last_move:
        column = session.moves[session.cursor - 1]
        marked = {(column, position.height(column) - 1): TEXT}
    return marked | {
        (column, position.height(column)): colour for column, colour in landings.items()
    }
