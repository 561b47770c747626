"""Playing a puzzle out: when it is settled, what a wrong move allowed, and what the coach says."""

from collections.abc import Callable
from dataclasses import replace

from fourfall.connect4.coaching.advice import (
    MOST_GHOSTS,
    Advice,
    Basis,
    Verdicts,
    advice_from,
)
from fourfall.connect4.coaching.mistakes import on_mistake
from fourfall.connect4.coaching.reasons import Reason, proof_in
from fourfall.connect4.coaching.review import judge
from fourfall.connect4.coaching.sentences import FULL_BOARD, in_a_row
from fourfall.connect4.game.masks import masks_of
from fourfall.connect4.game.position import Position, bitboards
from fourfall.connect4.game.rules import Player
from fourfall.connect4.solving.verdict import Result

AIMS = {Result.WIN: "to win", Result.DRAW: "to save the game"}
ONLY_MOVE = "Only one column is right. Can you find it?"
SUCCESS, TRY_ANOTHER = "Solved!", "Try another column."


def find_mistake(
    position: Position, column: int, analyze: Callable[[Position], Verdicts]
) -> Advice | None:
    """What a move allowed, or None if it keeps the result."""
    verdicts, after = analyze(position), position.play(column)
    judgement = judge(position, column, verdicts)
    if judgement.kept_result:
        return None
    mistake = on_mistake(position, judgement, verdicts, analyze(after))
    missed = advice_from(position, verdicts)
    if judgement.refutation or missed.basis is Basis.TOO_DEEP:
        return mistake
    if not mistake.line[1:]:  # No reply shows the harm.
        harm = mistake.idea
    elif judgement.depth and judgement.depth <= MOST_GHOSTS:
        harm = "It misses a quick win."
    else:
        return mistake
    idea = f"{harm} Try again, with this in mind. {missed.idea}"
    return replace(missed, idea=idea, line=(column,))


def is_settled(position: Position, player: Player, goal: Result) -> bool:
    """A win is played to the fourth disc, and a draw until the other side has no room to win."""
    is_safe = not has_room_for_a_line(position, player.opponent)
    return bool(position.outcome) or (goal is Result.DRAW and is_safe)


def has_room_for_a_line(position: Position, player: Player) -> bool:
    masks, (mover, occupied) = masks_of(position.rules), bitboards(position)
    blockers = mover ^ occupied if player is position.turn else mover
    return bool(masks.lines(masks.board & ~blockers))


def harm_heading(goal: Result, *, is_fatal: bool) -> str:
    return "That loses" if goal is Result.DRAW or is_fatal else "That lets the win go"


def fatal_reason(position: Position, other: str) -> str:
    return f"{other} {'has' if position.outcome else 'can make'} {in_a_row(position.rules)}."


def next_step(after: Position, goal: Result, other: str, *, is_only_move: bool) -> tuple[str, str]:
    """A heading and its text, for the position just after the player's right move."""
    if is_only_move:
        return "That's it!", "Keep going: again, only one move will do."
    if goal is not Result.DRAW:
        return "Now finish it", "You have found the way. Play on until you have won."
    task, proof = f"Play on until {other} has no room for {in_a_row(after.rules)}.", proof_in(after)
    is_following = proof and proof.player is not after.turn and proof.reason is Reason.FOLLOWING
    if proof and is_following and not proof.spare_columns:
        task += " You are safe if you answer each move on top of it."
    return "Now hold on", task


def ending(position: Position, other: str, *, is_proven: bool = True) -> str:
    line = in_a_row(position.rules)
    if outcome := position.outcome:
        return f"You have {line}." if outcome.winner else FULL_BOARD
    if is_proven:
        return f"The danger has passed: {other} has no room left for {line}."
    return "Every other column loses. That one keeps you in the game."
