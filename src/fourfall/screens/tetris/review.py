"""The page that shows the few placements of a game that cost most, each with a better one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from heapq import nlargest
from typing import NamedTuple

from fourfall._support.tasks import TaskSlot
from fourfall.screens.commands import Command, Option, Place
from fourfall.screens.pages import Page, Stage
from fourfall.screens.tetris.bot import LANE, planner
from fourfall.screens.tetris.match_replay import Recorded, as_match
from fourfall.screens.tetris.practice import PracticePage
from fourfall.screens.tetris.reasons import reason_for
from fourfall.screens.worker import JobContext, JobStatus
from fourfall.tetris import Game, Replay
from fourfall.tetris.bot.review import Misplacement, misplacements_in

MOST_MARKS = 5
PIECES_PER_UPDATE = 20


class Mark(NamedTuple):
    title: str
    reason: str
    slip: Misplacement


class Findings(NamedTuple):
    """The `marks` are in the order of play."""

    share_done: float
    marks: list[Mark]


@dataclass(frozen=True, eq=False)
class ReviewJob:
    rounds: Sequence[Replay]
    lane = LANE

    def run(self, channel: JobContext) -> Findings:
        worst: list[tuple[int, Misplacement]] = []
        for number, replay in enumerate(self.rounds):
            for count, (share, slip) in enumerate(misplacements_in(replay, planner())):
                if channel.stop.is_set():
                    return Findings(1, [])
                if slip:
                    worst = nlargest(MOST_MARKS, [*worst, (number, slip)], lambda m: m[1].cost)
                if count % PIECES_PER_UPDATE == 0:
                    channel.send(
                        JobStatus.PROGRESS, Findings((number + share) / len(self.rounds), [])
                    )
        worst.sort(key=lambda found: (found[0], found[1].number))
        return Findings(1, [self._mark(*found) for found in worst])

    def _mark(self, number: int, slip: Misplacement) -> Mark:
        place = f"Round {number + 1}, piece" if self.rounds[1:] else "Piece"
        return Mark(f"{place} {slip.number:,}", reason_for(slip), slip)


class ReviewPage(Page):
    title = "Review"

    def __init__(self, stage: Stage, recorded: Recorded) -> None:
        super().__init__(stage)
        self._match = as_match(recorded)
        self._reviewing: TaskSlot[Findings] = self.task_slot()
        self._review(0)

    @property
    def subtitle(self) -> str:
        return "The placements that cost most"

    @property
    def marks(self) -> list[Mark]:
        return self._reviewing.answer.marks if self._reviewing.answer else []

    @property
    def mark(self) -> Mark | None:
        return self.marks[self.selected] if self.marks else None

    @property
    def game(self) -> Game | None:
        """As it stood when the marked piece came."""
        return self.mark.slip.layout.start(seed=0) if self.mark else None

    def text(self) -> list[str]:
        result = self._reviewing.answer
        if self.mark:
            return [self.mark.reason]
        if self._reviewing.is_waiting:
            share = f" {result.share_done:.0%} is done." if result else ""
            return [f"The bot is going through the game.{share}"]
        if result:
            return ["The bot finds nothing that cost much. Well played."]
        return ["The bot could not review this game."]

    def options(self) -> list[Option]:
        names, sides = self._match.names, range(len(self._match.names))
        picker = Option.picker("Player", sides, self._side, self._review, names.__getitem__)
        return [picker] if len(names) > 1 else []

    def commands(self) -> list[Command]:
        key, others = partial(Command, place=Place.KEY, repeats=True), self.options()
        again = Command(
            "Try again from here", self._try_again, ("t",), icon="restart", place=Place.PRIMARY
        )
        return [
            key("Earlier", partial(self.select, self.selected - 1), ("up", "left")),
            key("Later", partial(self.select, self.selected + 1), ("down", "right")),
            *(key(option.name, option.cycle, ("s",)) for option in others),
            again.only_if(self.mark is not None),
            self.back(),
        ]

    def select(self, index: int) -> None:
        self.selected = max(min(index, len(self.marks) - 1), 0)

    def _review(self, side: int) -> None:
        self._side, self.selected = side, 0
        job = ReviewJob([wells[side] for wells in self._match.rounds])
        self._reviewing.start(self.profile.worker.submit(job))

    def _try_again(self) -> None:
        if self.mark:
            self.stage.open(PracticePage(self.stage, self.mark.slip.layout))
