"""A game's tree as the rows of a move list: the main line in pairs, and variations beneath."""

from collections.abc import Iterator
from typing import NamedTuple

from fourfall.play.connect4.tree import Node

PAIR = 2
DEEPEST_INDENT = 3


class MoveRow(NamedTuple):
    """`depth` is 0 on the main line, 1 in a variation of it, and so on."""

    depth: int
    nodes: list[Node]

    @property
    def number(self) -> int:
        """Of its first move. As in chess, moves are numbered in pairs."""
        return (self.nodes[0].position.ply + 1) // PAIR


def slot_of(node: Node) -> int:
    """Which of a pair of moves it is."""
    return (node.position.ply - 1) % PAIR


def line_rows(line: list[Node]) -> list[MoveRow]:
    """Of one line, without its variations."""
    rows: list[MoveRow] = []
    for node in line[1:]:
        if not rows or not slot_of(node):
            rows.append(MoveRow(0, []))
        rows[-1].nodes.append(node)
    return rows


def tree_rows(root: Node, across: int) -> list[MoveRow]:
    """A variation has up to `across` moves in a row."""
    rows = []
    for row in line_rows(root.end.path):
        rows.append(row)
        rows += [branch for node in row.nodes for branch in _alternatives(node, 1, across)]
    return rows


def _alternatives(node: Node, depth: int, across: int) -> Iterator[MoveRow]:
    for other in node.parent.variations[1:] if node.parent else ():
        line = other.end.path[len(other.path) - 1 :]
        for start in range(0, len(line), across):
            yield MoveRow(min(depth, DEEPEST_INDENT), line[start : start + across])
            for later in line[max(start, 1) : start + across]:
                yield from _alternatives(later, depth + 1, across)
