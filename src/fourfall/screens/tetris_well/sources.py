"""Where a well's input comes from. Each well has one source."""

from collections.abc import Callable

from fourfall.screens.inputs import Input, Stroke
from fourfall.tetris import Action, Event, Game
from fourfall.tetris.rules.garbage import MOST_WAITING

_HELD = (Action.LEFT, Action.RIGHT, Action.SOFT_DROP)


class InputSource:
    """Override what you need. A `failure` says why it cannot go on, as in "sent no answer"."""

    failure, can_pause = "", True

    @property
    def is_ready(self) -> bool:
        """The clock waits until every source is."""
        return True

    @property
    def waiting_message(self) -> str:
        """What to say while it is not ready."""
        return "Warming up the bot…"

    @property
    def wants_next_round(self) -> bool:
        """Whether a remote player has begun another round, and is waiting for us."""
        return False

    @property
    def leave_reason(self) -> str:
        """Why it will play no more rounds, as in "has left"."""
        return ""

    def action_of(self, event: Input) -> Action | None:
        """What a key does in this well."""
        return None

    def begin(self, game: Game, other: Game) -> None:
        """A new round of a match is about to start."""

    def poll(self) -> None:
        """Called in every frame, whether or not the clock runs."""

    def settle(self, game: Game) -> bool:
        """The round has stopped. Returns whether this game is in its final state."""
        return True

    def handle(self, game: Game, event: Input, *, is_frozen: bool) -> None:
        """Every source is given every input. A frozen game must not be moved."""

    def step(self, game: Game, milliseconds: int) -> None:
        """Make any moves, just before this much time passes in the game."""

    def advance(self, game: Game, milliseconds: int) -> list[Event]:
        self.step(game, milliseconds)
        return game.advance(milliseconds)

    def receive(self, game: Game, rows: int) -> None:
        """The other well has attacked."""
        game.receive(min(rows, MOST_WAITING - game.pending))

    def release_keys(self, game: Game) -> None:
        """The game is paused or left, or another source takes over."""

    def close(self) -> None:
        """The match is left."""


class HumanInput(InputSource):
    """A person. `action_of` knows their keys and their gamepad, and no one else's."""

    def __init__(self, action_of: Callable[[Input], Action | None]) -> None:
        self._action_of = action_of
        self._down: dict[tuple[int, str], Action] = {}

    @property
    def is_held(self) -> bool:
        return bool(self._down)

    def action_of(self, event: Input) -> Action | None:
        return self._action_of(event)

    def handle(self, game: Game, event: Input, *, is_frozen: bool) -> None:
        if event.is_release:
            released = self._down.pop(event.source, None)
            if released and released not in self._down.values():
                game.release(released)
        elif event.is_press and (action := self._action_of(event)):
            if event.stroke is Stroke.DOWN:
                self._down[event.source] = action
            if not is_frozen:
                _press(game, action, is_tap=event.stroke is Stroke.TAP)

    def step(self, game: Game, milliseconds: int) -> None:
        """A key that went down during a countdown, or before a restart, is pressed now."""
        for action in self._down.values():
            if action in _HELD:
                game.press(action)

    def release_keys(self, game: Game) -> None:
        self._down.clear()
        for action in Action:
            game.release(action)


def _press(game: Game, action: Action, *, is_tap: bool) -> None:
    if is_tap and action is not Action.HARD_DROP:  # a tap would skip part of the hard-drop guard
        game.tap(action)
        return
    game.press(action)
    if is_tap:
        game.release(action)
