"""A bot that speaks the Tetris Bot Protocol, as a player."""

import time
from collections.abc import Sequence
from pathlib import Path

from fourfall._support.checks import printable, quoted
from fourfall.arena.process import Clock, ForfeitError, Process
from fourfall.arena.tetris import Player
from fourfall.tetris.game.game import PREVIEWS, Game
from fourfall.tetris.game.placement import Placement
from fourfall.tetris.protocol import PENDING, Message, ProtocolMove, ProtocolState, decode, encode
from fourfall.tetris.rules.pieces import KINDS

RANDOMIZER = "seven_bag"
THINKING_SECONDS, BANK_SECONDS, START_SECONDS = 0.05, 2.0, 30.0
GRACE_SECONDS = 0.05  # for the pipes, and for a busy machine
LONGEST_NAME = 40
# A bot that has only just started on a position may have no move yet.
RETRIES, RETRY_SECONDS = 25, 0.02


class ExternalBot(Player):
    """It is left to think for `seconds`, and is then asked for its move on the clock.

    The clock allows `seconds` again, since some bots think only when they are asked. Unless it
    is given a `name`, it takes the one that it introduces itself with.
    """

    def __init__(
        self,
        command: Sequence[str],
        seconds: float = THINKING_SECONDS,
        bank: float = BANK_SECONDS,
        start_seconds: float = START_SECONDS,
        *,
        name: str = "",
        is_quiet: bool = False,
    ) -> None:
        self.name, self._is_named = name or Path(command[0]).stem, bool(name)
        self._command, self._is_quiet = command, is_quiet
        self._seconds, self._start_seconds = seconds, start_seconds
        self._clock = Clock(seconds + GRACE_SECONDS, bank)
        self._process: Process | None = None
        self._view: ProtocolState | None = None  # what it was last told
        self._move: ProtocolMove | None = None  # what it then played
        self._due = 0.0

    def new_game(self) -> None:
        self._clock.reset()
        if self._process:
            return
        self._process = Process(self._command, is_quiet=self._is_quiet)
        clock = Clock(self._start_seconds)
        name = self._expect("info", clock).get("name")
        if isinstance(name, str) and not self._is_named:
            self.name = printable(name)[:LONGEST_NAME].rstrip() or self.name
        self._send(encode("rules", randomizer=RANDOMIZER))
        self._expect("ready", clock)

    def interrupt(self) -> None:
        """From another thread: end its process, so that a call that waits for it fails."""
        if process := self._process:
            process.kill()

    def close(self) -> None:
        process, self._process, self._view = self._process, None, None
        if process:
            process.send(encode("quit"))
            process.close()

    def think(self, state: Game) -> None:
        view = ProtocolState.of(state)
        self._send(self._as_update(view, state.pending) or self._as_start(view, state))
        self._view, self._move, self._due = view, None, time.monotonic() + self._seconds

    def choose(self, state: Game) -> Placement:
        # Reversed, so that a placement with no hold wins over the same one with a hold.
        allowed = {(each.piece.kind, each.piece.cells): each for each in state.placements()[::-1]}
        time.sleep(max(self._due - time.monotonic(), 0))
        self._clock.start()
        moves = self._suggestions()
        self._clock.stop()
        for move in moves:
            if placement := allowed.get((move.piece.kind, move.piece.cells)):
                self._move = move
                return placement
        raise ForfeitError(
            f"suggested a move that cannot be reached: {moves[0].written()['location']}"
        )

    def _as_update(self, view: ProtocolState, pending: int) -> bytes:
        """Its move and the new pieces, which let it keep its search. Empty if more has changed."""
        if not (self._view and self._move):
            return b""
        expected = self._view.after(self._move)
        new = view.queue[len(expected.queue) :]
        if expected._replace(queue=expected.queue + new) != view:
            return b""
        played = encode("play", move=self._move.written(), **{PENDING: pending})
        return played + b"".join(encode("new_piece", piece=kind) for kind in new)

    def _as_start(self, view: ProtocolState, game: Game) -> bytes:
        engine = game.engine
        shown = engine.snapshot.dealt + PREVIEWS
        left = sorted(engine.bag.deal(shown, len(KINDS) - shown % len(KINDS)))
        more = {"randomizer": {"type": RANDOMIZER, "bag_state": left}, PENDING: game.pending}
        return (encode("stop") if self._view else b"") + encode("start", **view.written(), **more)

    def _suggestions(self) -> list[ProtocolMove]:
        for _ in range(RETRIES):
            self._send(encode("suggest"))
            if not isinstance(moves := self._expect("suggestion", self._clock).get("moves"), list):
                raise ForfeitError("sent a suggestion with no list of moves")
            try:
                if moves:
                    return [ProtocolMove.read(move) for move in moves]
            except ValueError as error:
                raise ForfeitError(f"sent nonsense: {error}") from None
            time.sleep(RETRY_SECONDS)
        raise ForfeitError("suggested no move")

    def _send(self, messages: bytes) -> None:
        assert self._process
        self._process.send(messages)

    def _expect(self, kind: str, clock: Clock) -> Message:
        """Messages of other kinds are ignored, as the protocol asks."""
        assert self._process
        while True:
            try:
                line = self._process.receive(clock)
            except ForfeitError as fault:
                raise ForfeitError(f"{fault}, while its '{kind}' was awaited") from None
            try:
                message = decode(line)
            except ValueError as error:
                raise ForfeitError(f"sent nonsense: {error}") from None
            if message["type"] == "error":
                raise ForfeitError(f"reported an error: {quoted(message.get('reason'))}")
            if message["type"] == kind:
                return message
