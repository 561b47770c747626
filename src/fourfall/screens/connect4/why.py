"""The answer to "Why?": the best line as ghost discs to step through, and then the reason."""

from fourfall.connect4 import Explanation
from fourfall.connect4.coaching import sentences
from fourfall.connect4.coaching.reasons import SHOWN_BY_MOVES
from fourfall.connect4.coaching.sentences import Namer
from fourfall.screens.connect4.scene import Scene


class Why:
    """It starts at the point where the reason holds."""

    def __init__(self, explanation: Explanation) -> None:
        self._verdict = explanation.verdict
        self._position, self._line = explanation.position, explanation.best_line
        is_in_moves = explanation.reason in SHOWN_BY_MOVES
        self._point = self.length if is_in_moves else explanation.after
        self.shown = self._point if explanation.reason else min(self.length, 1)

    @property
    def length(self) -> int:
        return len(self._line.moves)

    def step(self, by: int) -> None:
        self.shown = min(max(self.shown + by, 0), self.length)

    def text(self, name: Namer) -> str:
        return sentences.explanation(self._position, self._verdict, self._line, name)

    def draw_on(self, scene: Scene, *, with_threats: bool) -> None:
        end = scene.show_line(self._line.moves[: self.shown])
        if self._line.proof and self.shown == self._point:
            scene.show_proof(self._line.proof)
        if with_threats:
            scene.show_threats(end)
