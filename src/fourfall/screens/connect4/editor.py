"""The position editor, for copying a real board cell by cell."""

from collections.abc import Callable, Iterable
from functools import partial

from fourfall.connect4 import Position
from fourfall.screens.commands import Command, KeyHint, Place
from fourfall.screens.connect4.board import BoardPage
from fourfall.screens.connect4.faults import Fault, fault_in, likely_starters, position_of
from fourfall.screens.connect4.help import help_command
from fourfall.screens.connect4.motion import Disc, discs_of
from fourfall.screens.connect4.scene import Note, Scene
from fourfall.screens.connect4.tree import Node
from fourfall.screens.inputs import CLICK, POINT, Input
from fourfall.screens.pages import Stage
from fourfall.screens.palette import BAD, GOOD, Colour

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
NEXT_IN_CELL = {None: Colour.RED, Colour.RED: Colour.YELLOW, Colour.YELLOW: None}
EDITOR_KEYS = [KeyHint(["←", "→", "↑", "↓"], "Choose a cell"), KeyHint(["Enter"], "Change it")]
GAMEPAD = "On a gamepad the D-pad chooses a cell and A changes it. X is Done, and Y swaps the turn."
HOW = "Click a cell, or use the arrows and Enter, to make it red, then yellow, then empty."


class EditorPage(BoardPage):
    """`take` gets the finished position, and the colour that started in it."""

    board_keys = EDITOR_KEYS

    def __init__(
        self,
        stage: Stage,
        position: Position,
        starter: Colour,
        take: Callable[[Position, Colour], None],
    ) -> None:
        super().__init__(stage)
        self._rules, self._take, self._wanted_starter = position.rules, take, starter
        self._empty = Node(Position(position.rules))
        self._discs = {(column, row): side for side, column, row in discs_of(position, starter)}
        self._cell = position.rules.columns // 2, 0
        self._faults = self._examine()

    @property
    def subtitle(self) -> str:
        return "Edit the position"

    @property
    def cursor(self) -> Node:
        """The discs may be no position at all, so they are drawn over an empty one."""
        return self._empty

    @property
    def takes_move(self) -> bool:
        return False

    @property
    def starter(self) -> Colour:
        """A colour that can have started. If both can, the one that the player wants."""
        return min(self._faults, key=lambda c: (bool(self._faults[c]), c != self._wanted_starter))

    @property
    def fault(self) -> Fault | None:
        return self._faults[self.starter]

    def discs(self) -> Iterable[Disc]:
        return [(colour, *cell) for cell, colour in self._discs.items()]

    def scene(self) -> Scene:
        rings = dict.fromkeys(self.fault.cells if self.fault else (), BAD)
        return Scene(self.position, self.starter, rings, chosen=self._cell)

    def note(self) -> Note:
        if self.fault:
            return Note("Not possible yet", f"{self.fault.text} {HOW}", BAD)
        position = position_of(self._rules, self._discs, self.starter)
        if outcome := position.outcome:
            heading = f"{self.name_of(outcome.winner)} has won" if outcome.winner else "A draw"
            return Note(heading, HOW, GOOD)
        return Note(f"{self.name_of(position.turn)} to move", HOW, GOOD)

    def commands(self) -> list[Command]:
        key = partial(Command, place=Place.KEY)
        can_swap = list(self._faults.values()) == [None, None]
        swap = Command("Swap turn", self._swap, ("s", "pad y"))
        done = Command("Done", self._finish, ("d", "pad x"), place=Place.PRIMARY)
        return [
            Command("Clear", self._clear, ("c",)),
            swap.only_if(can_swap, "These discs leave no choice of whose turn it is"),
            done.only_if(not self.fault, self.fault.text if self.fault else ""),
            key("Red disc", partial(self._put, Colour.RED), ("r",)),
            key("Yellow disc", partial(self._put, Colour.YELLOW), ("y",)),
            key("Empty the cell", partial(self._put, None), ("x", "delete", "backspace")),
            help_command(self, GAMEPAD),
            self.back(),
        ]

    def handle_board(self, event: Input) -> bool:
        meaning, (column, row) = event.meaning, self._cell
        if meaning in ARROWS:
            across, up = ARROWS[meaning]
            self._cell = (column + across) % self._rules.columns, (row + up) % self._rules.rows
        elif meaning in (POINT, CLICK):
            self._cell = event.cell
        if meaning in (CLICK, "return", "space") and event.is_press:
            self._put(NEXT_IN_CELL[self._discs.get(self._cell)])
        return meaning in (*ARROWS, POINT, CLICK, "return", "space")

    def _examine(self) -> dict[Colour, Fault | None]:
        """For each colour that may have started."""
        starters = likely_starters(self._discs)
        return {colour: fault_in(self._rules, self._discs, colour) for colour in starters}

    def _put(self, colour: Colour | None) -> None:
        self._discs.pop(self._cell, None)
        self._discs |= {self._cell: colour} if colour else {}
        self._faults = self._examine()

    def _clear(self) -> None:
        self._discs = {}
        self._faults = self._examine()

    def _swap(self) -> None:
        self._wanted_starter = self.starter.other

    def _finish(self) -> None:
        self.close()
        self._take(position_of(self._rules, self._discs, self.starter), self.starter)
