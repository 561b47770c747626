"""A match with a friend who is elsewhere: how it starts, and how the inputs are exchanged."""

import math
from collections import deque
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import msgspec

from fourfall._support.checks import whole_number
from fourfall.net.channel import ReliableChannel
from fourfall.net.protocol import Count, MatchTerms
from fourfall.net.server_messages import RoomState
from fourfall.screens import online
from fourfall.screens.names import name_from_elsewhere
from fourfall.screens.online import CONNECTION_LOST, LobbyPage
from fourfall.screens.pages import Page, Stage
from fourfall.screens.tetris.new_game import NewGame
from fourfall.screens.tetris.versus import MatchPlayer, VersusPage, local_player
from fourfall.screens.tetris_well.sources import InputSource
from fourfall.tetris import Event, Game, Mode
from fourfall.tetris.game.game import play_input
from fourfall.tetris.game.input_log import InputLog, RecordedInput
from fourfall.tetris.game.replay import MAX_DURATION_MS

if TYPE_CHECKING:
    from fourfall.net.client import Connection

STALL_SECONDS, FORFEIT_SECONDS = 1.5, 10
SMOOTHING_MS, LONGEST_STEP_MS = 60, 2_000  # how far it may lag, and how quickly it catches up
ROWS_PER_ITEM, MOST_UNPLAYED = 200, 100_000
VERBS = ("press", "release", "tap", "set_handling", "receive")
TIMED_OUT = "lost the connection"


class StreamItem(msgspec.Struct):
    """A well's inputs up to a time, or else word that the receiver has forfeited the round."""

    round: Count
    inputs: list[list[object]] = []
    until: Annotated[int, msgspec.Meta(ge=0, le=MAX_DURATION_MS)] = 0
    end: bool = False
    forfeit: bool = False


