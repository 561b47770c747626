"""The requirements of the Board assignment."""

import re
from functools import cache

from fourfall.checking import positions
from fourfall.checking.console import HOSTED, check_game, check_hosted_game
from fourfall.checking.discs import (
    DiscChecks,
    last_move_arguments,
)
from fourfall.checking.positions import Play, is_won
from fourfall.checking.requirements import (
    Requirement,
    SkippedError,
    Trial,
    first_failure,
)
from fourfall.checking.session import CheckError, step
from fourfall.connect4 import Board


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


class BoardChecks(DiscChecks):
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
            arguments = last_move_arguments(
                names[:required], self.discs[side], play.rows - 1 - height, column
            )
            return [self.ask(play, _wins_for(play, self.discs[side]), method, *arguments)]

        self.wins(trials)
