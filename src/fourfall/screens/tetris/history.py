"""Your games: every stored game in one list, or one mode's records and progress."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import mean

from fourfall.screens.commands import Command, Option
from fourfall.screens.dialogs import Steps, loader
from fourfall.screens.lists import Entry, ListPage
from fourfall.screens.pages import Stage
from fourfall.screens.tetris import match_replay, records, wording
from fourfall.screens.tetris.game import load_saved_game
from fourfall.screens.tetris.match_replay import AnyReplay
from fourfall.screens.tetris.new_game import remembered_goal
from fourfall.screens.tetris.records import RANKED_MODES, SHELVED_MODES, StoredGame, TetrisSummary
from fourfall.screens.tetris.replay import load_replay_page
from fourfall.screens.tetris.report import ReportPage, build_report
from fourfall.screens.tetris.review import ReviewPage
from fourfall.storage.game_store import ALL
from fourfall.tetris import Mode
from fourfall.tetris.rules.modes import MODES, Ranking

GAMES_IN_GRAPH = 60


def _report_page(stage: Stage, recorded: AnyReplay) -> Steps:
    return ReportPage(stage, (yield from build_report(recorded)))


def _review_page(stage: Stage, recorded: AnyReplay) -> Steps:
    yield 1
    return ReviewPage(stage, recorded)


def _title_of(summary: TetrisSummary) -> str:
    if MODES[summary.mode].has_opponent:
        return f"{summary.names[0]} {wording.match_score(summary.wins)} {summary.names[1]}"
    return wording.mode_name(summary.mode, summary.goal) + (
        "" if summary.counts else " · no record"
    )


class ModeProgress:
    """Each game's score or time, or for a match, its attack per minute."""

    def __init__(self, mode: Mode, games: Sequence[StoredGame]) -> None:
        self.mode = mode
        in_order = sorted(games, key=lambda game: game.played)
        self._all = [self._value_of(game.summary) for game in in_order]
        self.values = self._all[-GAMES_IN_GRAPH:]

    @property
    def measure(self) -> str:
        return "Attack/min" if MODES[self.mode].has_opponent else wording.ranked_by(self.mode)

    def in_words(self, value: float) -> str:
        if MODES[self.mode].has_opponent:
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

    @property
    def _is_timed(self) -> bool:
        return MODES[self.mode].ranking is Ranking.TIME

    def _value_of(self, summary: TetrisSummary) -> float:
        if MODES[summary.mode].has_opponent:
            return wording.per_minute(summary.attack, summary.tally.time)
        return summary.tally.time if self._is_timed else summary.tally.score


class TetrisHistory(ListPage):
    """With no `mode` it lists every game. With one, it shows that mode's best and its progress."""

    title = "Tetris"

    def __init__(self, stage: Stage, mode: Mode | None = None) -> None:
        super().__init__(stage)
        self.mode, self._goal = mode, self._usual_goal(mode)
        self.progress: ModeProgress | None = None

    @property
    def shows_records(self) -> bool:
        return self.mode in RANKED_MODES

    def options(self) -> list[Option]:
        modes = [None, *SHELVED_MODES]
        options = [
            Option.of(
                "Mode", modes, self.mode, self._set_mode, lambda mode: (mode or "all").title()
            )
        ]
        if self.mode and (lengths := MODES[self.mode].lengths):
            options.append(
                Option.picker("Lines", lengths, self._goal, self._set_goal, "{} lines".format)
            )
        return options

    def read(self) -> list[Entry]:
        if not (mode := self.mode):
            self.progress, self.when_empty = None, ListPage.when_empty
            return self._every_game()
        games = records.best(self.profile, mode, ALL, self._goal)
        self.progress = ModeProgress(mode, games)
        self.when_empty = f"No records yet. Finish a game of {mode.title()} to set one."
        if not self.shows_records:
            return [self._finished_entry(game, _title_of(game.summary)) for game in games]
        best = records.best(self.profile, mode, goal=self._goal)
        return [
            self._finished_entry(game, wording.headline(mode, game.summary.tally)) for game in best
        ]

    def _usual_goal(self, mode: Mode | None) -> int | None:
        return remembered_goal(self.profile.settings, mode) if mode else None

    def _set_mode(self, mode: Mode | None) -> None:
        self.mode = mode
        self._set_goal(self._usual_goal(mode))

    def _set_goal(self, goal: int | None) -> None:
        self._goal, self.selected = goal, 0
        self.shown()

    def _every_game(self) -> list[Entry]:
        entries = [self._unfinished_entry(game) for game in records.unfinished(self.profile)]
        for game in records.finished(self.profile):
            entries.append(self._finished_entry(game, _title_of(game.summary)))
        return sorted(entries, key=lambda entry: entry.played, reverse=True)

    def _unfinished_entry(self, record: StoredGame) -> Entry:
        return Entry(
            f"{wording.mode_name(record.summary.mode, record.summary.goal)} · unfinished",
            wording.achievement(record.summary.tally),
            record.played,
            loader(self.stage, partial(load_saved_game, self.stage, record)),
            partial(self.profile.games.delete, records.UNFINISHED, record.id),
        )

    def _finished_entry(self, record: StoredGame, title: str) -> Entry:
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
            title,
            detail,
            record.played,
            opening(load_replay_page),
            figures=figures,
            more=more,
            opening="Watch replay",
        )
