"""What is known of the positions of a game, and what to find out next."""

from collections.abc import Sequence

from fourfall.connect4 import Explanation, Judgement, Player, Position, Verdict
from fourfall.connect4.coaching.review import best_columns, judge
from fourfall.screens.connect4.jobs import AnalyzeJob, Verdicts

# Every position gets a glance. Then the one on view gets a long look, and then the others a look.
GLANCE_SECONDS, LOOK_SECONDS, LONG_LOOK_SECONDS = 0.15, 1.5, 8.0


class Findings:
    def __init__(self) -> None:
        self.verdicts: dict[Position, Verdicts] = {}
        self.explanations: dict[Position, Explanation] = {}
        self._seconds_given: dict[Position, float] = {}
        self._judgements: dict[Position, dict[int, Judgement]] = {}

    def next_job(self, line: Sequence[Position], on_view: Position) -> AnalyzeJob | None:
        for positions, seconds in (
            ([on_view, *reversed(line)], GLANCE_SECONDS),
            ([on_view], LONG_LOOK_SECONDS),
            (line[::-1], LOOK_SECONDS),
        ):
            for position in positions:
                if self._seconds_given.get(position, 0) < seconds and position.legal_moves:
                    return AnalyzeJob(position, seconds)
        return None

    def learn(self, job: AnalyzeJob, verdicts: Verdicts, is_final: bool) -> None:
        """A search that is still going adds only its proofs: its estimates come last."""
        known = self.verdicts.setdefault(job.position, {})
        for column, verdict in verdicts.items():
            was_proven = column in known and known[column].result is not None
            if verdict.exact or (not was_proven and (is_final or verdict.result)):
                known[column] = verdict
        self._judgements.pop(job.position, None)
        if is_final:
            is_done = all(verdict.exact for verdict in known.values())
            self._seconds_given[job.position] = LONG_LOOK_SECONDS if is_done else job.seconds

    def best(self, position: Position) -> tuple[int, ...]:
        return best_columns(self.verdicts[position]) if position in self._seconds_given else ()

    def verdict(self, position: Position) -> Verdict | None:
        """Of the best column or, until the columns are known, of an explanation."""
        if best := self.best(position):
            return self.verdicts[position][best[0]]
        return why.verdict if (why := self.explanations.get(position)) else None

    def advantage(self, position: Position) -> float | None:
        """From -1 to 1, for the first player. A quicker win is nearer the end of the scale."""
        if outcome := position.outcome:
            return {Player.FIRST: 1.0, Player.SECOND: -1.0, None: 0.0}[outcome.winner]
        if not (verdict := self.verdict(position)):
            return None
        haste = 1 - verdict.plies / position.rules.cells if verdict.plies else 0
        value = verdict.estimate * (0.5 + 0.5 * haste)
        return value if position.turn is Player.FIRST else -value

    def judgement(self, before: Position, column: int) -> Judgement | None:
        if before not in self._seconds_given:
            return None
        judged = self._judgements.setdefault(before, {})
        if column not in judged:
            judged[column] = judge(before, column, self.verdicts[before])
        return judged[column]
