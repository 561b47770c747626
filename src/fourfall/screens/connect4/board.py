"""The base of every page that has a Connect Four board: aiming, dropping and the animation."""

from collections.abc import Iterable

from fourfall.connect4 import Player, Position
from fourfall.screens.commands import KeyHint
from fourfall.screens.connect4.hand import Hand
from fourfall.screens.connect4.motion import Disc, Motion
from fourfall.screens.connect4.scene import Note, Scene
from fourfall.screens.connect4.tree import Node
from fourfall.screens.inputs import CLICK, POINT, SIDEWAYS, Input
from fourfall.screens.pages import Page, Stage
from fourfall.screens.palette import Colour

DIGITS = tuple("0123456789")
BOARD_KEYS = [
    KeyHint(["←", "→"], "Choose a column"),
    KeyHint(["Enter", "↓"], "Drop"),
    KeyHint(["1", "…", "9"], "Type a column's number"),
]


class BoardPage(Page):
    """Override `cursor`, `takes_move` and `screens`, and whichever of the rest you need.

    With no view of its own, it is drawn as the board, its `note` and its buttons.
    """

    title = "Connect Four"
    aim_keys = SIDEWAYS
    drop_keys: tuple[str, ...] = ("return", "space", "down")
    board_keys = BOARD_KEYS

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._motion, self._hand = Motion(self.profile, stage.play_sound), Hand(0)

    @property
    def cursor(self) -> Node:
        """The position on view."""
        raise NotImplementedError

    @property
    def takes_move(self) -> bool:
        raise NotImplementedError

    def play(self, column: int) -> None:
        """The player has dropped a disc in a column that has room."""
        raise NotImplementedError

    @property
    def starter(self) -> Colour:
        return Colour.RED

    @property
    def fanfare(self) -> str:
        """The sound for the move on view, besides that of its landing."""
        return ""

    def scene(self) -> Scene:
        return Scene.at(self.cursor, self.starter)

    def discs(self) -> Iterable[Disc]:
        return self.motion.discs()

    def note(self) -> Note | None:
        return None

    @property
    def position(self) -> Position:
        return self.cursor.position

    @property
    def motion(self) -> Motion:
        self._motion.follow(self.cursor, self.starter, self.fanfare)
        return self._motion

    @property
    def hand(self) -> Hand:
        if self._hand.columns != self.position.rules.columns:
            self._hand = Hand(self.position.rules.columns)
        return self._hand

    @property
    def is_moving(self) -> bool:
        return self.motion.is_moving or self.hand.is_shaking

    @property
    def is_aiming(self) -> bool:
        return self.takes_move and not self.motion.is_open

    @property
    def shows_hand(self) -> bool:
        return self.is_aiming and not self.hand.is_resting

    def name_of(self, player: Player) -> str:
        """By colour, as explanations do."""
        return self.starter.of(player).title()

    def handle(self, event: Input) -> bool:
        return not event.is_release and (self.handle_board(event) or super().handle(event))

    def advance(self, milliseconds: int) -> None:
        self.hand.advance(milliseconds)
        self.motion.advance(milliseconds)

    def handle_board(self, event: Input) -> bool:
        meaning = event.meaning
        if meaning in (POINT, CLICK):
            self.hand.aim(event.cell[0])
            if meaning == CLICK and not self.hand.has_just_dropped:
                self._drop(self.hand.column)
        elif meaning in self.aim_keys and self.position.legal_moves:
            self.hand.shift(self.aim_keys[meaning])
        elif meaning in self.drop_keys and self.hand.is_resting:
            self.hand.shift(0)
        elif meaning in DIGITS:
            if (
                event.is_press
                and self.is_aiming
                and (column := self.hand.type(meaning)) is not None
            ):
                self._drop(column)
        elif meaning in self.drop_keys and self.takes_move:
            if event.is_press:
                self._drop(self.hand.column)
        else:
            return False
        return True

    def _drop(self, column: int) -> None:
        if not self.is_aiming:
            return
        if column in self.position.legal_moves:
            self.play(column)
            self.hand.dropped(column)
            return
        self.hand.refused(column)
        self.stage.play_sound("refuse")
        is_full = column < self.position.rules.columns
        self.stage.toast(f"column {column + 1} is full" if is_full else "no such column")
