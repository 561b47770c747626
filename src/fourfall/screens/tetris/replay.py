"""The page on which a game or a match is watched, with pause, speed, seek and steps."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from fourfall.screens.commands import Command, KeyHint, Option, Place, stepped
from fourfall.screens.dialogs import Steps
from fourfall.screens.inputs import SIDEWAYS, Input, key_cap
from fourfall.screens.pages import Page, Stage
from fourfall.screens.tetris import keymap, records, wording
from fourfall.screens.tetris.match_replay import Recorded, as_match
from fourfall.screens.tetris.reel import Reel
from fourfall.screens.tetris.review import ReviewPage
from fourfall.tetris import Game

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0)
SEEK_MS = 5_000
STEP_KEYS = (",", ".")


def watching(stage: Stage, recorded: Recorded) -> Steps:
    rounds: list[list[Reel]] = []
    for wells in as_match(recorded).rounds:
        rounds.append([])
        for replay in wells:
            play_sound = (lambda name: None) if rounds[-1] else stage.play_sound
            rounds[-1].append((yield from Reel.loading(replay, play_sound)))
    return ReplayPage(stage, recorded, rounds)


class ReplayPage(Page):
    title = "Replay"
    time: int

    def __init__(self, stage: Stage, recorded: Recorded, rounds: list[list[Reel]]) -> None:
        super().__init__(stage)
        self._recorded, self._rounds, self._match = recorded, rounds, as_match(recorded)
        self.names = self._match.names
        self.most_wins = max(self._match.winners.count(side) for side in range(len(self.names)))
        self._speed, self._is_paused, self._carry_ms = 1.0, False, 0.0
        self._show_round(0)

    @property
    def reels(self) -> list[Reel]:
        return self._rounds[self._round]

    @property
    def game(self) -> Game:
        return self.reels[0].game

    @property
    def duration(self) -> int:
        return max(reel.replay.duration for reel in self.reels)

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
        return wording.name_of(self.game) + rounds

    @property
    def is_playing(self) -> bool:
        return not self._is_paused and self.time < self.duration

    @property
    def is_moving(self) -> bool:
        return self.is_playing or any(reel.effects.is_moving for reel in self.reels)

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
        reel, review = self.reels[0], partial(ReviewPage, recorded=self._recorded)
        onwards = partial(self._show_round, (self._round + 1) % len(self._rounds))
        return [
            step("Previous piece", partial(self._step, reel.last_lock), STEP_KEYS[:1], icon="back"),
            self._play_command(),
            step("Next piece", partial(self._step, reel.next_lock), STEP_KEYS[1:], icon="forward"),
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
        for reel in self.reels:
            reel.advance(int(whole), milliseconds)

    def seek(self, time: int) -> None:
        self.time = min(max(time, 0), self.duration)
        for reel in self.reels:
            reel.seek(self.time)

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
