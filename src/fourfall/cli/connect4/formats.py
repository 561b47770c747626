"""The forms in which `solve` and `analyze` write a result, and how a resumed file is read back."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import ClassVar

from fourfall.cli.output import note
from fourfall.connect4 import Position, Rules, Verdict
from fourfall.connect4.game.diagram import LETTERS, RED_FIRST, swap_notice
from fourfall.connect4.game.rules import STANDARD
from fourfall.connect4.solving.verdict import RESULT_WORDS, SIGNS
from fourfall.console import analysis
from fourfall.tables.positions.labels import SCORE, WHOLE, WORD_SIGNS, Scores
from fourfall.tables.positions.lines import BadEntry, Entry, written
from fourfall.tables.positions.table import PositionTable

Answer = Mapping[int | None, Verdict]
"""By column, or under `WHOLE` for the position itself."""

WEAK_HEADING = "# Weak results: who wins, and not how soon"
COLUMNS_HEADING = "# For each column in turn; - is full, and ? is not proven"
FULL, UNPROVEN = "-", "?"


def title(entry: Entry) -> str:
    """The position, and a diagram in the letters that it was given in."""
    return str(entry.position).translate(str.maketrans(LETTERS, entry.letters)) or "Empty board"


def identity(position: Position) -> dict[str, object]:
    return {"position": str(position), "rules": asdict(position.rules)}


def note_swapped_letters(entry: Entry) -> None:
    """Output for programs always has X start, whatever the letters of the diagram."""
    if entry.letters not in (LETTERS, RED_FIRST):
        note(f"{entry.place}: {swap_notice(entry.letters, LETTERS)}")


@dataclass
class Form:
    """For people. Each result is its `start`, which the input fixes, and then its `rest`."""

    rules: Rules
    weak: bool
    by_column: bool
    paint: analysis.Paint

    any_rest: ClassVar[re.Pattern[str]]  # whole, or cut short
    shows_first_as_x: ClassVar[bool] = False

    def headings(self) -> list[str]:
        return []

    def start(self, entry: Entry) -> str:
        return title(entry)

    def rest(self, entry: Entry, answer: Answer) -> str:
        if not self.by_column:
            return f"  {analysis.describe(entry.position, answer[WHOLE], entry.letters)}"
        verdicts = {column: answer[column] for column in entry.position.legal_moves}
        return f"\n\n{analysis.draw(entry.position, verdicts, self.paint, entry.letters)}\n"

    def unanswered(self, bad: BadEntry) -> str | None:
        """What stands for an entry that could not be read."""
        return None

    def scores_in(self, rest: str, position: Position) -> Scores:
        raise NotImplementedError

    def scores_of(self, answer: Answer) -> Scores:
        """A weak search finds only their signs."""
        return {
            key: SIGNS[verdict.result] if self.weak and verdict.result else verdict.score
            for key, verdict in answer.items()
        }

    def _word(self, verdict: Verdict) -> str:
        proven = verdict.result if self.weak else verdict.score
        return UNPROVEN if proven is None else str(proven)

    def _number(self, word: object) -> int | None:
        """What `scores_of` gave, from a score or a result that has been written."""
        if self.weak:
            return WORD_SIGNS.get(str(word))
        return int(str(word)) if SCORE.fullmatch(str(word)) else None

    def _by_column(self, words: list[str], position: Position) -> Scores:
        by_column = dict(enumerate(words))
        return {column: self._number(by_column.get(column)) for column in position.legal_moves}


class Lines(Form):
    """The form that files are read in. What is not an exact score goes in a comment."""

    any_rest = re.compile(r"-?[0-9]*|#.*")
    shows_first_as_x = True

    def headings(self) -> list[str]:
        """So that a run with other rules, or another kind of answer, cannot resume the file."""
        needs = {
            WEAK_HEADING: self.weak,
            COLUMNS_HEADING: self.by_column,
            f"# {self.rules}": self.rules != STANDARD,
        }
        return [heading for heading, is_needed in needs.items() if is_needed]

    def start(self, entry: Entry) -> str:
        return f"{written(entry.position)} "

    def rest(self, entry: Entry, answer: Answer) -> str:
        if self.by_column:
            columns = range(entry.position.rules.columns)
            return "# " + " ".join(self._word(answer[c]) if c in answer else FULL for c in columns)
        verdict = answer[WHOLE]
        if self.weak and verdict.result:
            return f"# {RESULT_WORDS[verdict.result]}"
        return str(verdict.score) if verdict.exact else f"# {verdict}"

    def scores_in(self, rest: str, position: Position) -> Scores:
        if self.by_column:
            return self._by_column(rest.split()[1:], position)
        results = {f"# {word}": result for result, word in RESULT_WORDS.items()}
        return {WHOLE: self._number(results.get(rest, rest))}


class JsonLines(Form):
    any_rest = re.compile(r'(?: (?:".*)?)?')
    shows_first_as_x = True

    def start(self, entry: Entry) -> str:
        """The mark of a weak answer comes first, so that the other kind of run cannot resume it."""
        mark = {"weak": True} if self.weak else {}
        return json.dumps(mark | identity(entry.position)).removesuffix("}") + ","

    def rest(self, entry: Entry, answer: Answer) -> str:
        columns = [{"column": column, **vars(verdict)} for column, verdict in answer.items()]
        found = {"verdicts": columns} if self.by_column else vars(answer[WHOLE])
        return " " + json.dumps(found | ({"row": entry.row.cells} if entry.row else {}))[1:]

    def scores_in(self, rest: str, position: Position) -> Scores:
        key = "result" if self.weak else "score"
        try:
            found = json.loads("{" + rest)
            verdicts = found["verdicts"] if self.by_column else [found]
            return {each.get("column"): self._number(each[key]) for each in verdicts}
        except (ValueError, KeyError, TypeError, AttributeError):
            raise ValueError("the output holds other results, and is left as it is") from None


@dataclass
class Rows(Form):
    """Each row of a table as it was, and then its new cells."""

    table: PositionTable

    any_rest = re.compile(r"[a-z0-9,;|\t-]*")

    def headings(self) -> list[str]:
        taken = {name.lower() for name in self.table.names}
        ending = "" if self.rules == STANDARD else "_" + re.sub(r"\W+", "_", str(self.rules))
        titles = [title + ending for title in self._titles]
        prefix = "fourfall_" * any(title in taken for title in titles)
        *above, header = self.table.top
        return [*above, self._joined(header, *(prefix + title for title in titles))]

    def start(self, entry: Entry) -> str:
        return self._joined(entry.row.text if entry.row else "", "")

    def rest(self, entry: Entry, answer: Answer) -> str:
        if self.by_column:
            words = [
                self._word(answer[c]) if c in answer else "" for c in range(self.rules.columns)
            ]
        else:
            words = [answer[WHOLE].result or "", *[self._word(answer[WHOLE])] * (not self.weak)]
        return self._joined(*words).replace(UNPROVEN, "")

    def unanswered(self, bad: BadEntry) -> str | None:
        return bad.row and self._joined(bad.row.text, *[""] * len(self._titles))

    def scores_in(self, rest: str, position: Position) -> Scores:
        words = rest.split(self.table.delimiter)
        return (
            self._by_column(words, position) if self.by_column else {WHOLE: self._number(words[-1])}
        )

    @property
    def _titles(self) -> list[str]:
        kind = "result" if self.weak else "score"
        if self.by_column:
            return [f"{kind}_{column + 1}" for column in range(self.rules.columns)]
        return list(dict.fromkeys(["result", kind]))

    def _joined(self, *cells: str) -> str:
        return self.table.delimiter.join(cells)
