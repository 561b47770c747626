"""The score of a match, and how sure it is."""

import math
from typing import NamedTuple

Z_95 = 1.96


class Score(NamedTuple):
    wins: int
    draws: int
    losses: int

    @classmethod
    def of(cls, points: list[float]) -> "Score":
        return cls(points.count(1), points.count(0.5), points.count(0))

    @property
    def share(self) -> float:
        return (self.wins + self.draws / 2) / sum(self)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest when one side takes every point."""
        games, share = sum(self), self.share
        spread = Z_95**2 / games
        centre = (share + spread / 2) / (1 + spread)
        reach = math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
        return max(centre - reach, 0), min(centre + reach, 1)

    def as_record(self) -> dict[str, object]:
        return {**self._asdict(), "share": self.share, "interval": list(self.interval)}

    def in_words(self, one: str, other: str) -> str:
        low, high = self.interval
        return (
            f"{one} against {other}: {self.wins} won, {self.draws} drawn, {self.losses} lost.\n"
            f"{one} took {self.share:.0%} of the points (95% interval: {low:.0%} to {high:.0%})."
        )
