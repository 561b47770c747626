"""Win from the start: a coached game against perfect defence, and the positions that come back."""

import random
from datetime import date, timedelta

from msgspec import Struct

from fourfall._support.checks import whole_number
from fourfall.connect4 import Position
from fourfall.connect4.game.rules import STANDARD
from fourfall.screens.commands import Command, Place
from fourfall.screens.connect4.coached import ONWARD_KEYS, CoachedPage
from fourfall.screens.connect4.scene import Note
from fourfall.screens.pages import Stage
from fourfall.screens.palette import GOOD
from fourfall.screens.profile import Profile
from fourfall.storage.game_store import Shelf

# The days until a position comes back, by how often in a row it has been right since it was missed.
DAYS_AWAY = (0, 1, 3)
REVIEWS_PER_GAME = 3


class MissedPosition(Struct, frozen=True):
    moves: str
    due: date
    times_right: int = 0

    def __post_init__(self) -> None:
        whole_number("times_right", self.times_right, 0, len(DAYS_AWAY) - 1)
        if self.position.outcome or self.position.rules != STANDARD:
            raise ValueError("not a position to practise")

    @property
    def position(self) -> Position:
        return Position.parse(self.moves)


MISSED = Shelf("connect4/missed", MissedPosition)


def due_positions(profile: Profile, today: date | None = None) -> list[MissedPosition]:
    """The one that has waited longest comes first."""
    missed = (stored.summary for stored in reversed(profile.games.read(MISSED)))
    return [each for each in missed if each.due <= (today or date.today())]


def _schedule(profile: Profile, position: Position, times_right: int, today: date) -> None:
    row_id = f"missed/{position}"
    if times_right == len(DAYS_AWAY):
        profile.games.delete(MISSED, row_id)
    else:
        due = today + timedelta(DAYS_AWAY[times_right])
        profile.games.save(MISSED, row_id, MissedPosition(str(position), due, times_right))


class WinFromStartPage(CoachedPage):
    """Each game comes after a few of the positions that are due, which take one move each."""

    title = "Win from the start"

    def __init__(self, stage: Stage, today: date | None = None) -> None:
        super().__init__(stage)
        self._today = today or date.today()
        self._start_round()

    @property
    def subtitle(self) -> str:
        return "A position that you missed" if self._review else "Against perfect defence"

    def went_wrong(self, position: Position) -> None:
        self._is_helped = True
        _schedule(self.profile, position, 0, self._today)

    def was_shown_column(self) -> None:
        self._is_helped = True

    def succeed(self) -> None:
        if self._review or self.position.outcome:
            self.is_done = True
        elif self.position.ply == 1:  # Every reply loses, and each leads to another kind of game.
            self.reply(random.choice(self.position.legal_moves))
        else:
            self.defend()
        if self._review and not self._is_helped:
            times_right = self._review.times_right + 1
            _schedule(self.profile, self._review.position, times_right, self._today)

    def task_note(self) -> Note:
        if self._review:
            return self._review_note(self._review)
        if self.is_done:
            how = "Next time, try it with no help." if self._is_helped else "You needed no help!"
            return Note("You win!", f"You beat perfect defence. {how}", GOOD)
        if not self.position.ply:
            return Note(
                "You go first",
                "Whoever starts can always win. If a move lets the win go, "
                "the coach stops you, and you can try again.",
            )
        if self.takes_move:
            return Note("You are still winning", "Find a move that keeps the win.", GOOD)
        return Note("Let's see…", "The coach checks your move, and then Yellow replies.")

    def onward(self) -> Command:
        if self._review:
            name = "Next" if self._waiting else "New game"
            return Command(name, self._pose_next, ONWARD_KEYS, place=Place.PRIMARY)
        return Command("Play again", self._start_round, ONWARD_KEYS, place=Place.PRIMARY)

    def _review_note(self, review: MissedPosition) -> Note:
        if not self.is_done:
            return Note("Try this one again", "You let the win go here before. Keep it this time.")
        if self._is_helped:
            return Note("That keeps the win", "This position will come back soon.", GOOD)
        if review.times_right + 1 == len(DAYS_AWAY):
            return Note("You have it!", "You know this position now, so it is off your list.", GOOD)
        return Note("That keeps the win", "It will come back another day, to be sure.", GOOD)

    def _start_round(self) -> None:
        self._waiting = due_positions(self.profile, self._today)[:REVIEWS_PER_GAME]
        self._pose_next()

    def _pose_next(self) -> None:
        self._review = self._waiting.pop(0) if self._waiting else None
        self._is_helped = False
        self.pose_position(self._review.position if self._review else Position())
