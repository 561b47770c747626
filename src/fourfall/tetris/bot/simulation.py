"""What a move does to a node. These are the engine's rules again, and tests compare the two."""

from fourfall._native.compiler import inlined
from fourfall.tetris.bot.state import CELLS, NO_PIECE, NO_SPIN, BeamNode, CandidateMove, SearchRules
from fourfall.tetris.rules.garbage import MOST_AT_ONCE
from fourfall.tetris.rules.scoring import (
    BACK_TO_BACK_ATTACK,
    COMBO_ATTACK,
    PERFECT_CLEAR_ATTACK,
    TETRIS_ROWS,
)
from fourfall.tetris.rules.stack import MARGIN

TOPS_OUT, FULL_ROW = -1, -1
LONGEST_COMBO = len(COMBO_ATTACK) - 1
SPAWN_WIDTH = 4


@inlined
def lock(rules: SearchRules, parent: BeamNode, move: CandidateMove, child: BeamNode) -> int:
    """Make the child's board. Returns the rows cleared, or TOPS_OUT for a lock-out."""
    shape, top, bottom = rules.kinds[move.kind].shapes[move.state], parent.top, rules.ceiling
    for row in range(top):
        child.rows[row] = parent.rows[row]
    for row in range(top, top + CELLS + 1):
        child.rows[row] = rules.empty_row
    for cell in range(CELLS):
        row = move.y + shape.ys[cell]
        child.rows[row] |= 1 << move.x + shape.xs[cell]
        top, bottom = max(top, row + 1), min(bottom, row)
    kept = bottom
    # A row of garbage has one hole, so a piece that reaches into it clears it.
    child.to_dig = min(parent.to_dig, bottom - MARGIN)
    for row in range(bottom, top):
        child.rows[kept] = child.rows[row]
        kept += child.rows[row] != FULL_ROW
    child.top, child.rows[kept] = kept, rules.empty_row
    return top - kept if bottom + parent.risen < MARGIN + rules.field_rows else TOPS_OUT


@inlined
def attack_of(rules: SearchRules, parent: BeamNode, child: BeamNode, spin: int, rows: int) -> int:
    if not rows:
        return 0
    if child.top == MARGIN and not parent.risen:
        return PERFECT_CLEAR_ATTACK
    is_chained = parent.is_back_to_back and is_difficult(spin, rows)
    bonus = rules.combo_attacks[min(parent.combo, LONGEST_COMBO)] + BACK_TO_BACK_ATTACK * is_chained
    return rules.attacks[spin].by_rows[min(rows, TETRIS_ROWS)] + bonus


@inlined
def is_difficult(spin: int, rows: int) -> bool:
    return spin != NO_SPIN or rows >= TETRIS_ROWS


@inlined
def carry_on(
    parent: BeamNode, move: CandidateMove, in_hand: int, rows: int, attack: int, child: BeamNode
) -> None:
    """The queue, the chains and the garbage after a lock."""
    child.first = move.first
    child.next = parent.next + 1 + (move.holds and parent.held == NO_PIECE)
    child.held = in_hand if move.holds else parent.held
    child.combo = parent.combo + 1 if rows else 0
    child.is_back_to_back = is_difficult(move.spin, rows) if rows else parent.is_back_to_back
    rising = 0 if rows else min(parent.pending, MOST_AT_ONCE)
    child.pending, child.risen = max(parent.pending - attack - rising, 0), parent.risen + rising


@inlined
def blocks_spawn(rules: SearchRules, node: BeamNode) -> bool:
    """Whether a block is where the widest piece appears."""
    row = max(MARGIN + rules.field_rows - node.risen, 0)
    middle = (1 << SPAWN_WIDTH) - 1 << MARGIN + (rules.columns - SPAWN_WIDTH) // 2
    return row < node.top and (node.rows[row] | node.rows[row + 1]) & middle != 0
