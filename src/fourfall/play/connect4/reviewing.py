"""Which judgement a review is showing."""

from fourfall.connect4 import Judgement
from fourfall.play.connect4.session import Session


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
