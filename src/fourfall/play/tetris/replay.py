"""The page on which a replay is watched, with pause, speed and seek."""

from copy import copy
from dataclasses import replace
from functools import partial

from fourfall.play.commands import Command, KeyHint, Option, Place, stepped
from fourfall.play.dialogs import Steps
from fourfall.play.inputs import SIDEWAYS, Input, key_cap
from fourfall.play.pages import Page, Stage
from fourfall.play.tetris import keymap, records
from fourfall.play.tetris.effects import Effects
from fourfall.tetris import Game, Replay
from fourfall.tetris.replay import STEP_MS, Playback

SPEEDS = (0.5, 1.0, 2.0, 4.0)
SEEK_MS = 5_000


def watching(stage: Stage, replay: Replay) -> Steps:
    """A damaged replay is refused before any of it is shown."""
    playback = Playback(replay)
    bookmarks = []
    for share in playback.to_the_end():
        bookmarks.append(copy(playback))
        yield share
    return ReplayPage(stage, bookmarks or [playback])


class ReplayPage(Page):
    """`bookmarks` are the replay at every `STEP_MS`, so that a seek never has far to play."""

    title = "Replay"

    def __init__(self, stage: Stage, bookmarks: list[Playback]) -> None:
        super().__init__(stage)
        self.replay, self._bookmarks = bookmarks[0].replay, bookmarks
        self._speed, self._is_paused, self._carry_ms = 1.0, False, 0.0
        self.seek(0)

    @property
    def game(self) -> Game:
        return self._playback.game

    @property
    def time(self) -> int:
        return self._playback.time

    @property
    def subtitle(self) -> str:
        return self.game.mode.title()

    @property
    def is_playing(self) -> bool:
        return not self._is_paused and not self._playback.finished

    @property
    def is_moving(self) -> bool:
        return self.is_playing or self.effects.is_moving

    def legend(self) -> list[KeyHint]:
        return [
            self._play_command().hint,
            KeyHint([key_cap(key) for key in SIDEWAYS], "Seek"),
            KeyHint([keymap.SLOWER[0], keymap.FASTER[0]], f"Speed {self._speed:g}×"),
            *(command.hint for command in self.commands() if command.place is Place.TOOL),
            self.back().hint,
        ]

    def options(self) -> list[Option]:
        return [Option.of("Speed", SPEEDS, self._speed, self._set_speed, "{:g}×".format)]

    def commands(self) -> list[Command]:
        def step(name: str, run: partial[None], keys: tuple[str, ...]) -> Command:
            return Command(name, run, keys, place=Place.KEY, repeats=True)

        return [
            self._play_command(),
            step("Rewind", partial(self.seek, self.time - SEEK_MS), ("left",)),
            step("Skip", partial(self.seek, self.time + SEEK_MS), ("right",)),
            step("Slower", partial(self._change_speed, -1), keymap.SLOWER),
            step("Faster", partial(self._change_speed, 1), keymap.FASTER),
            Command("Export", self._export, ("e",), icon="export", place=Place.TOOL),
            self.back(),
        ]

    def claims(self, event: Input) -> bool:
        return event.meaning in ("space", *SIDEWAYS)

    def advance(self, milliseconds: int) -> None:
        whole = 0.0
        if not self._is_paused:
            whole, self._carry_ms = divmod(milliseconds * self._speed + self._carry_ms, 1)
        self.effects.advance(milliseconds, self._playback.advance(int(whole)), self.game)

    def seek(self, time: int) -> None:
        time = max(time, 0)
        self._playback = copy(self._bookmarks[min(time // STEP_MS, len(self._bookmarks) - 1)])
        self._playback.advance(time - self.time)
        self.effects = Effects(self.stage.play_sound)

    def _play_command(self) -> Command:
        play = Command("Play", self._toggle, ("space", "return"), icon="play", place=Place.STEP)
        return replace(play, name="Pause", icon="pause") if self.is_playing else play

    def _toggle(self) -> None:
        self._is_paused = self.is_playing
        if self._playback.finished:
            self.seek(0)

    def _set_speed(self, speed: float) -> None:
        self._speed = speed

    def _change_speed(self, steps: int) -> None:
        self._speed = stepped(SPEEDS, self._speed, steps)

    def _export(self) -> None:
        self.stage.toast(f"Saved as {records.export(self.replay, self.game.mode)}")
