"""The tree of an analysis board, and the place in it. It is saved whenever the tree changes."""

from uuid import uuid4

from fourfall.screens.connect4 import saved
from fourfall.screens.connect4.match import Lineup
from fourfall.screens.connect4.tree import Node
from fourfall.screens.profile import Profile


class Study:
    def __init__(self, profile: Profile, cursor: Node, lineup: Lineup, saved_id: str = "") -> None:
        self.cursor, self.lineup = cursor, lineup
        self._profile, self._id = profile, saved_id or uuid4().hex
        self.resigned_at: Node | None = None

    @property
    def line(self) -> list[Node]:
        """From the root, through the cursor, to the end."""
        return self.cursor.end.path

    @property
    def is_review(self) -> bool:
        """Whether the cursor is on the main line of a finished game."""
        end = self.cursor.end
        return not self.cursor.branch and (bool(end.position.outcome) or end is self.resigned_at)

    @property
    def is_at_end_of_review(self) -> bool:
        return self.is_review and not self.cursor.variations

    @property
    def move_in_question(self) -> Node | None:
        """In a review, the move that was played from the position on view."""
        return next(iter(self.cursor.variations), None) if self.is_review else None

    def play(self, column: int) -> None:
        is_new = all(node.column != column for node in self.cursor.variations)
        self.cursor = self.cursor.play(column)
        if is_new:
            self.save()

    def promote(self) -> None:
        self.cursor.promote()
        self.save()

    def delete_variation(self) -> None:
        if (branch := self.cursor.branch) and branch.parent:
            branch.remove()
            self.cursor = branch.parent
            self.save()

    def save(self) -> None:
        saved.save_analysis(self._profile, self._id, self.lineup, self.cursor)
