"""A game as a tree of positions, and that tree as the rows of a move list."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fourfall.connect4 import Position

NO_MOVE = -1
PAIR = 2
DEEPEST_INDENT = 3


class GameNode:
    """A position, and the moves that have been tried from it. The first is the main line."""

    def __init__(
        self, position: Position, parent: "GameNode | None" = None, column: int = NO_MOVE
    ) -> None:
        self.position, self.parent = position, parent
        self.column = column  # the move that led here
        self.variations: list[GameNode] = []

    @classmethod
    def leading_to(cls, position: Position) -> "GameNode":
        """The end of a new tree, which has the position's moves if they are known."""
        if position.moves is None:
            return cls(position)
        return cls(Position(position.rules)).play_all(position.moves)

    @property
    def path(self) -> list["GameNode"]:
        """From the root to here."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    @property
    def root(self) -> "GameNode":
        return self.path[0]

    @property
    def moves(self) -> tuple[int, ...]:
        """The columns from the root to here."""
        return tuple(node.column for node in self.path[1:])

    def play(self, column: int) -> "GameNode":
        """The node after a move. A new one becomes the last variation."""
        for node in self.variations:
            if node.column == column:
                return node
        self.variations.append(GameNode(self.position.play(column), self, column))
        return self.variations[-1]

    def play_all(self, columns: Iterable[int]) -> "GameNode":
        node = self
        for column in columns:
            node = node.play(column)
        return node

    def promote(self) -> None:
        """Make the way to this node the main line."""
        for node in self.path:
            if node.parent:
                node.parent.variations.remove(node)
                node.parent.variations.insert(0, node)

    @property
    def end(self) -> "GameNode":
        """Where the main line from here ends."""
        return next(self.leaves())

    @property
    def branch(self) -> "GameNode | None":
        """The first move of the variation that this is in. None on the main line."""
        forks = (n for n in reversed(self.path) if n.parent and n.parent.variations[0] is not n)
        return next(forks, None)

    def copy(self) -> "GameNode":
        """The same node, in a tree of its own."""
        root = GameNode(self.root.position)
        for leaf in self.root.leaves():
            root.play_all(leaf.moves)
        return root.play_all(self.moves)

    def remove(self) -> None:
        """Delete this move, and all that follows it."""
        if self.parent:
            self.parent.variations.remove(self)

    def leaves(self) -> Iterator["GameNode"]:
        """The end of every line through this node, the main one first."""
        if not self.variations:
            yield self
        for node in self.variations:
            yield from node.leaves()


class MoveRow(NamedTuple):
    """`depth` is 0 on the main line, 1 in a variation of it, and so on."""

    depth: int
    nodes: list[GameNode]

    @property
    def number(self) -> int:
        """As in chess, moves are numbered in pairs."""
        return (self.nodes[0].position.ply + 1) // PAIR

    @property
    def starts_variation(self) -> bool:
        return self.depth > 0 and self.nodes[0].branch is self.nodes[0]


def slot_of(node: GameNode) -> int:
    """Which of a pair of moves it is."""
    return (node.position.ply - 1) % PAIR


def line_rows(line: list[GameNode], depth: int = 0) -> list[MoveRow]:
    """Of the moves after a line's first position, without their variations."""
    rows: list[MoveRow] = []
    for node in line[1:]:
        if not rows or not slot_of(node):
            rows.append(MoveRow(depth, []))
        rows[-1].nodes.append(node)
    return rows


def tree_rows(root: GameNode) -> list[MoveRow]:
    return list(_with_variations(root.end.path, 0))


def _with_variations(line: list[GameNode], depth: int) -> Iterator[MoveRow]:
    for row in line_rows(line, min(depth, DEEPEST_INDENT)):
        yield row
        for node in row.nodes:
            main, *others = node.parent.variations if node.parent else [node]
            for other in others if node is main else ():
                yield from _with_variations(other.end.path[len(other.moves) - 1 :], depth + 1)
