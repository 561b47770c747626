"""Keeps one game safe while it is played, and files it when it ends."""

from uuid import uuid4

from fourfall._support.tasks import Task
from fourfall.screens.profile import Profile
from fourfall.screens.tetris import records, wording
from fourfall.screens.tetris.records import Record
from fourfall.tetris import Game, Replay
from fourfall.tetris.rules.modes import MODES, Ranking

AUTOSAVE_MS = 15_000  # all that a crash can lose


class Keeper:
    """`counts` is whether the game may set a record. While it `is_show`, nothing is kept."""

    def __init__(self, profile: Profile, game: Game, counts: bool, saved_id: str = "") -> None:
        self.counts = counts
        self.is_show = self.is_new_best = False
        self._profile, self._game = profile, game
        self._id = saved_id or uuid4().hex
        self._fetching_best = records.fetch_best(profile, game.mode, 1, game.engine.setup.goal)
        self._best_times: Task[tuple[int, ...]] | None = None
        self._saved_at, self._is_filed = game.time, False

    def watch(self) -> None:
        """Call this in each frame."""
        if self._game.over or self._game.time - self._saved_at >= AUTOSAVE_MS:
            self.save()

    def save(self) -> None:
        game, self._saved_at = self._game, self._game.time
        if self._is_filed or self.is_show:
            return
        if game.over:
            self._is_filed = True
            if records.save_finished(self._profile, self._id, game, self.counts):
                former = self._former_best()
                self.is_new_best = former is not None and records.beats(game, former)
        elif game.pieces:
            records.save_unfinished(self._profile, self._id, game, self.counts)

    def forfeit(self) -> None:
        """The bot has helped. That is saved at once, so that a crash does not undo it."""
        self.counts = False
        self.save()

    def comparison(self) -> str:
        """How the finished game compares with the records."""
        if self.is_new_best or not self.counts:
            return "New best" if self.is_new_best else "This game sets no record."
        best = self._former_best()
        return (
            f"Your best is {wording.headline(best[0].summary.mode, best[0].summary.tally)}"
            if best
            else ""
        )

    def lead(self) -> int | None:
        """In a race: by how many milliseconds the latest line came sooner than in the best game."""
        if MODES[self._game.mode].ranking is not Ranking.TIME or not self._fetching_best.is_done:
            return None
        for best in self._former_best() or []:
            self._best_times = self._best_times or self._profile.games.load(best.id, _line_times)
        if self._best_times is None or self._best_times.answer is None:
            return None
        own = self._game.engine.snapshot.statistics.line_times
        leads = [best - time for best, time in zip(self._best_times.answer, own, strict=False)]
        return leads[-1] if leads else 0

    def _former_best(self) -> list[Record] | None:
        """The best game before this one, in a list. None if the disk could not be read."""
        self._fetching_best.wait()
        return self._fetching_best.answer


def _line_times(replay: str) -> tuple[int, ...]:
    return Replay.from_json(replay).play().engine.snapshot.statistics.line_times
