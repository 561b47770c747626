"""Our bot, for any program that speaks the protocol."""

from collections.abc import Callable
from typing import BinaryIO

from fourfall import __version__
from fourfall.tetris.bot import Bot, planner_of, ranking
from fourfall.tetris.bot.situation import UNLIMITED, Effort
from fourfall.tetris.protocol.messages import (
    LONGEST_LINE,
    Message,
    Move,
    decode,
    encode,
    read_pieces,
)
from fourfall.tetris.protocol.view import View, pending_in

SUGGESTIONS = 5  # spares, since another game's rules may not allow the first


class Service:
    """It thinks as soon as it has its usual previews, so a suggestion is ready when asked for."""

    def __init__(self, seconds: float) -> None:
        self._bot, self._effort = Bot(), Effort(UNLIMITED, seconds)
        self._view: View | None = None
        self._usual_queue = self._pending = 0
        self._moves: list[Message] | None = None

    def answer(self, message: Message) -> bytes:
        """The reply, which is empty for most messages."""
        match message["type"], self._view:
            case "rules", _:
                planner_of(self._bot)
                return encode("ready")
            case "start", _:
                started = View.read(message)
                self._usual_queue = len(started.queue)
                self._see(started, pending_in(message))
            case "play", View() as view:
                self._see(view.after(Move.read(message.get("move"))), pending_in(message))
            case "new_piece", View() as view:
                queue = *view.queue, *read_pieces([message.get("piece")])
                self._see(view._replace(queue=queue), self._pending)
            case "suggest", View() as view:
                return encode("suggestion", moves=self._moves or self._think(view))
            case "stop", _:
                self._view = None
        return b""

    def _see(self, view: View, pending: int) -> None:
        self._view, self._pending = view, pending
        self._moves = self._think(view) if len(view.queue) >= self._usual_queue else None

    def _think(self, view: View) -> list[Message]:
        situation = view.situation(self._pending)
        ranked = ranking(situation, planner_of(self._bot), self._effort) if situation else []
        return [Move(each.piece, each.spin).written() for each, _ in ranked[:SUGGESTIONS]]


def serve(
    reading: BinaryIO, writing: BinaryIO, seconds: float, warn: Callable[[str], None]
) -> None:
    """Until `quit`, or the end of the input. A bad message is reported, and changes nothing."""

    def send(reply: bytes) -> None:
        writing.write(reply)
        writing.flush()

    service, number = Service(seconds), 0
    about = {"name": "fourfall", "version": __version__, "author": "The fourfall project"}
    send(encode("info", **about, features=[]))
    while line := reading.readline(LONGEST_LINE + 1):
        number += 1
        try:
            if (message := decode(line))["type"] == "quit":
                return
            send(service.answer(message))
        except ValueError as error:
            warn(f"line {number}: {error}")
            while line and not line.endswith(b"\n"):  # the rest of an overlong line
                line = reading.readline(LONGEST_LINE)
