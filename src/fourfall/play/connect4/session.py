"""A Connect Four game in progress: turns, undo, the computer, hints, analysis and saving."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Self
from uuid import uuid4

from fourfall.connect4 import IllegalMoveError, Player, Position
from fourfall.connect4.playable import playable
from fourfall.play.connect4 import games
from fourfall.play.connect4.analysis import HINT_SECONDS, Analysis
from fourfall.play.connect4.games import Saved, Seats
from fourfall.play.connect4.jobs import COMPILING, Analyze, Choose, WarmUp
from fourfall.play.profile import Profile
from fourfall.play.worker import Answer, WorkerError
from fourfall.storage.settings import Seat

COMPUTER_PAUSE_MS = 650  # lets the last disc land, however quickly the computer decides
DOUBLE_CLICK_MS = 320  # a second click this soon is not meant as the next turn
SEEDS = 1 << 30


class Session:
    """`line` is the whole game, and `cursor` the place on view, so undo loses nothing."""

    def __init__(
        self, profile: Profile, start: Position, seats: Seats, seed: int | None = None
    ) -> None:
        self.profile, self.seats = profile, seats
        self.wins: Counter[Player | None] = Counter()  # by the colour that each side has now
        self.is_swapped = self.is_compiling = False
        self._is_cold = not set(seats) <= {Seat.HUMAN, Seat.BEGINNER}  # those need no search
        self.games_begun = 0
        self._random = random.Random(seed).random
        self._begin_at(start)

    @classmethod
    def resumed(cls, profile: Profile, saved: Saved) -> Self:
        session = cls(profile, saved.start, saved.seats)
        session._begin(saved.start, saved.moves)
        session.go_to(saved.cursor)
        session._id, session.is_reviewing = saved.id, session.is_over
        return session

    def load(self, position: Position) -> None:
        """Begin another game, from any position."""
        self._begin_at(position)
        self._save_unfinished()

    def _begin_at(self, position: Position) -> None:
        start = position if position.moves is None else Position(position.rules)
        playable(position.rules)
        self._begin(start, position.moves or ())

    def rematch(self) -> None:
        """The same sides again, with the other one starting."""
        if self.is_over:
            self.seats, self.is_swapped = self.seats.swapped(), not self.is_swapped
            self.wins = Counter({p and p.opponent: count for p, count in self.wins.items()})
        else:
            self.profile.discard(self._id, games.UNFINISHED)
        self.load(Position(self.position.rules))

    def _begin(self, start: Position, moves: Sequence[int]) -> None:
        line = [start]
        for column in moves:
            line.append(line[-1].play(column))
        self.line, self.moves, self.analysis = line, list(moves), Analysis()
        self.is_reviewing, self._is_counted = False, self.is_over
        self.games_begun += 1
        self._id = uuid4().hex
        self.go_to(len(moves))

    @property
    def position(self) -> Position:
        return self.line[self.cursor]

    @property
    def is_over(self) -> bool:
        return not self.line[-1].legal_moves

    @property
    def is_thinking(self) -> bool:
        """The computer waits while an earlier position is on view."""
        is_live = self.cursor == len(self.moves) and not self.is_over and not self._is_stuck
        return is_live and self.seats.of(self.position.turn) is not Seat.HUMAN

    @property
    def takes_moves(self) -> bool:
        is_human = self.seats.of(self.position.turn) is Seat.HUMAN
        return is_human and not self.is_reviewing and bool(self.position.legal_moves)

    @property
    def shows_analysis(self) -> bool:
        return self.is_reviewing or self.profile.settings.connect4_analysis

    @property
    def hint(self) -> int | None:
        if not self.wants_hint or not self.analysis.has_had(self.position, HINT_SECONDS):
            return None
        middle = (self.position.rules.columns - 1) / 2
        return min(self.analysis.best(self.position), key=lambda c: abs(c - middle), default=None)

    @property
    def job(self) -> Analyze | Choose | WarmUp | None:
        """What the worker should be doing."""
        if self._is_stuck:
            return None
        if self.is_thinking and self._choice is None:
            return Choose(self.position, self.seats.of(self.position.turn), self._seed)
        if self.wants_hint and not self.analysis.has_had(self.position, HINT_SECONDS):
            return Analyze(self.position, HINT_SECONDS)
        if self.shows_analysis:
            return self.analysis.next_job(self.line, self.position)
        return WarmUp() if self._is_cold else None

    def play(self, column: int) -> None:
        """A person's move. Raises IllegalMoveError with the reason, in a player's terms."""
        if not self.takes_moves:
            raise IllegalMoveError("it is not your move")
        if column not in self.position.legal_moves:
            is_full = column in range(self.position.rules.columns)
            raise IllegalMoveError(f"column {column + 1} is full" if is_full else "no such column")
        self._play(column)

    def go_to(self, cursor: int) -> None:
        self.cursor = min(max(cursor, 0), len(self.moves))
        self.wants_hint = self._is_stuck = False
        self._choice: int | None = None
        self._waited_ms, self._seed = 0, int(self._random() * SEEDS)

    def undo(self) -> None:
        self._step(range(self.cursor - 1, -1, -1))

    def redo(self) -> None:
        self._step(range(self.cursor + 1, len(self.line)))

    def ask_hint(self) -> None:
        self.wants_hint = self.takes_moves

    def toggle_analysis(self) -> None:
        self.profile.change(connect4_analysis=not self.profile.settings.connect4_analysis)

    def start_review(self) -> None:
        self.is_reviewing = self.is_over

    def play_from_here(self) -> None:
        """Drop the later moves. A game that was finished stays stored as it was."""
        if self.position.legal_moves:
            self._id = uuid4().hex if self.is_over else self._id
            del self.line[self.cursor + 1 :], self.moves[self.cursor :]
            self.is_reviewing = False
            self._save_unfinished()

    def advance(self, milliseconds: int) -> bool:
        """Returns whether there is anything new to show."""
        self._waited_ms += milliseconds
        try:
            answers = self.profile.worker.poll(self.job)
        except WorkerError as error:
            self.profile.notices.append(str(error))
            self._is_stuck = True
            return True
        for answer in answers:
            self._take(answer)
        if self._choice is not None and self._waited_ms >= COMPUTER_PAUSE_MS:
            self._play(self._choice)
            return True
        return bool(answers)

    def close(self) -> None:
        self.profile.worker.cancel()

    def _take(self, answer: Answer) -> None:
        self.is_compiling = answer.value == COMPILING
        self._is_cold &= not answer.is_final
        if isinstance(answer.job, Analyze) and isinstance(answer.value, dict):
            self.analysis.learn(answer.job, answer.value, answer.is_final)
        elif isinstance(answer.value, int):
            self._choice = answer.value

    def _step(self, places: range) -> None:
        """Against the computer, on to the next of the person's own turns."""
        skips = self.seats.count(Seat.HUMAN) == 1 and not self.is_reviewing
        for place in places:
            is_human = self.seats.of(self.line[place].turn) is Seat.HUMAN
            if is_human or not skips or place == len(self.moves):
                self.go_to(place)
                self._save_unfinished()
                return

    def _play(self, column: int) -> None:
        if self.cursor < len(self.moves):
            self.play_from_here()
        self.line.append(self.position.play(column))
        self.moves.append(column)
        self.go_to(len(self.moves))
        self._save()
        if (outcome := self.position.outcome) and not self._is_counted:
            self.wins[outcome.winner] += 1
            self._is_counted = True

    def _save_unfinished(self) -> None:
        """A finished game is stored once, by the move that ends it."""
        if self.line[-1].ply and not self.is_over:
            self._save()

    def _save(self) -> None:
        games.store(self.profile, self._id, self.seats, self.line, self.moves, self.cursor)
