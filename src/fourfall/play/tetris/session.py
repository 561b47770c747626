"""A Tetris game in progress: keys, countdowns, pausing, restarting, saving and records."""

from dataclasses import dataclass, replace
from typing import Self
from uuid import uuid4

from fourfall.play.profile import Profile
from fourfall.play.tetris import records, words
from fourfall.play.tetris.controls import SPEED_KEYS, Command, control_for, legend
from fourfall.play.tetris.helper import Helper
from fourfall.tetris import Action, Event, Game, Mode
from fourfall.tetris.game import engine_of
from fourfall.tetris.inputs import SHIFTS
from fourfall.tetris.setup import COLUMNS, ROWS

BEAT_MS = 500
START_COUNTDOWN_MS, RESTART_COUNTDOWN_MS, RESUME_COUNTDOWN_MS = 3 * BEAT_MS, BEAT_MS, 2 * BEAT_MS
RESULTS_DELAY_MS = 700  # so that a last frantic key does not press a button
AUTOSAVE_MS = 15_000  # all that a crash can lose
LONGEST_FRAME_MS = 250  # after a longer hitch, the game does not race to catch up


@dataclass(frozen=True, kw_only=True)
class Choice:
    """What the player asked for."""

    mode: Mode = Mode.MARATHON
    level: int = 1
    rows: int = ROWS
    columns: int = COLUMNS
    seed: int | None = None
    autoplay: bool = False

    def new_game(self, profile: Profile, countdown: int) -> Game:
        return Game(
            mode=self.mode,
            level=self.level,
            rows=self.rows,
            columns=self.columns,
            seed=self.seed,
            handling=profile.settings.handling,
            countdown=countdown,
        )

    def with_remembered_mode(self, profile: Profile) -> Self:
        mode = Mode(profile.settings.tetris_mode)
        level = profile.settings.tetris_level if mode is Mode.MARATHON else 1
        return replace(self, mode=mode, level=level)


