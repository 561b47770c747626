"""What one move does to the board as it stands, in words that can be checked by looking."""

from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from fourfall.connect4.coaching.reasons import Reason, proof_in
from fourfall.connect4.coaching.sentences import in_a_row, parity
from fourfall.connect4.game.masks import masks_of
from fourfall.connect4.game.position import Position, bitboards, winning_columns
from fourfall.connect4.game.rules import Cell, Player, Rules

MANY_LINES = 3
_ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
SIDES = {Player.FIRST: "{first}", Player.SECOND: "{second}"}  # filled in with names later


class Fact(NamedTuple):
    """`deed` follows "can" or "lets them". `cells` are those that it speaks of."""

    kind: str
    deed: str
    cells: frozenset[Cell] = frozenset()


def name_row(row: int) -> str:
    """The board shows no row numbers, so the words say where to count from."""
    if row > len(_ORDINALS):
        return f"row {row + 1} from the bottom"
    return f"the {_ORDINALS[row - 1]} row from the bottom" if row else "the bottom row"


def landing(position: Position, column: int) -> Cell:
    return column, position.height(column)


def tactic(position: Position, line: Sequence[int]) -> Fact:
    """How the side to move wins with a line. Moves are counted as the winner's own."""
    end = reduce(Position.play, line, position)
    cells = end.outcome.cells if end.outcome else frozenset[Cell]()
    if len(line) == 1:
        return Fact("win", f"make {in_a_row(position.rules)}", cells)
    win = f"win in {(len(line) + 1) // 2} moves"
    proof = proof_in(position.play(line[0]))
    if proof and proof.reason is Reason.TWO_THREATS:
        return Fact(proof.reason, f"{win} with two threats at once", proof.winning_cells)
    if proof and proof.reason is Reason.STACKED_THREATS:
        deed = f"{win} with one threat on top of another"
        return Fact(proof.reason, deed, proof.winning_cells)
    turns = [reduce(Position.play, line[:ply], position) for ply in range(1, len(line), 2)]
    cells |= {landing(position, line[0])}
    if all(winning_columns(turn, position.turn) for turn in turns):
        return Fact("run", f"{win} with one threat after another", cells)
    return Fact("trap", f"{win} by setting a trap", cells)


def strategy(position: Position, column: int, *, must_win: bool) -> Fact | None:
    """A way to follow that holds against every reply, as soon as this move is made."""
    proof = proof_in(position.play(column))
    if not proof or proof.reason not in (Reason.FOLLOWING, Reason.ODD_THREAT):
        return None
    if proof.spare_columns or (must_win and not proof.winning_cells):
        return None  # a rule with exceptions is too much for one sentence
    aim = "win" if proof.winning_cells else "hold the draw"
    return Fact("strategy", f"{aim} by answering every disc on top of it", proof.winning_cells)


def threat_facts(position: Position, column: int) -> Iterator[Fact]:
    """The threats that a move makes or prevents, the most telling first."""
    masks, (mover, occupied) = masks_of(position.rules), bitboards(position)
    cell, other = masks.landing(occupied, column), mover ^ occupied
    them, theirs = SIDES[position.turn.opponent], masks.threats(other, occupied)
    if cell & theirs:
        deed = f"block {in_a_row(position.rules)}"
        yield Fact("block", deed, masks.cells(masks.lines(other | cell)))
    made = list(_new_threats(position, mover, cell))
    waiting = [(at, line) for at, line in made if not _is_next(position, column, at)]
    for (threat_column, row), line in waiting:
        above = [c for c in masks.cells(theirs) if c[0] == threat_column and c[1] > row]
        if above:
            deed = f"make a threat in {name_row(row)}, lower down than one that {them} made"
            yield Fact("undercut", deed, line | {min(above)})
    for (_, row), line in waiting:
        if _is_good_row(position.rules, position.turn, row):
            deed = f"make a threat in {name_row(row)}, a good row for the {position.turn} player"
            yield Fact("good threat", deed, line)
    for (_, row), line in _new_threats(position, other, cell):
        yield Fact("prevent", f"stop {them} from making a threat in {name_row(row)}", line)
    for (_, row), line in waiting:
        yield Fact("threat", f"make a threat that waits in {name_row(row)}", line)
    for at, line in made:
        if _is_next(position, column, at):
            yield Fact("force", f"make a threat that {them} must block at once", line)


def _is_next(position: Position, played: int, cell: Cell) -> bool:
    """Whether a disc can land in a cell straight after a move."""
    column, row = cell
    return position.height(column) + (column == played) == row


def _is_good_row(rules: Rules, player: Player, row: int) -> bool:
    """As columns of even height fill up, the first player tends to get the odd rows."""
    return rules.rows % 2 == 0 and (parity(row) == "odd") == (player is Player.FIRST)


def _new_threats(
    position: Position, discs: int, cell: int
) -> Iterator[tuple[Cell, frozenset[Cell]]]:
    masks, (_, occupied) = masks_of(position.rules), bitboards(position)
    made = masks.threats(discs | cell, occupied | cell) & ~masks.threats(discs, occupied)
    for threat in sorted(masks.cells(made), key=lambda at: at[1]):
        yield threat, masks.cells(masks.lines(discs | cell | masks.bit(*threat)))


def line_fact(position: Position, column: int, worse: Collection[int]) -> Fact | None:
    """That more open lines need this cell than the cell of any worse column."""
    masks, (mover, occupied) = masks_of(position.rules), bitboards(position)
    ours, theirs = masks.board & ~(mover ^ occupied), masks.board & ~mover
    goal, them = in_a_row(position.rules), SIDES[position.turn.opponent]

    def lines(room: int, through: int) -> int:
        return masks.count_lines(room) - masks.count_lines(room & ~masks.landing(occupied, through))

    deeds = [
        (ours, f"take a cell that is part of # ways to make {goal}"),
        (theirs, f"spoil # ways for {them} to make {goal}"),
    ]
    if not occupied and abs(column - (position.rules.columns - 1) / 2) < 1:
        deeds = [(ours, "take the middle, which is part of the most lines")]
    for room, deed in sorted(deeds, key=lambda pair: -lines(pair[0], column)):
        count = lines(room, column)
        if count >= MANY_LINES and all(lines(room, other) < count for other in worse):
            cell = frozenset({landing(position, column)})
            return Fact("lines", deed.replace("#", str(count)), cell)
    return None


def telling_fact(position: Position, column: int, worse: Collection[int]) -> Fact | None:
    """What a move does that none of the worse ones does."""
    shared = {fact.kind for other in worse for fact in threat_facts(position, other)}
    own = (fact for fact in threat_facts(position, column) if fact.kind not in shared)
    return next(own, None) or line_fact(position, column, worse)


def wasted_threat(position: Position, column: int) -> frozenset[Cell]:
    """The mover's line whose last cell lies just above this move, where it can then be blocked."""
    masks, (mover, occupied) = masks_of(position.rules), bitboards(position)
    above = masks.landing(occupied, column) << 1 & masks.threats(mover, occupied)
    return masks.cells(masks.lines(mover | above)) if above else frozenset()
