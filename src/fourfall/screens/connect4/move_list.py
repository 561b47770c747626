"""A game's tree as the rows of a move list: pairs of moves, with variations set in beneath."""

from collections.abc import Iterator
from typing import NamedTuple

from fourfall.screens.connect4.tree import Node

PAIR = 2
DEEPEST_INDENT = 3


class MoveRow(NamedTuple):
    """`depth` is 0 on the main line, 1 in a variation of it, and so on."""

    depth: int
    nodes: list[Node]

    @property
    def number(self) -> int:
        """As in chess, moves are numbered in pairs."""
        return (self.nodes[0].position.ply + 1) // PAIR

    @property
    def starts_variation(self) -> bool:
        return self.depth > 0 and self.nodes[0].branch is self.nodes[0]


def slot_of(node: Node) -> int:
    """Which of a pair of moves it is."""
    return (node.position.ply - 1) % PAIR


def line_rows(line: list[Node], depth: int = 0) -> list[MoveRow]:
    """Of the moves after a line's first position, without their variations."""
    rows: list[MoveRow] = []
    for node in line[1:]:
        if not rows or not slot_of(node):
            rows.append(MoveRow(depth, []))
        rows[-1].nodes.append(node)
    return rows


def tree_rows(root: Node) -> list[MoveRow]:
    return list(_with_variations(root.end.path, 0))


def _with_variations(line: list[Node], depth: int) -> Iterator[MoveRow]:
    for row in line_rows(line, min(depth, DEEPEST_INDENT)):
        yield row
        for node in row.nodes:
            main, *others = node.parent.variations if node.parent else [node]
            for other in others if node is main else ():
                yield from _with_variations(other.end.path[len(other.moves) - 1 :], depth + 1)
