"""The computer's strengths, which both games share."""

from enum import StrEnum
from typing import Final, Literal


class Level(StrEnum):
    BEGINNER = "beginner"
    NOVICE = "novice"
    CASUAL = "casual"
    STRONG = "strong"
    EXPERT = "expert"
    BEST = "best"


HUMAN: Final = "human"
Controller = Level | Literal["human"]
"""Who plays a side: one of the computer's levels, or a person."""
CONTROLLERS: tuple[Controller, ...] = (HUMAN, *Level)


def controller_named(word: str) -> Controller:
    return HUMAN if word == HUMAN else Level(word)
