"""Checks an explanation by plain play. It takes each strategy from the words that a user reads."""

import random
import re
from functools import cache, reduce

from fourfall.connect4 import Position, Reason

LETTERS = {"first": "X", "second": "O"}


def sample(rules, empty_cells, seed):
    """A game at random between players who take no win, and hand none over if they can help it."""
    rng, position = random.Random(seed), Position(rules)
    while rules.cells - position.ply > empty_cells:
        children = [c for c in map(position.play, position.legal_moves) if not c.outcome]
        if not children:
            break
        position = rng.choice([c for c in children if not wins_in(c)] or children)
    return position


def wins_in(position):
    ends = {column: position.play(column).outcome for column in position.legal_moves}
    return [column for column, end in ends.items() if end and end.winner]


def check(position, why, score_of):
    """`score_of` gives the true score of any position."""
    score = score_of(position)
    assert why.verdict.score == score
    reached = position
    for column in why.line:
        reached, score = reached.play(column), -score
        assert score_of(reached) == score, f"column {column + 1} is not best play"
    assert reached.outcome
    check_reason(position, why)


def check_reason(position, why):
    assert 1 <= why.reason_text.count(".") <= 3
    start = reduce(Position.play, why.line[: why.after], position)
    if why.reason:
        _CHECKS[why.reason](start, why)


def _told(pattern, why, player):
    """The columns that the text names, in a sentence that must be about this player."""
    found = re.search(f"{LETTERS[player]} {pattern}", why.reason_text)
    assert found, why.reason_text
    return [int(number) - 1 for number in re.findall(r"\d+", found[0])]


def _win(start, why):
    [column] = _told(r"can make .*? in column \d+", why, start.turn)
    assert start.play(column).outcome.cells == why.cells


def _block(start, why):
    [block] = _told(r"must block in column \d+", why, start.turn)
    assert not wins_in(start)
    assert all(block in wins_in(start.play(c)) for c in start.legal_moves if c != block)


def _two_ways(start, why):
    columns = _told(r"threatens to win in [^.]*", why, start.turn.opponent)
    assert (len(columns) == 1) == (why.reason is Reason.STACKED_THREATS)
    for reply in start.legal_moves:
        assert set(columns) & set(wins_in(start.play(reply)))


def _forced_moves(start, why):
    run = why.line[why.after :]
    assert _told(r"makes one threat [^.]*", why, start.turn) == [run[0]]
    position = start
    for threat, block in zip(run[::2], run[1::2], strict=False):
        position = position.play(threat)
        assert all(wins_in(position.play(c)) for c in position.legal_moves if c != block)
        position = position.play(block)
    assert position.play(run[-1]).outcome.winner is start.turn


def _following(start, why):
    us = start.turn.opponent
    named = _told(r"(has an |wins|gets at least a draw)[^.]* by always playing on top", why, us)
    must_win = "at least a draw" not in why.reason_text
    spare = (
        _told(r"takes the next free [^.]*", why, start.turn) if "But if" in why.reason_text else []
    )
    spare_cells = {(column, start.height(column)) for column in spare}
    marked = {cell for cell in why.cells if not start[cell]}
    if why.reason is Reason.ODD_THREAT:
        [(column, row)] = marked
        assert named == [column]
        assert ("an odd threat" in why.reason_text) == (row % 2 == 0)

    @cache
    def holds(position):
        """Against every move, and with every answer that the words allow."""
        if position.outcome:
            return position.outcome.winner is us or not must_win
        for column in position.legal_moves:
            after = position.play(column)
            if after.outcome or (column, position.height(column)) in marked:
                return False
            answers = [column]
            if (column, position.height(column)) in spare_cells:
                answers = [c for c, row in spare_cells if after.height(c) == row]
            if not answers or not all(holds(after.play(answer)) for answer in answers):
                return False
        return True

    assert holds(start), why.reason_text


_CHECKS = {
    Reason.WIN: _win,
    Reason.BLOCK: _block,
    Reason.TWO_THREATS: _two_ways,
    Reason.STACKED_THREATS: _two_ways,
    Reason.FORCED_MOVES: _forced_moves,
    Reason.FOLLOWING: _following,
    Reason.ODD_THREAT: _following,
}
