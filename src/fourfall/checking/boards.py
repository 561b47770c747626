"""The requirements of the two Connect Four assignments, Board and Grid."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import product
from typing import Any

from fourfall.checking import positions
from fourfall.checking.console import HOSTED, check_game, check_hosted_game
from fourfall.checking.positions import DIRECTIONS, Play, as_row, drawn, is_won, reference_grid
from fourfall.checking.requirements import (
    Mismatch,
    Requirement,
    SkippedError,
    Trial,
    first_failure,
    judge_value,
    smallest_failure,
    verify,
)
from fourfall.checking.session import CheckError, Reply, Session, shown_text, step
from fourfall.connect4 import Board

PROBE = Play(5, 8)
DISPLAY_NAMES = ("showBoard", "print", "printBoard", "display", "displayBoard", "show")
LATER_EDITION = (
    "This follows a later edition of the course, whose constructor takes the width first."
)


@cache
def _reference_board(play: Play) -> Board:
    board = Board(play.rows, play.columns)
    for column, side in play.moves:
        board.add_move(column, "XO"[side])
    return board


@cache
def _wins_for(play: Play, disc: str) -> bool:
    return _reference_board(play).wins_for(disc)


def _is_small_win(play: Play) -> bool:
    return play[:2] == positions.SIZES[0] and is_won(play)


def _tables(fields: Any) -> dict[str, list[list[Any]]]:
    """The fields that are lists of lists."""
    return {
        name: value
        for name, value in (fields.items() if isinstance(fields, dict) else ())
        if isinstance(value, list) and value and all(isinstance(row, list) for row in value)
    }


def _flips(picture: list[str]) -> list[list[str]]:
    """The ways in which a program may store the board."""
    return [
        way
        for rows in (picture, picture[::-1])
        for way in (rows, ["".join(column) for column in zip(*rows, strict=True)])
    ]


class _DiscChecks:
    target, discs, has_tiny = "@b", "XO", False

    def __init__(self, session: Session) -> None:
        self.session = session
        self.is_width_first = False
        self.display = ""  # the step that draws the board, if its picture can be read

    def moves(self, play: Play) -> list[str]:
        raise NotImplementedError

    def steps(self, play: Play) -> list[str]:
        size = (play.columns, play.rows) if self.is_width_first else (play.rows, play.columns)
        new = step("new", self.target, self.session.class_name, *size)
        return [new, *(self.moves(play) if play.moves else [])]

    def title(self, play: Play) -> str:
        size = f"On this board of {play.rows} rows and {play.columns} columns:"
        return size + drawn(play.picture(self.discs))

    def ask(self, play: Play, expected: object, method: str, *arguments: object) -> Trial:
        steps = [*self.steps(play), step("call", self.target, method, *arguments)]
        answer = f"{method}({', '.join(map(repr, arguments))}) is {self.session.literal(expected)}"
        return Trial(self.title(play), steps, answer, judge_value(self.session, expected))

    def search(
        self,
        plays: Sequence[Play],
        trials: Callable[[Play], list[Trial]],
        cause: Callable[[Play], str] = lambda _play: "",
    ) -> None:
        def cases(plays: Sequence[Play]) -> list[tuple[Play, Trial]]:
            return [(play, trial) for play in plays for trial in trials(play)]

        def smaller(case: tuple[Play, Trial]) -> list[tuple[Play, Trial]]:
            return cases(positions.smaller(case[0]))

        if found := smallest_failure(self.session, cases(plays), lambda case: case[1], smaller):
            (play, _), failure = found
            why = "" if failure.stop or "Likely cause" in failure.message else cause(play)
            raise CheckError(failure.message + f"\nLikely cause: {why}." * bool(why))

    def picture(self, reply: Reply) -> list[str]:
        return positions.read_picture(shown_text(reply), self.discs)

    def stored(self, reply: Reply) -> list[list[str]]:
        return [[as_row(row, self.discs) for row in rows] for rows in _tables(reply.value).values()]

    def constructor(self) -> str:
        session = self.session
        if not session.takes("__init__", 2):
            raise CheckError("The constructor must take the number of rows and of columns.")
        first = next(s.names[0] for s in session.methods["__init__"] if len(s.names) > 1).lower()
        self.is_width_first = bool(re.search("wid|col|^[wc]$", first))
        verify(session, [Trial(self.title(PROBE), self.steps(PROBE), "a board", lambda _: None)])
        for display in session.displays(self.target, *DISPLAY_NAMES):
            picture = self.picture(session.run([[*self.steps(PROBE), display]])[0][-1])
            if len(picture) > 1 and len({*map(len, picture)}) == 1:
                self.display = display
                is_turned = (len(picture[0]), len(picture)) == PROBE[:2]
                if is_turned and not re.search("wid|col|row|hei|^[wchr]$", first):
                    self.is_width_first = True
                break
        verify(session, [self.state(Play(*size)) for size in (*positions.SIZES, PROBE[:2])])
        return LATER_EDITION if self.is_width_first else ""

    def state(self, play: Play) -> Trial:
        """The board is right if it is drawn right, or stored right."""
        expected = play.picture(self.discs)

        def judge(replies: list[Reply]) -> Mismatch | None:
            stored = self.stored(replies[-1 - bool(self.display)])
            if self.display:
                seen = self.picture(replies[-1])
                is_right = expected in (seen, *stored)
            else:
                seen = next((each for each in stored if re.search("[XO]", "".join(each))), [])
                is_right = not seen or any(each in _flips(expected) for each in stored)
            return None if is_right else Mismatch(drawn(seen), _misplacement(expected, seen))

        steps = [
            *self.steps(play),
            step("fields", self.target),
            *[self.display] * bool(self.display),
        ]
        return Trial(self.title(play), steps, "the board above", judge)

    def shows(self) -> None:
        displays = self.session.displays(self.target, *DISPLAY_NAMES)
        if not displays:
            self.session.require(*DISPLAY_NAMES[self.discs == "XO" :])
        display = self.display or displays[0]

        def trials(play: Play) -> list[Trial]:
            expected = play.picture(self.discs)

            def judge(replies: list[Reply]) -> Mismatch | None:
                seen, text = self.picture(replies[-1]), shown_text(replies[-1])
                if seen == expected:
                    return None
                if text.strip() and not self.display and self.discs == "XO":
                    raise SkippedError("The board is drawn in a way that the checker cannot read.")
                quote = "".join(f"\n  {line[:80]}" for line in text.splitlines()[: 2 * play.rows])
                return Mismatch(quote or "nothing", _misplacement(expected, seen))

            return [Trial(self.title(play), [*self.steps(play), display], "the board above", judge)]

        plays = positions.filling_cases(False)
        self.search([play for play in plays if len(play.moves) < play.rows * play.columns], trials)

    def full(self, method: str, answer: Callable[[Play], bool]) -> None:
        self.search(
            positions.filling_cases(self.has_tiny),
            lambda play: [self.ask(play, answer(play), method)],
            lambda play: "" if answer(play) else "not every column's top cell is looked at",
        )

    def wins(self, trials: Callable[[Play], list[Trial]]) -> None:
        plays = positions.win_cases(self.has_tiny)

        def cause(play: Play) -> str:
            if not is_won(play):
                return _false_win(play)
            way, _ = positions.winning_lines(play)[0]
            if not first_failure(self.session, trials(play)[:1]):
                return "one player's line is counted for the other"
            like = [p for p in plays if [w for w, _ in positions.winning_lines(p)] == [way]]
            found = [p for p in like[:40] if not first_failure(self.session, trials(p)[:1])]
            if not found:
                return f"no {DIRECTIONS[way]} is found"
            if all(each.moves[-1][1] != play.moves[-1][1] for each in found):
                return f"the lines of {self.discs[play.moves[-1][1]]} are not looked for"
            missed = _edges(play).difference(*map(_edges, found))
            where = f": it never reaches the {' or the '.join(sorted(missed))}" * bool(missed)
            return f"the loop that seeks a {DIRECTIONS[way]} has too short a range{where}"

        self.search(plays, trials, cause)


def _edges(play: Play) -> set[str]:
    """Those that the winning line touches."""
    heights, columns = zip(*positions.winning_lines(play)[0][1], strict=True)
    touches = {
        "top row": play.rows - 1 in heights,
        "bottom row": 0 in heights,
        "first column": 0 in columns,
        "last column": play.columns - 1 in columns,
    }
    return {edge for edge in touches if touches[edge]}


def _misplacement(expected: list[str], seen: list[str]) -> str:
    if not seen:
        return ""
    if (len(seen), len(seen[0])) != (len(expected), len(expected[0])):
        return "a loop has the wrong range, or rows and columns are mixed up"
    if seen == expected[::-1]:
        return "the board is upside down: the first disc in a column belongs at the bottom"
    extra = "".join(expected).count(positions.EMPTY) - "".join(seen).count(positions.EMPTY)
    if extra > 0:
        return (
            "one move fills several cells: the loop does not stop, or the rows are one shared list"
        )
    return "a disc is lost: a row is never reached, or a disc is overwritten" if extra else ""


def _false_win(play: Play) -> str:
    cells = play.cells()
    for (height, column), (up, right) in product(cells, DIRECTIONS):
        line = [(height + n * up, column + n * right) for n in range(positions.LINE)]
        if {cells.get((h % play.rows, c % play.columns)) for h, c in line} in ({0}, {1}):
            return "a line wraps round the edge of the board, as a negative index does"
    if not cells:
        return "four empty cells are counted as a line"
    return "not all four cells of a line are compared, or a count is not reset at a gap"


class BoardChecks(_DiscChecks):
    def requirements(self) -> list[Requirement]:
        placed = ("addMove",)
        return [
            Requirement("constructor", self.constructor),
            Requirement("addMove", self.add_move, ("constructor",)),
            Requirement("print", self.shows, placed),
            Requirement("allowsMove", self.allows_move, placed),
            Requirement("isFull", self.is_full, placed),
            Requirement("winsFor", self.wins_for, placed),
            Requirement(
                "console program",
                self.console_program,
                ("print", "allowsMove", "isFull", "winsFor"),
            ),
        ]

    def moves(self, play: Play) -> list[str]:
        method = self.session.require("addMove", "addChecker")
        names = self.session.methods[method][0].names
        order = (
            -1
            if len(names) > 1
            and re.fullmatch("c|col.*", names[1])
            and not re.fullmatch("c|col.*", names[0])
            else 1
        )
        return [step("call", "@b", method, *(c, self.discs[s])[::order]) for c, s in play.moves]

    def add_move(self) -> None:
        plays = positions.filling_cases(False)
        try:
            self.search(plays, lambda play: [self.state(play)])
        except CheckError as error:
            usual = [self.state(p) for p in plays if p[:2] == HOSTED[:2] and len(p.moves) == 1]
            if self.session.is_dead or first_failure(self.session, usual):
                raise
            if not first_failure(self.session, [self.state(Play(4, 4, ((0, 0),)))]):
                raise
            raise CheckError(
                str(error).partition("\nLikely cause")[0]
                + "\nLikely cause: a first move works with 7 columns and 6 rows, but not on 4 by 4."
                " Are width and height mixed up, or is a size written as a fixed number?"
            ) from None

    def allows_move(self) -> None:
        method = self.session.require("allowsMove", "allowMove", "canAddTo")

        def trials(play: Play) -> list[Trial]:
            used = [column for column, _ in play.moves]
            columns = {*used[-1:], min(range(play.columns), key=used.count)}
            asked = columns if play.moves else range(-1, play.columns + 2)
            return [self.ask(play, _reference_board(play).allows_move(c), method, c) for c in asked]

        def cause(play: Play) -> str:
            if play.moves:
                return "a column has room exactly when its top cell is empty"
            return f"the columns run from 0 to {play.columns - 1}, and both ends must be tested"

        self.search(positions.filling_cases(False), trials, cause)

    def is_full(self) -> None:
        names = ("isFull", "fullBoard")
        if self.is_width_first and not self.session.find(*names):
            raise SkippedError("There is no isFull. Editions differ, and not all ask for one.")
        self.full(self.session.require(*names), lambda play: _reference_board(play).is_full())

    def console_program(self) -> None:
        try:
            check_game(self.session)
        except SkippedError:
            if not (method := self.session.find("hostGame")):
                raise
            check_hosted_game(self.session, self.steps(HOSTED)[0], method)

    def wins_for(self) -> None:
        method = self.session.require("winsFor", "isWinFor", "winFor")
        names, required = (s := self.session.methods[method][0]).names, s.required

        def trials(play: Play) -> list[Trial]:
            side = play.moves[-1][1] if play.moves else 0
            if self.session.takes(method, 1) or not required:
                # The other side is asked about only where it might be given the win.
                both = (self.discs[side], self.discs[1 - side])[: 1 + _is_small_win(play)]
                return [self.ask(play, _wins_for(play, disc), method, disc) for disc in both]
            if not play.moves:
                return []
            height, column = list(play.cells())[-1]
            arguments = _last_move(
                names[:required], self.discs[side], play.rows - 1 - height, column
            )
            return [self.ask(play, _wins_for(play, self.discs[side]), method, *arguments)]

        self.wins(trials)


def _last_move(names: list[str], disc: str, row: int, column: int) -> list[object]:
    """The arguments of a method that takes the last move, going by their names."""
    discs = [n for n in names if re.search("player|ox|colou?r|check|piece|disc|char|^p$", n, re.I)]
    player = (
        discs or [n for n in names if not re.search("col|row|move|^[crxy]$", n, re.I)] or [""]
    )[0]
    return [
        disc if n == player else row if re.search("row|^[ry]$", n, re.I) else column for n in names
    ]


class GridChecks(_DiscChecks):
    target, discs, has_tiny = "@g", "BR", True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.first_column, self.is_top_first = 0, True
        self.place: Callable[[int, int, str], str] | None = None

    def requirements(self) -> list[Requirement]:
        made, placed = ("constructor",), ("firstEmpty",)
        return [
            Requirement("constructor", self.constructor),
            Requirement("isColValid", self.is_col_valid, made),
            Requirement("firstEmpty", self.first_empty, made),
            Requirement("showBoard", self.shows, placed),
            Requirement("fullBoard", self.full_board, placed),
            Requirement("checkForWin", self.check_for_win, placed),
        ]

    def probe(self, last: str, play: Play = PROBE) -> Reply:
        return self.session.run([[*self.steps(play), last]])[0][-1]

    def constructor(self) -> str:
        super().constructor()
        tables = _tables(self.probe(step("fields", "@g")).value)
        cells = [{str(cell) for row in table for cell in row} for table in tables.values()]
        if all(cells) and cells and {"*"} not in cells:
            raise CheckError(f"A new grid must have * in every cell. It has {sorted(cells[0])}.")
        # The assignment does not say where rows and columns are counted from.
        if (first := self.session.find("firstEmpty")) and (
            valid := self.session.find("isColValid")
        ):
            self.is_top_first = self.probe(step("call", "@g", first, 1)).value != 0
            if self.probe(step("call", "@g", valid, 0)).value is False:
                last = self.probe(step("call", "@g", first, PROBE.columns)).value
                self.first_column = int(last in (0, PROBE.rows - 1))
        return ""

    def row(self, play: Play, height: int) -> int:
        return play.rows - 1 - height if self.is_top_first else height

    def moves(self, play: Play) -> list[str]:
        place = self.place or self.choose_placing()
        return [place(self.row(play, h), c, self.discs[s]) for (h, c), s in play.cells().items()]

    def choose_placing(self) -> Callable[[int, int, str], str]:
        """The student's own way to drop a disc if there is one, since it may keep counts."""

        def call(method: str, names: list[str], row: int, column: int, disc: str) -> str:
            arguments = _last_move(names, disc, row, column + self.first_column)
            return step("call", "@g", method, *arguments)

        def assign(name: str, is_turned: bool, row: int, column: int, disc: str) -> str:
            return step("set", "@g", name, *(row, column)[:: -1 if is_turned else 1], disc)

        ways: list[Callable[[int, int, str], str]] = [
            partial(call, name, signature.names)
            for name, signatures in self.session.methods.items()
            for signature in signatures
            if re.match("drop|add|place|insert|put|play|make|move|set", name)
            and len(signature.names) in (2, 3)
        ]
        for name, table in _tables(self.probe(step("fields", "@g")).value).items():
            ways.append(partial(assign, name, len(table) == PROBE.columns))
        play = PROBE._replace(moves=((2, 0), (2, 1), (3, 1)))
        for self.place in ways:
            replies = self.session.run([self.state(play).steps])[0]
            seen = [
                each for reply in replies for each in (*self.stored(reply), self.picture(reply))
            ]
            if any(each in _flips(play.picture(self.discs)) for each in seen):
                return self.place
        self.place = None
        raise CheckError(
            "No disc can be placed: the grid must be a two-dimensional array of cells."
        )

    def is_col_valid(self) -> None:
        method = self.session.require("isColValid", "isColumnValid")
        plays = [Play(*size) for size in positions.SIZES + positions.TINY_SIZES]
        self.search(
            plays,
            lambda play: [
                self.ask(play, reference_grid(play).is_col_valid(c), method, c + self.first_column)
                for c in range(-2, play.columns + 2)
            ],
            lambda play: f"the columns run from 0 to {play.columns - 1}; test both ends",
        )

    def first_empty(self) -> None:
        method = self.session.require("firstEmpty")

        def trials(play: Play) -> list[Trial]:
            column = play.moves[-1][0] if play.moves else 0
            row = reference_grid(play).first_empty(column)
            row = row if row < 0 or self.is_top_first else play.rows - 1 - row
            return [self.ask(play, row, method, column + self.first_column)]

        cause = "every row must be tried, from the bottom up, and a full column gives -1"
        self.search(positions.filling_cases(True), trials, lambda _play: cause)

    def full_board(self) -> None:
        self.full(self.session.require("fullBoard"), lambda play: reference_grid(play).full_board())

    def check_for_win(self) -> None:
        method = self.session.require("checkForWin")
        signature = min(self.session.methods[method], key=lambda each: each.required)
        names = signature.names[: signature.required]

        def trials(play: Play) -> list[Trial]:
            if names and not play.moves:
                return []
            (height, column), side = [((0, 0), 0), *play.cells().items()][-1]
            last = _last_move(names, self.discs[side], self.row(play, height), column)
            return [self.ask(play, is_won(play), method, *last)]

        self.wins(trials)
