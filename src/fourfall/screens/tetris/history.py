"""The pages that look back: the records, every finished game, and the progress in each mode."""

from collections.abc import Callable, Sequence
from statistics import mean

from fourfall.screens.commands import Command, Option
from fourfall.screens.dialogs import Steps, loader
from fourfall.screens.lists import Entry, ListPage
from fourfall.screens.pages import Page, Stage
from fourfall.screens.tetris import match_replay, records, wording
from fourfall.screens.tetris.match_replay import AnyReplay
from fourfall.screens.tetris.records import RANKED_MODES, SHELVED_MODES, StoredGame, TetrisSummary
from fourfall.screens.tetris.replay import load_replay_page
from fourfall.screens.tetris.report import ReportPage, build_report
from fourfall.screens.tetris.review import ReviewPage
from fourfall.storage.game_store import ALL
from fourfall.tetris import Mode
from fourfall.tetris.rules.modes import MODES, Ranking

GAMES_IN_GRAPH = 60


class ModeChooser:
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

    def entry(self, record: StoredGame, title: str) -> Entry:
        def opening(then: Callable[[Stage, AnyReplay], Steps]) -> Callable[[], None]:
            def steps() -> Steps:
                recorded = yield from records.load_in_steps(
                    self.profile, record, match_replay.parse
                )
                return (yield from then(self.stage, recorded))

            return loader(self.stage, steps)

        more = [
            Command("Statistics", opening(_report_page), ("s",)),
            Command("Review", opening(_review_page), ("r",)),
        ]
        detail, figures = (
            wording.achievement(record.summary.tally),
            wording.figures(record.summary.tally),
        )
        return Entry(
            title, detail, record.played, opening(load_replay_page), figures=figures, more=more
        )


def _report_page(stage: Stage, recorded: AnyReplay) -> Steps:
    return ReportPage(stage, (yield from build_report(recorded)))


def _review_page(stage: Stage, recorded: AnyReplay) -> Steps:
    yield 1
    return ReviewPage(stage, recorded)


class RecordsPage(FinishedGames):
    def __init__(self, stage: Stage, mode: Mode, goal: int | None = None) -> None:
        super().__init__(stage)
        self.chooser = ModeChooser(RANKED_MODES, mode, goal, self.shown)

    @property
    def subtitle(self) -> str:
        return "Records"

    def options(self) -> list[Option]:
        return self.chooser.options()

    def read(self) -> list[Entry]:
        mode, goal = self.chooser.mode, self.chooser.goal
        self.when_empty = f"No records yet. Finish a game of {mode.title()} to set one."
        best = records.best(self.profile, mode, goal=goal)
        return [self.entry(record, wording.headline(mode, record.summary.tally)) for record in best]


class TetrisPastGames(FinishedGames):
    when_empty = "Finished games will be listed here, to watch and review."

    @property
    def subtitle(self) -> str:
        return "Past games"

    def read(self) -> list[Entry]:
        return [
            self.entry(record, _title_of(record.summary))
            for record in records.finished(self.profile)
        ]


def _title_of(summary: TetrisSummary) -> str:
    if MODES[summary.mode].has_opponent:
        return f"{summary.names[0]} {wording.match_score(summary.wins)} {summary.names[1]}"
    return wording.mode_name(summary.mode, summary.goal) + (
        "" if summary.counts else " · no record"
    )


class TetrisProgressPage(Page):
    """A graph of each game's score or time, or for a match, of its attack per minute."""

    title = "Tetris"

    def __init__(self, stage: Stage, mode: Mode, goal: int | None = None) -> None:
        super().__init__(stage)
        self.chooser = ModeChooser(SHELVED_MODES, mode, goal, self.shown)

    @property
    def subtitle(self) -> str:
        return "Progress"

    @property
    def measure(self) -> str:
        mode = self.chooser.mode
        return "Attack/min" if MODES[mode].has_opponent else wording.ranked_by(mode)

    def shown(self) -> None:
        games = records.best(self.profile, self.chooser.mode, ALL, self.chooser.goal)
        self._all = [
            self._value_of(game.summary) for game in sorted(games, key=lambda game: game.played)
        ]
        self.values = self._all[-GAMES_IN_GRAPH:]

    def in_words(self, value: float) -> str:
        if MODES[self.chooser.mode].has_opponent:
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
            [] if self._all else [f"Finish a game of {self.chooser.mode.title()} to see it here."]
        )

    def options(self) -> list[Option]:
        return self.chooser.options()

    @property
    def _is_timed(self) -> bool:
        return MODES[self.chooser.mode].ranking is Ranking.TIME

    def _value_of(self, summary: TetrisSummary) -> float:
        if MODES[summary.mode].has_opponent:
            return wording.per_minute(summary.attack, summary.tally.time)
        return summary.tally.time if self._is_timed else summary.tally.score