class Session:
    def __init__(self, profile: Profile, choice: Choice) -> None:
        self.profile, self.choice = profile, choice
        self.helper = Helper(profile)
        self.helper.is_piloting = choice.autoplay
        self._begin(choice.new_game(profile, START_COUNTDOWN_MS))
        if choice.autoplay:
            profile.worker.start()

    @classmethod
    def resumed(cls, profile: Profile, record: records.Record) -> Self:
        game = records.replay_of(profile, record).play()
        level = engine_of(game).setup.level
        choice = Choice(mode=game.mode, level=level, rows=game.rows, columns=game.columns)
        session = cls(profile, choice)
        session._begin(game)
        session._id, session.counts = record.id, record.counts
        session._release_all()
        session.resume()
        return session

    def _begin(self, game: Game) -> None:
        self.game = game
        self.paused = self.is_new_best = self._filed = False
        self.counts = (
            self.choice.seed is None
            and not self.helper.is_piloting
            and game.mode in records.RANKED_MODES
            and engine_of(game).setup.is_standard
        )
        self.helper.forget()
        self._id = uuid4().hex
        self._former_best = records.fetch_best(self.profile, game.mode, 1)  # ready by game over
        self._resuming_ms = self._unsaved_ms = 0
        self._keys_down: dict[str, Action] = {}

    @property
    def countdown(self) -> int:
        """The number to show before play starts or goes on, and then 0."""
        return -(-max(self._resuming_ms, -self.game.time, 0) // BEAT_MS)

    def key_down(self, key: str) -> None:
        if action := self._action_of(key):
            self._keys_down[key] = action
            if not self._resuming_ms:
                self.game.press(action)

    def key_up(self, key: str) -> None:
        action = self._keys_down.pop(key, None)
        if action and action not in self._keys_down.values():
            self.game.release(action)

    def tap(self, key: str) -> None:
        """For a front end that hears of no releases."""
        if (action := self._action_of(key)) and not self._resuming_ms:
            self.game.tap(action)

    def standing(self) -> str:
        """How a finished game compares with the records."""
        if self.is_new_best or not self.counts:
            return "New best" if self.is_new_best else "This game sets no record."
        best = None if self._former_best.exception() else self._former_best.result()
        return f"Your best is {words.headline(self.game.mode, best[0].tally)}" if best else ""

    def legend(self) -> list[tuple[list[str], str]]:
        speed = self.helper.speed if self.helper.is_piloting else None
        return legend(self.profile.settings, can_undo=self.game.mode is Mode.ZEN, bot_speed=speed)

    def advance(self, milliseconds: int) -> list[Event]:
        if self.paused:
            return []
        milliseconds = min(milliseconds, LONGEST_FRAME_MS)
        if self._resuming_ms:
            self._count_down(milliseconds)
            return []
        events = self.game.advance(self.helper.step(self.game, milliseconds))
        self._unsaved_ms += milliseconds
        if self._unsaved_ms >= AUTOSAVE_MS and not self.game.over:
            self.save()
        if self.game.over and not self._filed:
            self._file_away()
        return events

    def pause(self) -> None:
        if not self.game.over and not self.paused:
            self._release_all()
            self.paused = True
            self.save()

    def resume(self) -> None:
        self.paused = False
        self._resuming_ms = RESUME_COUNTDOWN_MS if self.game.time > 0 else 0
        self.game.set_handling(self.profile.settings.handling)

    def restart(self) -> None:
        self.advance(0)
        self.profile.discard(self._id, records.UNFINISHED)
        held = [key for key, action in self._keys_down.items() if action in SHIFTS]
        self._begin(self.choice.new_game(self.profile, RESTART_COUNTDOWN_MS))
        for key in held:  # they are still down, so they charge
            self.key_down(key)

    def keep_going(self) -> None:
        """The record stands at the win. What follows is for fun."""
        self.game.keep_going()
        self._begin(self.game)
        self.counts = False
        self.resume()

    def save(self) -> None:
        """Call this before leaving. An unfinished game is offered again next time."""
        self._unsaved_ms = 0
        if self.game.over:
            self.advance(0)
        elif self.game.pieces and not (self.choice.autoplay and self.helper.is_piloting):
            records.save_unfinished(self.profile, self._id, self.game, self.counts)

    def _file_away(self) -> None:
        self._filed = True
        is_kept = records.save_finished(self.profile, self._id, self.game, self.counts)
        if is_kept and not self._former_best.exception():
            self.is_new_best = records.beats(self.game, self._former_best.result())

    def _action_of(self, key: str) -> Action | None:
        """Obey a key that is a command. One that moves the piece takes over from the bot."""
        control = control_for(self.profile.settings, key)
        if isinstance(control, Command):
            self._obey(control)
        elif control is None:
            self.helper.change_speed(SPEED_KEYS.get(key, 0))
        elif not self.paused and not (self.helper.is_piloting and key == "shift"):  # to type +
            self._set_piloting(False)
            return control
        return None

    def _set_piloting(self, is_piloting: bool) -> None:
        if is_piloting != self.helper.is_piloting:
            self._release_all()
            self.helper.is_piloting, self.counts = is_piloting, False
            self.helper.forget()

    def _obey(self, command: Command) -> None:
        if command is Command.RESTART:
            self.restart()
        elif command is Command.PAUSE:
            self.resume() if self.paused else self.pause()
        elif self.paused or self.game.over:
            return
        elif command is Command.AUTOPLAY:
            self._set_piloting(not self.helper.is_piloting)
        elif command is Command.HINT:
            self.counts = False
            self.helper.ask(self.game)
        elif self.game.can_undo:
            self.game.undo()
            self.helper.forget()

    def _count_down(self, milliseconds: int) -> None:
        self._resuming_ms = max(self._resuming_ms - milliseconds, 0)
        if not self._resuming_ms:
            for action in self._keys_down.values():
                if action in SHIFTS or action is Action.SOFT_DROP:
                    self.game.press(action)

    def _release_all(self) -> None:
        self._keys_down.clear()
        for action in Action:
            self.game.release(action)
