"""An agent's rating, in words and as a record."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fourfall._support.score import Score
from fourfall.arena.rating import PHASES, RatedAnswer, phase_of, worst
from fourfall.connect4 import Level
from fourfall.connect4.game.notation import name_columns

MOST_BLUNDERS, MOST_FAULTS = 5, 3
ALL = "all"


@dataclass
class RatingReport:
    agent: str
    attempts: Sequence[RatedAnswer]
    scores: Mapping[Level, Score]
    warnings: Sequence[str]

    def as_record(self) -> dict[str, object]:
        blunders = [
            {
                "position": str(each.question.position),
                "column": each.column,
                "best": each.question.best,
            }
            for each in self._blunders
        ]
        return {
            "agent": self.agent,
            "phases": self._phases,
            "levels": {level: score.as_record() for level, score in self.scores.items()},
            "blunders": blunders,
            "faults": self._faults,
            "warnings": self.warnings,
        }

    def __str__(self) -> str:
        parts: list[Sequence[str]] = [
            self._moves(),
            self._games(),
            self._worst(),
            self._failures(),
            self.warnings,
        ]
        return "\n\n".join("\n".join(lines) for lines in parts if lines)

    @property
    def _phases(self) -> dict[str, dict[str, float]]:
        groups = {
            p: [a for a in self.attempts if phase_of(a.question.position) == p] for p in PHASES
        }
        return {
            phase: {
                "positions": len(group),
                "perfect": sum(each.is_perfect for each in group) / len(group),
                "kept_result": sum(each.keeps_result for each in group) / len(group),
            }
            for phase, group in (groups | {ALL: list(self.attempts)}).items()
            if group
        }

    @property
    def _blunders(self) -> list[RatedAnswer]:
        return worst(self.attempts)[:MOST_BLUNDERS]

    @property
    def _faults(self) -> Counter[str]:
        return Counter(each.fault for each in self.attempts if each.fault)

    def _moves(self) -> list[str]:
        if not self.attempts:
            return ["No position could be proven in which the choice of move matters."]
        return [
            f"{self.agent}, in positions where some move throws the result away:",
            f"{'Phase':10}Positions  Perfect  Keeps the result",
            *(
                f"{phase:10}{row['positions']:9}{row['perfect']:9.0%}{row['kept_result']:18.0%}"
                for phase, row in self._phases.items()
            ),
        ]

    def _games(self) -> list[str]:
        rows = [
            f"{level:10}{score.wins:3}{score.draws:7}{score.losses:6}{score.share:8.0%}"
            for level, score in self.scores.items()
        ]
        return [f"{'Against':10}Won  Drawn  Lost  Points", *rows] if rows else []

    def _worst(self) -> list[str]:
        lines = [
            f"{question.position}  played column {column + 1} ({question.verdicts[column]}), "
            f"not {name_columns(question.best)} ({question.verdicts[question.best[0]]})"
            for question, column, _ in self._blunders
            if column is not None
        ]
        return ["Its worst blunders. Paste a position into the analysis board:", *lines] * bool(
            lines
        )

    def _failures(self) -> list[str]:
        faults = self._faults.most_common(MOST_FAULTS)
        return [f"In {count} of the positions it {fault}." for fault, count in faults]
