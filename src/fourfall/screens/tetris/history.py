"""The pages that look back: the records, every finished game, and the progress in each mode."""

from collections.abc import Callable, Sequence
from statistics import mean

from fourfall.screens.commands import Command, Option
from fourfall.screens.dialogs import Steps, loader
from fourfall.screens.lists import Entry, ListPage
from fourfall.screens.pages import Page, Stage
from fourfall.screens.tetris import match_replay, records, wording
from fourfall.screens.tetris.match_replay import Recorded
from fourfall.screens.tetris.records import RANKED_MODES, SHELVED_MODES, Record
from fourfall.screens.tetris.replay import watching
from fourfall.screens.tetris.report import ReportPage, reporting
from fourfall.screens.tetris.review import ReviewPage
from fourfall.storage.game_store import ALL
from fourfall.tetris import Mode
from fourfall.tetris.rules.modes import MODES, Ranking

GAMES_IN_GRAPH = 60


class Contest:
    """A choice of mode and, where the mode has them, of length."""

    def __init__(
        self, modes: Sequence[Mode], mode: Mode, goal: int | None, changed: Callable[[], None]
    ) -> None:
        self._modes, self._changed = modes, changed
        self.mode = mode if mode in modes else modes[0]
        self.goal = goal if goal in MODES[self.mode].lengths else MODES[self.mode].goal_lines

    def options(self) -> list[Option]:
        options = [Option.of("Mode", self._modes, self.mode, self._set_mode, str.title)]
        if lengths := MODES[self.mode].lengths:
            options.append(
                Option.picker("Lines", lengths, self.goal, self._set_goal, "{} lines".format)
            )
        return options

    def _set_mode(self, mode: Mode) -> None:
        self.mode = mode
        self._set_goal(MODES[mode].goal_lines)

    def _set_goal(self, goal: int | None) -> None:
        self.goal = goal
        self._changed()


class FinishedGames(ListPage):
    title, opening = "Tetris", "Watch replay"

    def entry(self, record: Record, title: str) -> Entry:
        def opening(then: Callable[[Stage, Recorded], Steps]) -> Callable[[], None]:
            def steps() -> Steps:
                recorded = yield from records.loading(self.profile, record, match_replay.parse)
                return (yield from then(self.stage, recorded))

            return loader(self.stage, steps)

        more = [
            Command("Statistics", opening(_reporting), ("s",)),
            Command("Review", opening(_reviewing), ("r",)),
        ]
        detail, figures = (
            wording.achievement(record.summary.tally),
            wording.figures(record.summary.tally),
        )
        return Entry(title, detail, record.played, opening(watching), figures=figures, more=more)


def _reporting(stage: Stage, recorded: Recorded) -> Steps:
    return ReportPage(stage, (yield from reporting(recorded)))


def _reviewing(stage: Stage, recorded: Recorded) -> Steps:
    yield 1
    return ReviewPage(stage, recorded)


class RecordsPage(FinishedGames):
    def __init__(self, stage: Stage, mode: Mode, goal: int | None = None) -> None:
        super().__init__(stage)
        self.contest = Contest(RANKED_MODES, mode, goal, self.shown)

    @property
    def subtitle(self) -> str:
        return "Records"

    def options(self) -> list[Option]:
        return self.contest.options()

    def read(self) -> list[Entry]:
        mode, goal = self.contest.mode, self.contest.goal
        self.when_empty = f"No records yet. Finish a game of {mode.title()} to set one."
        best = records.best(self.profile, mode, goal=goal)
        return [self.entry(record, wording.headline(mode, record.summary.tally)) for record in best]


class PastGames(FinishedGames):
    when_empty = "Finished games will be listed here, to watch and review."

    @property
    def subtitle(self) -> str:
        return "Past games"

    def read(self) -> list[Entry]:
        return [self.entry(record, _title_of(record)) for record in records.finished(self.profile)]


def _title_of(record: Record) -> str:
    if MODES[record.summary.mode].has_opponent:
        return f"{record.summary.names[0]} {wording.match_score(record.summary.wins)} {record.summary.names[1]}"
    return wording.contest(record.summary.mode, record.summary.goal) + (
        "" if record.summary.counts else " · no record"
    )


class ProgressPage(Page):
    """`values` are the figure that the mode is ranked by, game by game. Versus has its attack."""

    title = "Tetris"

    def __init__(self, stage: Stage, mode: Mode, goal: int | None = None) -> None:
        super().__init__(stage)
        self.contest = Contest(SHELVED_MODES, mode, goal, self.shown)

    @property
    def subtitle(self) -> str:
        return "Progress"

    @property
    def measure(self) -> str:
        mode = self.contest.mode
        return "Attack/min" if MODES[mode].has_opponent else wording.ranked_by(mode)

    def shown(self) -> None:
        games = records.best(self.profile, self.contest.mode, ALL, self.contest.goal)
        self._all = [self._value_of(game) for game in sorted(games, key=lambda game: game.played)]
        self.values = self._all[-GAMES_IN_GRAPH:]

    def in_words(self, value: float) -> str:
        if MODES[self.contest.mode].has_opponent:
            return f"{value:.1f}"
        return wording.clock(round(value)) if self._is_timed else f"{value:,.0f}"

    def shares(self) -> list[float]:
        """Each value's place between the lowest and the highest."""
        low, high = min(self.values, default=0), max(self.values, default=0)
        return [(value - low) / (high - low) if high > low else 0.5 for value in self.values]

    def figures(self) -> dict[str, str]:
        if not self._all:
            return {"Games": "0"} | dict.fromkeys(("Best", "Last ten", "Latest"), "–")
        best = min(self._all) if self._is_timed else max(self._all)
        values = {"Best": best, "Last ten": mean(self._all[-10:]), "Latest": self._all[-1]}
        return {"Games": f"{len(self._all):,}"} | {k: self.in_words(v) for k, v in values.items()}

    def text(self) -> list[str]:
        return (
            [] if self._all else [f"Finish a game of {self.contest.mode.title()} to see it here."]
        )

    def options(self) -> list[Option]:
        return self.contest.options()

    @property
    def _is_timed(self) -> bool:
        return MODES[self.contest.mode].ranking is Ranking.TIME

    def _value_of(self, record: Record) -> float:
        if MODES[record.summary.mode].has_opponent:
            return wording.per_minute(record.summary.attack, record.summary.tally.time)
        return record.summary.tally.time if self._is_timed else record.summary.tally.score
