"""The simple reasons that settle a game. Each is read off the board, and each is a proof."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from fourfall.connect4.game.masks import Masks, masks_of
from fourfall.connect4.game.position import Position, bitboards, winning_columns
from fourfall.connect4.game.rules import Cell, Player

UP = 1


class Reason(StrEnum):
    WIN = "win"
    BLOCK = "block"
    TWO_THREATS = "two_threats"
    STACKED_THREATS = "stacked_threats"
    FORCED_MOVES = "forced_moves"
    FOLLOWING = "following"
    ODD_THREAT = "odd_threat"


SHOWN_BY_MOVES = (Reason.WIN, Reason.FORCED_MOVES)  # These need the whole line on the board.


@dataclass(frozen=True)
class Proof:
    """`player` wins by making the line in `winning_cells` or, if there is none, cannot lose.

    To follow, the player answers each move on top of it. The next cells of the `spare_columns`
    are the exception: a move in one of those is answered in another.
    """

    reason: Reason
    player: Player
    cells: frozenset[Cell]
    winning_cells: frozenset[Cell] = frozenset()
    spare_columns: tuple[int, ...] = ()


def proof_in(position: Position) -> Proof | None:
    """What settles this position as it stands, if anything does."""
    if position.outcome:
        return None
    masks, (mover, occupied) = masks_of(position.rules), bitboards(position)
    playable = masks.playable(occupied)
    if wins := masks.threats(mover, occupied) & playable:
        line = masks.cells(masks.lines(mover | wins & -wins))
        return Proof(Reason.WIN, position.turn, line, line)
    side = _WaitingPlayer(position.turn.opponent, masks, mover ^ occupied, occupied)
    is_even = (position.rules.cells - position.ply) % 2 == 0
    return side.unstoppable() or (side.following() if is_even else side.odd_threat())


def forced_block(position: Position) -> Proof | None:
    """A threat that must be blocked. It settles only one move, so `proof_in` leaves it out."""
    masks, (mover, occupied) = masks_of(position.rules), bitboards(position)
    threats = masks.threats(mover ^ occupied, occupied) & masks.playable(occupied)
    if threats and not position.outcome:
        line = masks.cells(masks.lines(mover ^ occupied | threats))
        return Proof(Reason.BLOCK, position.turn, line)
    return None


def forcing_win(
    position: Position, plies: int, has_time: Callable[[], bool] = lambda: True
) -> tuple[int, ...] | None:
    """Moves that win within so many plies, and leave the opponent only one block at each turn."""
    us, them = position.turn, position.turn.opponent

    @cache  # the same threats can be made in many orders
    def run_from(start: Position, plies_left: int) -> tuple[int, ...] | None:
        if wins := winning_columns(start, us):
            return (wins[0],)
        if plies_left <= 2 or not has_time():
            return None
        for column in winning_columns(start, them) or start.legal_moves:
            after = start.play(column)
            blocks = winning_columns(after, us)
            is_forcing = blocks and not winning_columns(after, them)
            if is_forcing and (rest := run_from(after.play(blocks[0]), plies_left - 2)):
                return (column, blocks[0], *rest)
        return None

    return run_from(position, plies)


class _WaitingPlayer:
    """The side that has just moved, and the ways in which it may already be sure of a result."""

    def __init__(self, player: Player, masks: Masks, discs: int, occupied: int) -> None:
        self._player, self._masks, self._discs = player, masks, discs
        self._playable, self._threats = masks.playable(occupied), masks.threats(discs, occupied)
        self._distant = masks.board & ~occupied & ~self._playable
        top = masks.stride - 2
        self._claimable = sum(masks.bottom << row for row in range(top, -1, -2))

    def unstoppable(self) -> Proof | None:
        urgent = self._threats & self._playable
        if urgent.bit_count() > 1:
            return self._proof(Reason.TWO_THREATS, urgent, urgent)
        if urgent << UP & self._threats:
            return self._proof(Reason.STACKED_THREATS, urgent | urgent << UP, urgent | urgent << UP)
        return None

    def following(self) -> Proof | None:
        """Allis's claimeven. It claims the top row, and every second row below it."""
        claimed = self._claimable & self._distant
        if not self._is_safe(claimed):
            return None
        return self._proof(Reason.FOLLOWING, claimed, claimed, self._claimable & self._playable)

    def odd_threat(self) -> Proof | None:
        """Answer in the same column until the opponent must play beneath an odd-row threat."""
        candidates = self._threats & self._distant & ~self._claimable
        for column in self._masks.columns:
            threat, rows = (candidates & column) & -(candidates & column), self._claimable ^ column
            if threat and self._is_safe(rows & self._distant):
                spare = rows & self._playable
                return self._proof(Reason.ODD_THREAT, threat, threat, spare)
        return None

    def _is_safe(self, claimed: int) -> bool:
        """Whether the opponent makes no line, although they get all that is not claimed.

        The game ends before they get above a claimed threat, or straight above a claimed line.
        """
        masks, ours = self._masks, self._discs | claimed
        theirs = masks.board & ~(ours | masks.upwards(self._threats & claimed))
        return not masks.starts(theirs, UP) and not any(
            masks.starts(theirs, step) & ~(masks.starts(ours, step) << UP)
            for step in masks.steps[1:]
        )

    def _proof(self, reason: Reason, cells: int, gained: int, spare: int = 0) -> Proof:
        masks = self._masks
        if reason is Reason.FOLLOWING:
            line = self._lowest_line(self._discs | gained)
        else:  # each threat on its own, since the player gets only one
            singles = (1 << bit for bit in range(gained.bit_length()) if gained >> bit & 1)
            line = 0
            for threat in singles:
                line |= masks.lines(self._discs | threat)
        spare_columns = tuple(sorted(column for column, _ in masks.cells(spare)))
        return Proof(reason, self._player, masks.cells(cells), masks.cells(line), spare_columns)

    def _lowest_line(self, cells: int) -> int:
        """Of the lines within `cells`, the one that is finished first if the board fills evenly."""
        masks = self._masks
        for rows in range(1, masks.stride):
            within = cells & (self._discs | (masks.bottom << rows) - masks.bottom)
            for step in masks.steps:
                if starts := masks.starts(within, step):
                    return sum((starts & -starts) << n * step for n in range(masks.connect))
        return 0
