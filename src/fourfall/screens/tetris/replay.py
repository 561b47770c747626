"""The page on which a game or a match is watched, with pause, speed, seek and steps."""

from collections.abc import Callable, Generator
from copy import copy
from dataclasses import replace
from functools import partial

from fourfall.screens.commands import Command, KeyHint, Option, Place, stepped
from fourfall.screens.dialogs import Steps
from fourfall.screens.inputs import SIDEWAYS, Input, key_cap
from fourfall.screens.pages import Page, Stage
from fourfall.screens.tetris import records, wording
from fourfall.screens.tetris.match_replay import AnyReplay, as_match
from fourfall.screens.tetris.review import ReviewPage
from fourfall.screens.tetris_well import keymap
from fourfall.screens.tetris_well.effects import Effects
from fourfall.tetris import Action, Game, Replay
from fourfall.tetris.game.replay import STEP_MS, Playback

KEY_GLOW_MS = 90  # how long a tapped key is lit, since a tap itself takes no time
SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0)
SEEK_MS = 5_000
STEP_KEYS = (",", ".")


class SeekableReplay:
    """One well of a replay, which can be moved to any moment.

    `bookmarks` are its states at every `STEP_MS`, so that a seek never has far to play.
    """

    def __init__(self, bookmarks: list[Playback], play_sound: Callable[[str], None]) -> None:
        self.replay, self._bookmarks, self._play_sound = bookmarks[0].replay, bookmarks, play_sound
        self.seek(0)

    @classmethod
    def loading(
        cls, replay: Replay, play_sound: Callable[[str], None]
    ) -> Generator[float, None, "SeekableReplay"]:
        """A damaged replay is refused before any of it is shown."""
        playback, bookmarks = Playback(replay), []
        for share in playback.to_the_end():
            bookmarks.append(copy(playback))
            yield share
        return cls(bookmarks or [playback], play_sound)

    @property
    def game(self) -> Game:
        return self._playback.game

    def keys_down(self) -> set[Action]:
        playback = self._playback
        tapped = {
            key for key, at in playback.pressed_at.items() if playback.time - at < KEY_GLOW_MS
        }
        return tapped | self.game.engine.keys_down

    def advance(self, played: int, milliseconds: int) -> None:
        """Advance the replay by `played`, in a frame that took `milliseconds`."""
        self.effects.advance(milliseconds, self._playback.advance(played), self.game)

    def seek(self, time: int) -> None:
        self._playback = copy(self._bookmarks[min(time // STEP_MS, len(self._bookmarks) - 1)])
        self._playback.advance(time - self._playback.time)
        self.effects = Effects(self._play_sound, self.game)

    def next_lock(self, time: int) -> int:
        """The first moment after `time` at which a piece has just locked, or else the end."""
        steps = range(max(time // STEP_MS - 1, 0), len(self._bookmarks))
        later = (lock for step in steps for lock in self._locks_in(step) if lock > time)
        return next(later, self.replay.duration)

    def last_lock(self, time: int) -> int:
        steps = reversed(range(min(time // STEP_MS + 1, len(self._bookmarks))))
        return next((at for step in steps for at in self._locks_in(step)[::-1] if at < time), 0)

    def _locks_in(self, step: int) -> list[int]:
        playback = copy(self._bookmarks[step])
        countdown = playback.game.engine.setup.countdown
        # An event's time is rounded down, so only a millisecond later has it surely happened.
        times = [countdown + event.time + 1 for event in playback.advance(STEP_MS) if event.clear]
        return [min(time, self.replay.duration) for time in times]


def load_replay_page(stage: Stage, recorded: AnyReplay) -> Steps:
    rounds: list[list[SeekableReplay]] = []
    for wells in as_match(recorded).rounds:
        rounds.append([])
        for replay in wells:
            play_sound = (lambda name: None) if rounds[-1] else stage.play_sound
            rounds[-1].append((yield from SeekableReplay.loading(replay, play_sound)))
    return ReplayPage(stage, recorded, rounds)


class ReplayPage(Page):
    title = "Replay"
    time: int

    def __init__(
        self, stage: Stage, recorded: AnyReplay, rounds: list[list[SeekableReplay]]
    ) -> None:
        super().__init__(stage)
        self._recorded, self._rounds, self._match = recorded, rounds, as_match(recorded)
        self.names = self._match.names
        self.most_wins = max(self._match.winners.count(side) for side in range(len(self.names)))
        self._speed, self._is_paused, self._carry_ms = 1.0, False, 0.0
        self._show_round(0)

    @property
    def wells(self) -> list[SeekableReplay]:
        return self._rounds[self._round]

    @property
    def game(self) -> Game:
        return self.wells[0].game

    @property
    def duration(self) -> int:
        return max(well.replay.duration for well in self.wells)

    @property
    def wins(self) -> list[int]:
        """As they stood at this moment of the match."""
        decided = self._match.winners[: self._round + (self.time == self.duration)]
        return [decided.count(side) for side in range(len(self.names))]

    @property
    def subtitle(self) -> str:
        rounds = (
            f" · round {self._round + 1} of {len(self._rounds)}" if len(self._rounds) > 1 else ""
        )
        return wording.game_name(self.game) + rounds

    @property
    def is_playing(self) -> bool:
        return not self._is_paused and self.time < self.duration

    @property
    def is_moving(self) -> bool:
        return self.is_playing or any(well.effects.is_moving for well in self.wells)

    def legend(self) -> list[KeyHint]:
        return [
            self._play_command().hint,
            KeyHint([key_cap(key) for key in SIDEWAYS], "Seek"),
            KeyHint(STEP_KEYS, "Step"),
            KeyHint([keymap.SLOWER[0], keymap.FASTER[0]], f"Speed {self._speed:g}×"),
            *(command.hint for command in self.commands() if command.place is Place.TOOL),
            self.back().hint,
        ]

    def options(self) -> list[Option]:
        return [Option.of("Speed", SPEEDS, self._speed, self._set_speed, "{:g}×".format)]

    def commands(self) -> list[Command]:
        key = partial(Command, place=Place.KEY, repeats=True)
        step = partial(Command, place=Place.STEP, repeats=True)
        tool = partial(Command, place=Place.TOOL)
        well, review = self.wells[0], partial(ReviewPage, recorded=self._recorded)
        onwards = partial(self._show_round, (self._round + 1) % len(self._rounds))
        return [
            step("Previous piece", partial(self._step, well.last_lock), STEP_KEYS[:1], icon="back"),
            self._play_command(),
            step("Next piece", partial(self._step, well.next_lock), STEP_KEYS[1:], icon="forward"),
            key("Rewind", partial(self.seek, self.time - SEEK_MS), ("left",)),
            key("Skip", partial(self.seek, self.time + SEEK_MS), ("right",)),
            key("Slower", partial(self._change_speed, -1), keymap.SLOWER),
            key("Faster", partial(self._change_speed, 1), keymap.FASTER),
            *(
                [tool("Next round", onwards, ("n",), icon="far forward")]
                if self._rounds[1:]
                else []
            ),
            tool("Review", self.opener(review), ("r",), icon="target"),
            tool("Export", self._export, ("e",), icon="export"),
            self.back(),
        ]

    def claims(self, event: Input) -> bool:
        return event.meaning in ("space", *SIDEWAYS)

    def advance(self, milliseconds: int) -> None:
        whole = 0.0
        if not self._is_paused:
            whole, self._carry_ms = divmod(milliseconds * self._speed + self._carry_ms, 1)
        self.time = min(self.time + int(whole), self.duration)
        for well in self.wells:
            well.advance(int(whole), milliseconds)

    def seek(self, time: int) -> None:
        self.time = min(max(time, 0), self.duration)
        for well in self.wells:
            well.seek(self.time)

    def _show_round(self, number: int) -> None:
        self._round = number
        self.seek(0)

    def _step(self, to_lock: Callable[[int], int]) -> None:
        self._is_paused = True
        self.seek(to_lock(self.time))

    def _play_command(self) -> Command:
        play = Command("Play", self._toggle, ("space", "return"), icon="play", place=Place.STEP)
        return replace(play, name="Pause", icon="pause") if self.is_playing else play

    def _toggle(self) -> None:
        self._is_paused = self.is_playing
        if self.time == self.duration:
            self._show_round((self._round + 1) % len(self._rounds))

    def _set_speed(self, speed: float) -> None:
        self._speed = speed

    def _change_speed(self, steps: int) -> None:
        self._speed = stepped(SPEEDS, self._speed, steps)

    def _export(self) -> None:
        self.stage.toast(f"Saved as {records.export(self._recorded, self.game.mode)}")
