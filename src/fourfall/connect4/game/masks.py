"""How a set of cells is kept in one integer, a bitboard.

Each column takes `rows + 1` bits, from the bottom up. The spare bit on top is always clear, so
that no line runs from one column into the next. On 7x6:

    .  .  .  .  .  .  .
    5 12 19 26 33 40 47
    4 11 18 25 32 39 46
    3 10 17 24 31 38 45
    2  9 16 23 30 37 44
    1  8 15 22 29 36 43
    0  7 14 21 28 35 42
"""

from functools import cache

from fourfall.connect4.game.rules import Cell, Rules


class Masks:
    """The masks of one board size, and the sums that every size does the same way."""

    def __init__(self, rules: Rules) -> None:
        self.connect = rules.connect
        self.stride = rules.rows + 1
        self.bits = rules.columns * self.stride
        starts = range(0, self.bits, self.stride)
        self.columns = [((1 << rules.rows) - 1) << start for start in starts]
        self.bottom = sum(1 << start for start in starts)
        self.board = sum(self.columns)
        self.in_reading_order = [
            1 << start + row for row in reversed(range(rules.rows)) for start in starts
        ]
        self.steps = (1, self.stride, self.stride - 1, self.stride + 1)

    def bit(self, column: int, row: int) -> int:
        return 1 << (column * self.stride + row)

    def cells(self, bitboard: int) -> frozenset[Cell]:
        set_bits = (index for index in range(bitboard.bit_length()) if bitboard >> index & 1)
        return frozenset(divmod(index, self.stride) for index in set_bits)

    def landing(self, occupied: int, column: int) -> int:
        """The cell where a disc would come to rest, or 0 if the column is full."""
        return (occupied + self.bottom) & self.columns[column]

    def lines(self, discs: int) -> int:
        """All of `discs` that are part of a winning line."""
        winning = 0
        for step in self.steps:
            if starts := self.starts(discs, step):
                for distance in range(self.connect):
                    winning |= starts << (distance * step)
        return winning

    def count_lines(self, cells: int) -> int:
        """How many lines lie wholly within `cells`."""
        return sum(self.starts(cells, step).bit_count() for step in self.steps)

    def threats(self, discs: int, occupied: int) -> int:
        """The empty cells that would give `discs` a line."""
        found = 0
        for step in self.steps:
            behind, ahead = [-1], [-1]  # the cells with so many discs in a row on that side
            for distance in range(step, self.connect * step, step):
                behind.append(behind[-1] & discs << distance)
                ahead.append(ahead[-1] & discs >> distance)
            for one_side, other_side in zip(behind, reversed(ahead), strict=True):
                found |= one_side & other_side
        return found & self.board & ~occupied

    def playable(self, occupied: int) -> int:
        """The lowest empty cell of each column."""
        return (occupied + self.bottom) & self.board

    def upwards(self, cells: int) -> int:
        """`cells`, and every cell above one of them."""
        return (self.board + self.bottom - cells | cells) & self.board

    def starts(self, cells: int, step: int) -> int:
        """The first cell of each line in one direction that lies wholly within `cells`."""
        for _ in range(self.connect - 1):
            cells &= cells >> step
        return cells

    def mirrored(self, bitboard: int) -> int:
        """The same cells with left and right swapped, spare bits included."""
        column, image = (1 << self.stride) - 1, 0
        for start in range(0, self.bits, self.stride):
            image = image << self.stride | bitboard >> start & column
        return image


@cache
def masks_of(rules: Rules) -> Masks:
    return Masks(rules)
