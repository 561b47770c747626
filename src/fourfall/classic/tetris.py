"""Tetris. Play it with: python tetris.py    Test its rules with: python tetris.py --test

Left and Right move the piece, Down lowers it, Space drops it, and Up turns it about its midpoint.

Extras:
- The next piece is shown, and an outline shows where the falling piece will land.
- The pieces are dealt in shuffled sets of seven, so none stays away for long.
- A piece that is turned against a wall or a block steps aside, if that makes room.
- Several lines at once score more, and the game speeds up every ten lines.
- P pauses, and R starts again.
"""

import random
import sys
import tkinter

ROWS = 22
COLUMNS = 10
EMPTY = "."

# Each shape is drawn in a square, so turning the square turns the piece about its midpoint.
SHAPES = {
    "I": ["....", "IIII", "....", "...."],
    "O": ["OO", "OO"],
    "T": [".T.", "TTT", "..."],
    "S": [".SS", "SS.", "..."],
    "Z": ["ZZ.", ".ZZ", "..."],
    "J": ["J..", "JJJ", "..."],
    "L": ["..L", "LLL", "..."],
}
SIDESTEPS = (0, -1, 1, -2, 2)  # the columns by which a turn may move a piece, in the order tried
POINTS_FOR_LINES = (0, 100, 300, 500, 800)
LINES_PER_LEVEL = 10
FIRST_DELAY_MS = 600
SHORTEST_DELAY_MS = 80
SPEED_UP_MS = 60

CELL_PIXELS = 28
PANEL_COLUMNS = 7
PREVIEW_ROW = 2
FIGURES_ROW = 6
KEYS_ROW = 15
FONT = ("Helvetica", -16)  # A negative size is in pixels.
BANNER_FONT = ("Helvetica", -28, "bold")
WELL_COLOUR = "#0b0d12"
PANEL_COLOUR = "#1a1e28"
TEXT_COLOUR = "#eceff5"
COLOURS = {
    "I": "#45cfe6",
    "O": "#f5cf4e",
    "T": "#b07af0",
    "S": "#62d27f",
    "Z": "#f0626e",
    "J": "#5585f2",
    "L": "#f59b4a",
}
KEY_HELP = "Left, Right: move\nUp: turn\nDown: lower\nSpace: drop\nP: pause\nR: start again"


class Piece:
    """A shape whose square has its top left at a row and a column. A piece never changes."""

    def __init__(self, kind: str, shape: list[str], row: int, column: int) -> None:
        self.kind = kind
        self.shape = shape
        self.row = row
        self.column = column

    def cells(self) -> list[tuple[int, int]]:
        """The row and the column of each of its blocks."""
        cells = []
        for down, line in enumerate(self.shape):
            for across, mark in enumerate(line):
                if mark != EMPTY:
                    cells.append((self.row + down, self.column + across))
        return cells

    def moved(self, down: int, across: int) -> "Piece":
        return Piece(self.kind, self.shape, self.row + down, self.column + across)

    def turned(self) -> "Piece":
        """Turned clockwise: each column, read from the bottom up, becomes a row."""
        shape = []
        for column in range(len(self.shape)):
            shape.append("".join([line[column] for line in reversed(self.shape)]))
        return Piece(self.kind, shape, self.row, self.column)


