"""The two ways in which a date is refused. Neither is ever guessed around."""


class InvalidDateError(ValueError):
    """No real date fits."""


class AmbiguousDateError(ValueError):
    """More than one date could be meant."""
