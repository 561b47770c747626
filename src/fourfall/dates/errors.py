"""The two ways in which a date is refused. Neither is ever guessed around."""


class DateError(ValueError):
    """`reason` is the cause alone: without the text that was read, or a flag that would help."""

    def __init__(self, *message: object, reason: str = "") -> None:
        super().__init__(*message)
        self.reason = reason or str(self)

    def about(self, text: str) -> "DateError":
        """The same refusal, with the text that was read."""
        verdict = "is ambiguous" if isinstance(self, AmbiguousDateError) else "is not a date"
        return type(self)(f"{text} {verdict}: {self}", reason=self.reason)


class InvalidDateError(DateError):
    """No real date fits."""


class AmbiguousDateError(DateError):
    """More than one date could be meant."""
