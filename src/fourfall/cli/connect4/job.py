"""The positions that `solve` and `analyze` are given."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from fourfall._checks import quoted
from fourfall.batch.positions import BadEntry, Entry, parse_entry, read_positions
from fourfall.batch.text import STANDARD_INPUT, line_groups, open_bytes
from fourfall.cli.connect4.options import BoardOptions
from fourfall.cli.output import Failures, is_terminal, note
from fourfall.cli.progress import Meter
from fourfall.connect4.game.diagram import LETTERS, swap_notice
from fourfall.connect4.solving.verdict import SIGNS

_RESULTS = {sign: result for result, sign in SIGNS.items()}

positions_argument = click.argument("texts", metavar="[POSITION]...", nargs=-1)
file_option = click.option(
    "--file", metavar="FILE", help="Read one position per line; - is standard input."
)


class Job:
    """The positions of one command line. It reports bad ones as it goes, and fails at the end."""

    def __init__(
        self, texts: Sequence[str], file: str | None, board: BoardOptions, *, weak: bool
    ) -> None:
        if bool(texts) == (file is not None):
            raise click.UsageError("Give either positions, such as 4453, or --file.")
        self.weak = weak
        self.failures = Failures()
        self.left_unproven = 0  # by an earlier run that this one resumes
        self._groups: Iterable[list[Entry | BadEntry]]
        rules, zero_based = board.rules(), board.zero_based
        if file is None:
            self._groups = [[parse_entry(_place(t), t, rules, zero_based) for t in texts]]
        else:
            self._groups = read_positions(file, rules, zero_based)
        self.meter = Meter("positions", len(texts) or _count_for_bar(file))

    def groups(self) -> Iterator[list[Entry]]:
        is_empty = True
        for group in self._groups:
            for entry in group:
                is_empty = False
                if isinstance(entry, BadEntry):
                    self.fail(*entry)
            yield [entry for entry in group if isinstance(entry, Entry)]
        if is_empty:
            note("There are no positions in the file.")

    def finished(self, entry: Entry, score: int | None) -> None:
        """Check a score against the file's. A weak job gives, and checks, only the sign."""
        known = entry.known_score
        if known is not None and score is not None:
            if self.weak and score != (known > 0) - (known < 0):
                self.fail(entry.place, f"it is a {_RESULTS[score]}, but the file says {known}")
            elif not self.weak and score != known:
                self.fail(entry.place, f"the score is {score}, but the file says {known}")
        self.meter.advance()

    def fail(self, place: str, reason: str) -> None:
        self.failures.add(f"{place}: {reason}")


def note_swapped_letters(entry: Entry) -> None:
    """Output for programs always has X start, whatever the letters of the diagram."""
    if entry.letters != LETTERS:
        note(f"{entry.place}: {swap_notice(entry.letters, LETTERS)}")


def _place(text: str) -> str:
    return f"position {quoted(text)}"


def _count_for_bar(file: str | None) -> int | None:
    if file in (None, STANDARD_INPUT) or not is_terminal(sys.stderr) or not Path(file).is_file():
        return None
    with open_bytes(file) as stream:
        return sum(len(lines) for lines in line_groups(stream))