class NetworkInput(InputSource):
    """The well of a friend who is elsewhere. It plays their inputs, and sends them ours.

    Each side runs its own game, so a key has no delay. The garbage that a side receives is one of
    its own inputs, so both machines arrive at the same two games, and so at the same winner.
    `own` is the local player, who forfeits if the friend has had to wait too long for them.
    """

    can_pause = False

    def __init__(self, connection: "Connection", seat: int, own: InputSource) -> None:
        self._connection, self._seat, self._own = connection, seat, own
        self._channel, self._round = ReliableChannel(connection), -1

    @property
    def is_ready(self) -> bool:
        return (
            self._has_counted_down
            and self._connection.is_connected
            and self._channel.silence < STALL_SECONDS
        )

    @property
    def wants_next_round(self) -> bool:
        return bool(self._channel.incoming)

    @property
    def leave_reason(self) -> str:
        state = self._connection.state
        occupant = state.occupants[self._seat] if state else None
        if self._channel.is_broken:
            return "is no longer in this match"
        return "has left" if self._connection.ending or (occupant and occupant.has_left) else ""

    @property
    def waiting_message(self) -> str:
        if not self._connection.is_connected:
            return CONNECTION_LOST
        if not self._has_begun:
            return "Waiting for your friend…"
        return f"Connection lost: {math.ceil(FORFEIT_SECONDS - self._channel.silence)}"

    def begin(self, game: Game, other: Game) -> None:
        self._game, self._own_game, self._round = game, other, self._round + 1
        self._inputs: deque[RecordedInput] = deque()
        self._until = self._sent = self._sent_until = 0
        self._has_ended = self._has_sent_end = False
        self.failure = self._own.failure = ""
        self._put([[0, "set_handling", asdict(other.handling)]], 0)

    def poll(self) -> None:
        if not self._has_sent_end:
            self._stream()
        self._channel.exchange()
        try:
            self._listen()
        except ValueError:
            self._channel.is_broken = True
        if self._has_ended or self._own.failure:
            return
        is_overdue = self._has_begun and self._channel.silence > FORFEIT_SECONDS
        if self._own_game.over and (is_overdue or self.leave_reason):
            self._has_ended = True  # The friend had won before they went.
            return
        if is_overdue and not self.failure:
            self.failure = TIMED_OUT
            self._channel.put(StreamItem(self._round, forfeit=True))
        self.failure = self.failure or self.leave_reason

    def advance(self, game: Game, milliseconds: int) -> list[Event]:
        clock = game.clock
        behind = max(self._until - clock - SMOOTHING_MS, 0)
        return self._play_to(clock + milliseconds + min(behind // 2, LONGEST_STEP_MS))

    def receive(self, game: Game, rows: int) -> None:
        """Do nothing: the friend's machine records when the garbage arrived, as an input."""

    def settle(self, game: Game) -> bool:
        if not self._has_sent_end:
            self._stream()
            self._put([], self._sent_until, end=True)
            self._has_sent_end = True
        self._play_to(self._until)
        return bool(self._has_ended or self.failure or self._own.failure)

    def close(self) -> None:
        self._connection.close()

    @property
    def _has_counted_down(self) -> bool:
        return self._until >= self._game.engine.setup.countdown - 1

    @property
    def _has_begun(self) -> bool:
        return self._has_counted_down and self._own_game.time >= 0

    def _put(self, rows: list[list[object]], until: int, *, end: bool = False) -> None:
        self._channel.put(StreamItem(self._round, rows, until, end))

    def _stream(self) -> None:
        log, clock = self._own_game.inputs, self._own_game.clock
        rows = log.rows_from(self._sent)
        if not rows and clock > self._sent_until:
            self._put([], clock)
        for start in range(0, len(rows), ROWS_PER_ITEM):
            part, is_last = rows[start : start + ROWS_PER_ITEM], start + ROWS_PER_ITEM >= len(rows)
            self._put(part, clock if is_last else whole_number("time", part[-1][0], 0))
        self._sent, self._sent_until = self._sent + len(rows), clock

    def _listen(self) -> None:
        """Items of a later round wait until it has begun here."""
        incoming = self._channel.incoming
        while incoming:
            item = msgspec.convert(incoming[0], StreamItem)
            if item.round > self._round:
                return
            incoming.popleft()
            if item.round == self._round and not self._has_ended:
                self._take(item)

    def _take(self, item: StreamItem) -> None:
        if item.forfeit:
            self._own.failure = TIMED_OUT
            return
        inputs = list(InputLog.from_rows(item.inputs, item.until).starting_at(0))
        is_early = item.until < self._until or any(each.time < self._until for each in inputs)
        is_foreign = any(each.verb not in VERBS for each in inputs)
        if is_early or is_foreign or len(self._inputs) > MOST_UNPLAYED:
            raise ValueError("these inputs cannot be played")
        self._inputs += inputs
        self._until, self._has_ended = item.until, item.end

    def _play_to(self, time: int) -> list[Event]:
        game, end, events = self._game, min(time, self._until), []
        try:
            while self._inputs and self._inputs[0].time <= end:
                events += game.advance(max(self._inputs[0].time - game.clock, 0))
                play_input(game, self._inputs.popleft())
        except ValueError:
            self._channel.is_broken = True
        return events + game.advance(max(end - game.clock, 0))


def invitation(stage: Stage) -> Page:
    first_to = stage.profile.settings.tetris_first_to
    terms = {"game": "tetris", "seat": 0, "first_to": first_to, "seed": Game().seed}
    return LobbyPage(stage, online.inviting(stage.profile, terms), online_match)


def online_match(stage: Stage, connection: "Connection", state: RoomState) -> Page:
    """Each player sees their own well on the left."""
    terms, seat = state.game, 1 - (state.seat or 0)
    first_to, seed = terms if isinstance(terms, MatchTerms) else (1, 0)
    own, friend = local_player(stage.profile, can_pause=False), state.occupants[seat]
    name = name_from_elsewhere(friend.name if friend else "")
    players = [own, MatchPlayer(name, NetworkInput(connection, seat, own.source))]
    return VersusPage(stage, NewGame(mode=Mode.VERSUS, first_to=first_to, seed=seed), players)
