"""The keys of Connect Four that are the same in every front end."""

from collections.abc import Callable
from functools import partial

from fourfall.play.connect4.reviewing import go_to_deciding_move
from fourfall.play.connect4.session import Session

NUMBER_KEYS = "1234567890"
LISTED = [
    (["←", "→"], "Choose a column"),
    (["Enter", "↓"], "Drop"),
    (["1", "…", "0"], "Columns 1 to 10"),
    (["U"], "Undo"),
    (["Y"], "Redo"),
    (["H"], "Hint"),
    (["A"], "Analysis"),
    (["N"], "New game"),
    (["R"], "Review"),
    (["T"], "Turning point"),
]


def shortcuts(session: Session, drop: Callable[[int], None]) -> dict[str, Callable[[], object]]:
    actions: dict[str, Callable[[], object]] = {
        "u|ctrl z|backspace|pad back": session.undo,
        "y|ctrl y": session.redo,
        "h|pad x": session.ask_hint,
        "a|pad y": session.toggle_analysis,
        "n": session.rematch,
        "r": session.start_review,
        "t": partial(go_to_deciding_move, session),
    }
    actions |= {key: partial(drop, column) for column, key in enumerate(NUMBER_KEYS)}
    return {key: action for names, action in actions.items() for key in names.split("|")}
