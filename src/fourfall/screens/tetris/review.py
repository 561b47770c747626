"""The page that shows the placements that cost most, each with a better one and the reason.

Every reason is found by comparing the two stacks that the placements leave.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from fourfall._support.tasks import TaskSlot
from fourfall.screens.commands import Command, Option, Place
from fourfall.screens.pages import Page, Stage
from fourfall.screens.tetris.bot import LANE, planner
from fourfall.screens.tetris.match_replay import AnyReplay, as_match
from fourfall.screens.tetris.practice import PracticePage
from fourfall.screens.tetris_well.effects import clear_name
from fourfall.screens.worker import JobContext, JobStatus
from fourfall.tetris import Clear, Game, Placement, Replay, Spin
from fourfall.tetris.bot.review import Misplacement, misplacements_in
from fourfall.tetris.rules.stack import EMPTY

NOTICEABLE_STEPS = 3
MOST_MISTAKES = 5
PIECES_PER_UPDATE = 20


class PlacementOutcome(NamedTuple):
    clear: Clear
    heights: list[int]
    covered: int  # empty cells with a block somewhere above
    is_over: bool

    @classmethod
    def of(cls, slip: Misplacement, placement: Placement) -> "PlacementOutcome":
        game = slip.layout.start(seed=0)
        clear = game.place(placement)
        columns = ["".join(column).lstrip(EMPTY) for column in zip(*game.stack, strict=True)]
        covered = sum(column.count(EMPTY) for column in columns)
        return cls(clear, [len(column) for column in columns] or [0], covered, game.over)

    @property
    def steps(self) -> int:
        return sum(abs(left - right) for left, right in pairwise(self.heights))


def reason_for(slip: Misplacement) -> str:
    played, better = PlacementOutcome.of(slip, slip.played), PlacementOutcome.of(slip, slip.better)
    kind, clear = slip.better.piece.kind, better.clear
    advice = f"Hold, and play the {kind}" if slip.better.holds else f"Play the {kind}"
    gain = f" for a {clear_name(clear.spin, len(clear.rows), is_title=False)}"
    return (
        f"{_harm(slip, played, better)} {advice} where it is outlined{gain if clear.rows else ''}."
    )


def _harm(slip: Misplacement, played: PlacementOutcome, better: PlacementOutcome) -> str:
    piece = f"Your {slip.played.piece.kind}"
    if played.is_over and not better.is_over:
        return f"{piece} ends the game."
    if (covered := played.covered - better.covered) > 0:
        return f"{piece} leaves {covered} more empty cell{'s' * (covered > 1)} covered."
    if better.clear.attack > played.clear.attack or better.clear.spin is Spin.FULL:
        return f"{piece} misses a strong clear."
    if played.steps - better.steps >= NOTICEABLE_STEPS:
        return f"{piece} leaves a rougher surface."
    if max(played.heights) > max(better.heights):
        return f"{piece} leaves the stack higher."
    return f"{piece} leaves worse places for the pieces that follow."


class Mistake(NamedTuple):
    title: str
    reason: str
    slip: Misplacement


class ReviewResult(NamedTuple):
    """The `mistakes` are in the order of play."""

    share_done: float
    mistakes: list[Mistake]


@dataclass(frozen=True, eq=False)
class ReviewJob:
    rounds: Sequence[Replay]
    lane = LANE

    def run(self, channel: JobContext) -> ReviewResult:
        worst: list[tuple[int, Misplacement]] = []
        for number, replay in enumerate(self.rounds):
            for count, (share, slip) in enumerate(misplacements_in(replay, planner())):
                if channel.stop.is_set():
                    return ReviewResult(1, [])
                if slip:
                    worst = nlargest(MOST_MISTAKES, [*worst, (number, slip)], lambda m: m[1].cost)
                if count % PIECES_PER_UPDATE == 0:
                    channel.send(
                        JobStatus.PROGRESS, ReviewResult((number + share) / len(self.rounds), [])
                    )
        worst.sort(key=lambda found: (found[0], found[1].number))
        return ReviewResult(1, [self._mistake(*found) for found in worst])

    def _mistake(self, number: int, slip: Misplacement) -> Mistake:
        place = f"Round {number + 1}, piece" if self.rounds[1:] else "Piece"
        return Mistake(f"{place} {slip.number:,}", reason_for(slip), slip)


class ReviewPage(Page):
    title = "Review"

    def __init__(self, stage: Stage, recorded: AnyReplay) -> None:
        super().__init__(stage)
        self._match = as_match(recorded)
        self._reviewing: TaskSlot[ReviewResult] = self.task_slot()
        self._review(0)

    @property
    def subtitle(self) -> str:
        return "The placements that cost most"

    @property
    def mistakes(self) -> list[Mistake]:
        return self._reviewing.answer.mistakes if self._reviewing.answer else []

    @property
    def mistake(self) -> Mistake | None:
        return self.mistakes[self.selected] if self.mistakes else None

    @property
    def game(self) -> Game | None:
        """As it stood when the marked piece came."""
        return self.mistake.slip.layout.start(seed=0) if self.mistake else None

    def text(self) -> list[str]:
        result = self._reviewing.answer
        if self.mistake:
            return [self.mistake.reason]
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
            again.only_if(self.mistake is not None),
            self.back(),
        ]

    def select(self, index: int) -> None:
        self.selected = max(min(index, len(self.mistakes) - 1), 0)

    def _review(self, side: int) -> None:
        self._side, self.selected = side, 0
        job = ReviewJob([wells[side] for wells in self._match.rounds])
        self._reviewing.start(self.profile.worker.submit(job))

    def _try_again(self) -> None:
        if self.mistake:
            self.stage.open(PracticePage(self.stage, self.mistake.slip.layout))
