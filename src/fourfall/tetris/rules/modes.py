"""The modes. All that sets one apart is here, so a new one needs only a name and a row."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

LINES_PER_LEVEL = 10


class Mode(StrEnum):
    MARATHON = "marathon"
    SPRINT = "sprint"
    ULTRA = "ultra"
    DIG = "dig"
    VERSUS = "versus"
    ZEN = "zen"
    PRACTICE = "practice"


class Ranking(Enum):
    """What a mode's records are ordered by."""

    SCORE = auto()
    TIME = auto()  # of the games that reached the goal


@dataclass(frozen=True, kw_only=True)
class ModeRules:
    about: str  # "{goal}" stands for the number of lines
    goal_lines: int | None = None
    lengths: tuple[int, ...] = ()  # the goals that have records; with none, the goal is fixed
    can_pass_goal: bool = False
    digs: bool = False  # the well starts with garbage, and only those rows count for the goal
    deadline_ms: int | None = None
    has_levels: bool = False  # it starts at any level, and speeds up with the lines
    speeds_up_with_time: bool = False
    has_gravity: bool = True  # without it, a piece waits for a key to drop it or lock it
    can_undo: bool = False
    survives_top_out: bool = False  # the well is emptied
    ranking: Ranking | None = None  # without one, it has no records
    has_opponent: bool = False  # it is played as a match of two wells that send each other garbage
    is_editable: bool = False  # it opens in the editor of stacks, and its gravity can be switched

    def __post_init__(self) -> None:
        if self.lengths and self.goal_lines not in self.lengths:
            raise ValueError("goal_lines is a mode's usual length, so it must be among its lengths")


MODES = {
    Mode.MARATHON: ModeRules(
        about="Clear {goal} lines as the pieces speed up.",
        goal_lines=150,
        can_pass_goal=True,
        has_levels=True,
        ranking=Ranking.SCORE,
    ),
    Mode.SPRINT: ModeRules(
        about="Clear {goal} lines as fast as you can.",
        goal_lines=40,
        lengths=(20, 40, 100),
        ranking=Ranking.TIME,
    ),
    Mode.ULTRA: ModeRules(
        about="Score all you can in two minutes.", deadline_ms=120_000, ranking=Ranking.SCORE
    ),
    Mode.DIG: ModeRules(
        about="Race down through {goal} rows of garbage.",
        goal_lines=10,
        lengths=(10, 18, 100),
        digs=True,
        ranking=Ranking.TIME,
    ),
    Mode.VERSUS: ModeRules(
        about="Bury the bot or a friend under garbage.", speeds_up_with_time=True, has_opponent=True
    ),
    Mode.ZEN: ModeRules(
        about="Play for as long as you like, with undo.", can_undo=True, survives_top_out=True
    ),
    Mode.PRACTICE: ModeRules(
        about="Set up any stack, and take your time.",
        has_gravity=False,
        can_undo=True,
        is_editable=True,
    ),
}