class Game:
    """The rules, with no window. Row 0 is the top of the well."""

    def __init__(self, rows: int = ROWS, columns: int = COLUMNS) -> None:
        self.well = [[EMPTY] * columns for _ in range(rows)]
        self.score = 0
        self.lines = 0
        self.is_over = False
        self.upcoming = shuffled_kinds()
        self.piece = self._deal()

    def level(self) -> int:
        return 1 + self.lines // LINES_PER_LEVEL

    def delay_ms(self) -> int:
        return max(FIRST_DELAY_MS - (self.level() - 1) * SPEED_UP_MS, SHORTEST_DELAY_MS)

    def fits(self, piece: Piece) -> bool:
        for row, column in piece.cells():
            is_inside = 0 <= row < len(self.well) and 0 <= column < len(self.well[0])
            if not is_inside or self.well[row][column] != EMPTY:
                return False
        return True

    def do_left(self) -> None:
        self._try(self.piece.moved(0, -1))

    def do_right(self) -> None:
        self._try(self.piece.moved(0, 1))

    def do_turn(self) -> None:
        for across in SIDESTEPS:
            if self._try(self.piece.turned().moved(0, across)):
                return

    def do_down(self) -> None:
        """Lower the piece by a row. If it cannot go lower, it joins the stack."""
        if not self.is_over and not self._try(self.piece.moved(1, 0)):
            self._stack_piece()
            self._remove_full_lines()
            self.piece = self._deal()
            self.is_over = not self.fits(self.piece)

    def do_drop(self) -> None:
        self._try(self.landing())
        self.do_down()

    def landing(self) -> Piece:
        """The piece where it would come to rest."""
        piece = self.piece
        while self.fits(piece.moved(1, 0)):
            piece = piece.moved(1, 0)
        return piece

    def _try(self, piece: Piece) -> bool:
        """Make this the falling piece if it fits, and say whether it did."""
        if self.is_over or not self.fits(piece):
            return False
        self.piece = piece
        return True

    def _deal(self) -> Piece:
        kind = self.upcoming.pop(0)
        if not self.upcoming:
            self.upcoming = shuffled_kinds()
        shape = SHAPES[kind]
        return Piece(kind, shape, 0, (len(self.well[0]) - len(shape)) // 2)

    def _stack_piece(self) -> None:
        for row, column in self.piece.cells():
            self.well[row][column] = self.piece.kind

    def _remove_full_lines(self) -> None:
        kept = [row for row in self.well if EMPTY in row]
        removed = len(self.well) - len(kept)
        self.well = [[EMPTY] * len(self.well[0]) for _ in range(removed)] + kept
        self.score += POINTS_FOR_LINES[removed] * self.level()
        self.lines += removed


def shuffled_kinds() -> list[str]:
    kinds = list(SHAPES)
    random.shuffle(kinds)
    return kinds


class TetrisWindow:
    """Draws a game, and passes the keys and the timer's ticks on to it."""

    def __init__(self, root: tkinter.Tk) -> None:
        self.game = Game()
        self.is_paused = False
        width = (COLUMNS + PANEL_COLUMNS) * CELL_PIXELS
        self.canvas = tkinter.Canvas(root, width=width, height=ROWS * CELL_PIXELS)
        self.canvas.configure(background=PANEL_COLOUR, highlightthickness=0)
        self.canvas.pack()
        root.bind("<Key>", self.on_key)
        self._draw()
        self.canvas.after(self.game.delay_ms(), self.on_timer)

    def on_timer(self) -> None:
        if not self.is_paused:
            self.game.do_down()
        self._draw()
        self.canvas.after(self.game.delay_ms(), self.on_timer)

    def on_key(self, event: "tkinter.Event[tkinter.Misc]") -> None:
        key = event.keysym.lower()
        if key == "r":
            self.game = Game()
            self.is_paused = False
        elif key == "p":
            self.is_paused = not self.is_paused
        elif not self.is_paused:
            self._move(key)
        self._draw()

    def _move(self, key: str) -> None:
        if key == "left":
            self.game.do_left()
        elif key == "right":
            self.game.do_right()
        elif key == "up":
            self.game.do_turn()
        elif key == "down":
            self.game.do_down()
        elif key == "space":
            self.game.do_drop()

    def _draw(self) -> None:
        self.canvas.delete("all")
        self._draw_well()
        self._draw_panel()
        if self.game.is_over:
            self._draw_banner("Game over")
        elif self.is_paused:
            self._draw_banner("Paused")

    def _draw_well(self) -> None:
        for row in range(ROWS):
            for column in range(COLUMNS):
                colour = COLOURS.get(self.game.well[row][column], WELL_COLOUR)
                self._draw_cell(row, column, colour, PANEL_COLOUR)
        if not self.game.is_over:
            for row, column in self.game.landing().cells():
                self._draw_cell(row, column, WELL_COLOUR, COLOURS[self.game.piece.kind])
            self._draw_piece(self.game.piece)

    def _draw_panel(self) -> None:
        game = self.game
        kind = game.upcoming[0]
        self._draw_text(1, "Next")
        self._draw_piece(Piece(kind, SHAPES[kind], PREVIEW_ROW, COLUMNS + 1))
        figures = f"Score {game.score}\nLines {game.lines}\nLevel {game.level()}"
        self._draw_text(FIGURES_ROW, figures)
        self._draw_text(KEYS_ROW, KEY_HELP)

    def _draw_piece(self, piece: Piece) -> None:
        for row, column in piece.cells():
            self._draw_cell(row, column, COLOURS[piece.kind], PANEL_COLOUR)

    def _draw_cell(self, row: int, column: int, fill: str, outline: str) -> None:
        left = column * CELL_PIXELS
        top = row * CELL_PIXELS
        self.canvas.create_rectangle(
            left, top, left + CELL_PIXELS, top + CELL_PIXELS, fill=fill, outline=outline
        )

    def _draw_text(self, row: int, text: str) -> None:
        left = (COLUMNS + 1) * CELL_PIXELS
        top = row * CELL_PIXELS
        self.canvas.create_text(left, top, text=text, anchor="nw", fill=TEXT_COLOUR, font=FONT)

    def _draw_banner(self, text: str) -> None:
        width = COLUMNS * CELL_PIXELS
        middle = ROWS * CELL_PIXELS // 2
        self.canvas.create_rectangle(
            0, middle - CELL_PIXELS, width, middle + CELL_PIXELS, fill=PANEL_COLOUR
        )
        self.canvas.create_text(width // 2, middle, text=text, fill=TEXT_COLOUR, font=BANNER_FONT)


def game_with(well: list[str], kind: str, row: int, column: int) -> Game:
    """A small game, set up by hand for a test."""
    game = Game(len(well), len(well[0]))
    game.well = [list(line) for line in well]
    game.piece = Piece(kind, SHAPES[kind], row, column)
    return game


def test_walls_and_blocks_stop_a_piece() -> None:
    game = game_with(["...Z", "....", "...."], "O", 0, 0)
    game.do_left()
    assert game.piece.column == 0
    game.do_right()
    game.do_right()
    assert game.piece.column == 1


def test_a_piece_turns_about_its_midpoint() -> None:
    game = game_with(["...", "...", "..."], "T", 0, 0)
    game.do_turn()
    assert game.piece.cells() == [(0, 1), (1, 1), (1, 2), (2, 1)]


def test_a_turn_steps_away_from_a_wall_but_never_into_the_floor() -> None:
    game = game_with(["....", "....", "...."], "T", 0, 0)
    game.do_turn()
    game.do_left()
    game.do_turn()
    assert game.piece.cells() == [(1, 0), (1, 1), (1, 2), (2, 1)]
    game = game_with(["....", "...."], "T", 0, 0)
    game.do_turn()
    assert game.piece.shape == SHAPES["T"]


def test_full_lines_vanish_and_score() -> None:
    game = game_with(["....", "....", "...Z", "..ZZ", "..ZZ"], "O", 0, 0)
    game.do_drop()
    assert game.well[-1] == list("...Z")
    assert game.score == POINTS_FOR_LINES[2]


def test_the_game_ends_when_a_new_piece_has_no_room() -> None:
    game = game_with(["....", "....", "ZZZ."], "O", 0, 1)
    game.do_down()
    assert game.is_over


def run_tests() -> None:
    test_walls_and_blocks_stop_a_piece()
    test_a_piece_turns_about_its_midpoint()
    test_a_turn_steps_away_from_a_wall_but_never_into_the_floor()
    test_full_lines_vanish_and_score()
    test_the_game_ends_when_a_new_piece_has_no_room()
    print("All tests passed.")


def main() -> None:
    root = tkinter.Tk()
    root.title("Tetris")
    root.resizable(False, False)
    TetrisWindow(root)
    root.mainloop()


if __name__ == "__main__":
    if "--test" in sys.argv:
        run_tests()
    else:
        main()
