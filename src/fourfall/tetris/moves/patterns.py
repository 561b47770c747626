"""Queue patterns, in solution-finder's notation: `T,[SZ],[^T],*p4,[LJS]!`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import permutations
from math import perm, prod
from random import Random
from typing import NamedTuple, Self

from fourfall._support.checks import quoted
from fourfall.tetris.rules.pieces import KINDS

MOST_CHARACTERS = 500
_ALL = "".join(KINDS)
_PART = re.compile(
    rf"(?P<piece>[{_ALL}])|(?:\*|\[(?P<but>\^?)(?P<set>[{_ALL}]+)\])(?:P(?P<count>[0-9]+)|(?P<all>!))?"
)


class Draw(NamedTuple):
    """So many different pieces of these kinds, in any order."""

    kinds: str
    pieces: int


@dataclass(frozen=True)
class Pattern:
    """A set of queues of one length. Each is a string, such as "TILJS"."""

    draws: tuple[Draw, ...]
    text: str = field(compare=False, repr=False)  # as it was typed

    @classmethod
    def parse(cls, text: str) -> Self:
        """Case and spaces do not matter, and the commas may be left out."""
        if not isinstance(text, str):
            raise ValueError(f"a queue pattern is text, not {quoted(text)}")
        if len(text) > MOST_CHARACTERS:
            raise ValueError(f"a queue pattern may have at most {MOST_CHARACTERS} characters")
        rest, draws = "".join(text.upper().split()), list[Draw]()
        while rest or not draws:
            if not (part := _PART.match(rest)):
                raise ValueError(
                    f"cannot read the queue pattern at {quoted(rest)}; its parts are pieces"
                    f" ({_ALL}) and sets such as *, [SZ], [^T], *p4 and [LJS]!"
                )
            draws.append(_draw(part))
            rest = rest[part.end() :].removeprefix(",")
        return cls(tuple(draws), text)

    @property
    def pieces(self) -> int:
        """The length of each queue."""
        return sum(draw.pieces for draw in self.draws)

    @property
    def size(self) -> int:
        """How many queues there are. Unlike `len`, it may pass 63 bits."""
        return prod(perm(len(kinds), pieces) for kinds, pieces in self.draws)

    def __len__(self) -> int:
        return self.size

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[str]:
        queues: Iterator[str] = iter([""])
        for draw in self.draws:
            queues = _extended(queues, list(map("".join, permutations(*draw))))
        return queues

    def sample(self, random: Random) -> str:
        """One queue. Each is as likely as any other."""
        return "".join(kind for draw in self.draws for kind in random.sample(*draw))


def _extended(queues: Iterator[str], endings: list[str]) -> Iterator[str]:
    return (queue + ending for queue in queues for ending in endings)


def _draw(part: re.Match[str]) -> Draw:
    named = part["piece"] or part["set"] or _ALL
    kinds = "".join(kind for kind in KINDS if (kind in named) != bool(part["but"]))
    if not kinds:
        raise ValueError(f"{quoted(part[0])} leaves no piece to choose")
    pieces = len(kinds) if part["all"] else int(part["count"] or 1)
    if not 1 <= pieces <= len(kinds):
        raise ValueError(f"{quoted(part[0])} must take from 1 to {len(kinds)} different pieces")
    return Draw(kinds, pieces)
