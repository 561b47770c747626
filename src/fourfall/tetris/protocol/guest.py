"""A bot in another process, as a player. Any fault of its own is a `ForfeitError`."""

import time
from collections.abc import Sequence

from fourfall._checks import quoted
from fourfall._child import Child
from fourfall.tetris.game import Game, engine_of
from fourfall.tetris.game_state import PREVIEWS
from fourfall.tetris.pieces import KINDS
from fourfall.tetris.placement import Placement
from fourfall.tetris.protocol.messages import PENDING, Message, Move, decode, encode
from fourfall.tetris.protocol.view import View
from fourfall.tetris.versus import ForfeitError

RANDOMIZER = "seven_bag"
# A bot that has only just started on a position may have no move yet.
RETRIES, RETRY_SECONDS = 25, 0.02


class Guest:
    """It has `seconds` to think, and then `timeout` to answer."""

    def __init__(
        self, words: Sequence[str], seconds: float, timeout: float, *, is_quiet: bool = False
    ) -> None:
        self._words, self._seconds, self._timeout = words, seconds, timeout
        self._is_quiet = is_quiet
        self._child: Child | None = None
        self._view: View | None = None  # what it was last told
        self._move: Move | None = None  # what it then played
        self._due = 0.0

    def start(self) -> Child:
        """Start its process, unless that is running."""
        if self._child is None:
            self._child = Child(self._words, is_quiet=self._is_quiet)
            self._expect("info")
            self._child.send(encode("rules", randomizer=RANDOMIZER))
            self._expect("ready")
        return self._child

    def interrupt(self) -> None:
        """From another thread: end its process, so that a call that waits for it fails."""
        if child := self._child:
            child.kill()

    def close(self) -> None:
        child, self._child, self._view = self._child, None, None
        if child:
            child.send(encode("quit"))
            child.close()

    def think(self, game: Game) -> None:
        child, view = self.start(), View.of(game)
        child.send(self._as_update(view, game.pending) or self._as_start(view, game))
        self._view, self._move, self._due = view, None, time.monotonic() + self._seconds

    def choose(self, game: Game) -> Placement:
        # Reversed, so that a placement with no hold wins over the same one with a hold.
        allowed = {(each.piece.kind, each.piece.cells): each for each in game.placements()[::-1]}
        time.sleep(max(self._due - time.monotonic(), 0))
        moves = self._suggestions()
        for move in moves:
            if placement := allowed.get((move.piece.kind, move.piece.cells)):
                self._move = move
                return placement
        raise ForfeitError(
            f"suggested a move that cannot be reached: {moves[0].written()['location']}"
        )

    def _as_update(self, view: View, pending: int) -> bytes:
        """Its move and the new pieces, which let it keep its search. Empty if more has changed."""
        if not (self._view and self._move):
            return b""
        expected = self._view.after(self._move)
        new = view.queue[len(expected.queue) :]
        if expected._replace(queue=expected.queue + new) != view:
            return b""
        played = encode("play", move=self._move.written(), **{PENDING: pending})
        return played + b"".join(encode("new_piece", piece=kind) for kind in new)

    def _as_start(self, view: View, game: Game) -> bytes:
        engine = engine_of(game)
        shown = engine.snapshot.dealt + PREVIEWS
        left = sorted(engine.bag.deal(shown, len(KINDS) - shown % len(KINDS)))
        more = {"randomizer": {"type": RANDOMIZER, "bag_state": left}, PENDING: game.pending}
        return (encode("stop") if self._view else b"") + encode("start", **view.written(), **more)

    def _suggestions(self) -> list[Move]:
        for _ in range(RETRIES):
            self.start().send(encode("suggest"))
            if not isinstance(moves := self._expect("suggestion").get("moves"), list):
                raise ForfeitError("sent a suggestion with no list of moves")
            try:
                if moves:
                    return [Move.read(move) for move in moves]
            except ValueError as error:
                raise ForfeitError(f"sent nonsense: {error}") from None
            time.sleep(RETRY_SECONDS)
        raise ForfeitError("suggested no move")

    def _expect(self, kind: str) -> Message:
        """Messages of other kinds are ignored, as the protocol asks."""
        child, deadline = self.start(), time.monotonic() + self._timeout
        while (left := deadline - time.monotonic()) > 0 and (
            line := child.receive(left)
        ) is not None:
            if not line:
                status = child.exit_status()
                raise ForfeitError(
                    "closed its output" if status is None else f"exited with status {status}"
                )
            try:
                message = decode(line)
            except ValueError as error:
                raise ForfeitError(f"sent nonsense: {error}") from None
            if message["type"] == "error":
                raise ForfeitError(f"reported an error: {quoted(message.get('reason'))}")
            if message["type"] == kind:
                return message
        raise ForfeitError(f"sent no '{kind}' within {self._timeout:g} s")
