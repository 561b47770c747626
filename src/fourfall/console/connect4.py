"""The classic Connect Four programs: two players take turns at a `Board` or a `Grid`."""

import re
from collections.abc import Mapping

from fourfall._support.checks import quoted
from fourfall.classic.board import DRAW, SIZE_PROMPT, WELCOME
from fourfall.classic.grid import COLOUR_PROMPT
from fourfall.connect4 import Board, Grid, Player, Position, Rules
from fourfall.connect4.game.rules import (
    playable,
    playable_side,
)
from fourfall.connect4.opponents import Chooser
from fourfall.console.prompt import ask, number_in

_SIZE_SEPARATOR = re.compile(r",|(?<=[0-9])\s*[xX\u00d7]\s*(?=[0-9])")
COLOURS = ("Black", "Red")

Computers = Mapping[Player, Chooser]


class BoardGame:
    """X and O at a `Board`."""

    def __init__(self, rules: Rules) -> None:
        self.names: Mapping[Player, str] = {Player.FIRST: "X", Player.SECOND: "O"}
        self._board = Board(rules.rows, rules.columns, connect=rules.connect)

    def show(self) -> None:
        self._board.print()

    def drop(self, column: int, player: Player) -> None:
        self._board.add_move(column, self.names[player])

    def is_won_by(self, player: Player) -> bool:
        return self._board.wins_for(self.names[player])

    def is_full(self) -> bool:
        return self._board.is_full()


class GridGame:
    """Black and red at a `Grid`."""

    def __init__(self, rules: Rules, first_colour: str) -> None:
        (second_colour,) = set(COLOURS) - {first_colour}
        self.names: Mapping[Player, str] = {
            Player.FIRST: first_colour,
            Player.SECOND: second_colour,
        }
        self._grid = Grid(rules.rows, rules.columns, connect=rules.connect)

    def show(self) -> None:
        self._grid.show_board()

    def drop(self, column: int, player: Player) -> None:
        self._grid.drop(column, self.names[player][0])

    def is_won_by(self, player: Player) -> bool:
        return self._grid.check_for_win()  # only the player who has just moved can have a line

    def is_full(self) -> bool:
        return self._grid.full_board()


def play_board(start: Position | None, connect: int, computers: Computers) -> Position:
    """Play on a `Board`, whose size is asked for unless there is a position to start from."""
    print(f"{WELCOME}\n")
    if start is None:
        start = Position(ask(SIZE_PROMPT, lambda text: _read_size(text, connect)))
    return _play(BoardGame(start.rules), start, computers)


def play_grid(start: Position, computers: Computers) -> Position:
    print(f"{WELCOME}\n")
    colour = COLOURS[0] if Player.FIRST in computers else ask(COLOUR_PROMPT, _read_colour)
    return _play(GridGame(start.rules, colour), start, computers)


def _play(game: BoardGame | GridGame, position: Position, computers: Computers) -> Position:
    """Take turns until the game is over. Returns the position at its end."""
    _set_up(game, position)
    while True:
        print()
        game.show()
        print()
        player = position.turn
        if player in computers:
            column = computers[player](position)
            print(f"{game.names[player]}'s choice: {column}")
            game.drop(column, player)
        else:
            column = _take_turn(game, player)
        position = position.play(column)
        if game.is_won_by(player):
            print(f"\n{game.names[player]} wins -- Congratulations!\n")
            break
        if game.is_full():
            print(f"\n{DRAW}\n")
            break
    game.show()
    return position


def _set_up(game: BoardGame | GridGame, position: Position) -> None:
    for column in range(position.rules.columns):
        for row in range(position.rules.rows):
            if owner := position[column, row]:
                game.drop(column, owner)


def _take_turn(game: BoardGame | GridGame, player: Player) -> int:
    def drop(text: str) -> int:
        column = number_in(text, "a column number")
        game.drop(column, player)
        return column

    return ask(f"{game.names[player]}'s choice: ", drop)


def _read_size(text: str, connect: int) -> Rules:
    fields = _SIZE_SEPARATOR.sub(" ", text).split() or [""]
    if len(fields) > 2:
        raise ValueError(f"{quoted(text)} is too much; please enter the rows and then the columns")
    rows = playable_side("rows", number_in(fields[0], "the rows and the columns, such as 6 7"))

    def with_columns(field: str) -> Rules:
        columns = playable_side("columns", number_in(field, "the number of columns"))
        return playable(Rules(columns=columns, rows=rows, connect=connect))

    return with_columns(fields[1]) if len(fields) == 2 else ask("Columns: ", with_columns)


def _read_colour(text: str) -> str:
    for colour in COLOURS:
        if text.lower() in (colour.lower(), colour[0].lower()):
            return colour
    raise ValueError(f"{quoted(text)} is not one of the colours; please enter B or R")
