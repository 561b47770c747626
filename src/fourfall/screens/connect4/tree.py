"""A game as a tree of positions. It knows nothing of who plays, or of saving."""

from collections.abc import Iterable, Iterator

from fourfall.connect4 import Position

NO_MOVE = -1


class Node:
    """A position, and the moves that have been tried from it. The first is the main line."""

    def __init__(
        self, position: Position, parent: "Node | None" = None, column: int = NO_MOVE
    ) -> None:
        self.position, self.parent = position, parent
        self.column = column  # the move that led here
        self.variations: list[Node] = []

    @classmethod
    def leading_to(cls, position: Position) -> "Node":
        """The end of a new tree, which has the position's moves if they are known."""
        if position.moves is None:
            return cls(position)
        return cls(Position(position.rules)).play_all(position.moves)

    @property
    def path(self) -> list["Node"]:
        """From the root to here."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    @property
    def root(self) -> "Node":
        return self.path[0]

    @property
    def moves(self) -> tuple[int, ...]:
        """The columns from the root to here."""
        return tuple(node.column for node in self.path[1:])

    def play(self, column: int) -> "Node":
        """The node after a move. A new one becomes the last variation."""
        for node in self.variations:
            if node.column == column:
                return node
        self.variations.append(Node(self.position.play(column), self, column))
        return self.variations[-1]

    def play_all(self, columns: Iterable[int]) -> "Node":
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
    def end(self) -> "Node":
        """Where the main line from here ends."""
        return next(self.leaves())

    @property
    def branch(self) -> "Node | None":
        """The first move of the variation that this is in. None on the main line."""
        forks = (n for n in reversed(self.path) if n.parent and n.parent.variations[0] is not n)
        return next(forks, None)

    def copy(self) -> "Node":
        """The same node, in a tree of its own."""
        root = Node(self.root.position)
        for leaf in self.root.leaves():
            root.play_all(leaf.moves)
        return root.play_all(self.moves)

    def remove(self) -> None:
        """Delete this move, and all that follows it."""
        if self.parent:
            self.parent.variations.remove(self)

    def leaves(self) -> Iterator["Node"]:
        """The end of every line through this node, the main one first."""
        if not self.variations:
            yield self
        for node in self.variations:
            yield from node.leaves()
