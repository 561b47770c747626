"""The boards that people can play on, in any front end."""

from fourfall._checks import whole_number
from fourfall.connect4.errors import RulesError
from fourfall.connect4.game.rules import Rules

MIN_SIDE, MAX_SIDE = 4, 15


def playable_side(name: str, length: int) -> int:
    return whole_number(name, length, MIN_SIDE, MAX_SIDE, RulesError)


def playable(rules: Rules) -> Rules:
    """`rules`, if a game can be played and won with them."""
    longest = max(playable_side("rows", rules.rows), playable_side("columns", rules.columns))
    if rules.connect > longest:
        raise RulesError(f"a line of {rules.connect} does not fit on {rules.columns}x{rules.rows}")
    return rules
