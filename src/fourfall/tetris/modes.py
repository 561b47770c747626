"""The modes. All that sets one apart is here, so a new one needs only a name and a row."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

LINES_PER_LEVEL = 10


class Mode(StrEnum):
    MARATHON = "marathon"
    SPRINT = "sprint"
    ULTRA = "ultra"
    ZEN = "zen"
    PRACTICE = "practice"


class Ranking(Enum):
    SCORE = auto()
    TIME = auto()  # of the games that reached the goal


@dataclass(frozen=True, kw_only=True)
class ModeRules:
    about: str
    goal_lines: int | None = None
    can_pass_goal: bool = False
    deadline_ms: int | None = None
    has_levels: bool = False  # it starts at any level, and speeds up with the lines
    has_gravity: bool = True  # without it, a piece waits for a key to drop it or lock it
    can_undo: bool = False
    survives_top_out: bool = False  # the well is emptied
    ranking: Ranking | None = None
    is_in_menu: bool = True


MODES = {
    Mode.MARATHON: ModeRules(
        about="Clear 150 lines as the pieces speed up.",
        goal_lines=150,
        can_pass_goal=True,
        has_levels=True,
        ranking=Ranking.SCORE,
    ),
    Mode.SPRINT: ModeRules(
        about="Clear 40 lines as fast as you can.", goal_lines=40, ranking=Ranking.TIME
    ),
    Mode.ULTRA: ModeRules(
        about="Score all you can in two minutes.", deadline_ms=120_000, ranking=Ranking.SCORE
    ),
    Mode.ZEN: ModeRules(
        about="Play for as long as you like, with undo.", can_undo=True, survives_top_out=True
    ),
    Mode.PRACTICE: ModeRules(
        about="Take your time: no gravity, and undo.",
        has_gravity=False,
        can_undo=True,
        is_in_menu=False,
    ),
}
MENU_MODES = tuple(mode for mode, rules in MODES.items() if rules.is_in_menu)
