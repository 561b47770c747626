"""The page on which one person, or the bot, plays Tetris."""

from dataclasses import replace

from fourfall.play.commands import Command, KeyHint, Place, stepped
from fourfall.play.dialogs import HelpPage, Steps, loader
from fourfall.play.inputs import Input
from fourfall.play.pages import Page, Stage
from fourfall.play.settings import settings_command
from fourfall.play.tetris import keymap, records, wording
from fourfall.play.tetris.bot import SPEEDS, Hint, Pilot
from fourfall.play.tetris.keeper import Keeper
from fourfall.play.tetris.keymap import Shortcut
from fourfall.play.tetris.new_game import NewGame
from fourfall.play.tetris.replay import watching
from fourfall.play.tetris.round import BEAT_MS, Phase, Round, Side
from fourfall.play.tetris.sources import Keys
from fourfall.tetris import Action, Game, Piece, Replay
from fourfall.tetris.modes import MODES
from fourfall.tetris.replay import Playback, Tally

START_COUNTDOWN_MS, RESTART_COUNTDOWN_MS = 3 * BEAT_MS, BEAT_MS
PATIENCE_MS = 300  # the bot takes longer only to start and to compile
WORTH_A_WORD_MS = 60_000  # a restart says where a game this long has gone


def help_command(page: Page, place: Place) -> Command:
    def make(stage: Stage) -> HelpPage:
        keys = keymap.all_keys(stage.profile.settings)
        return HelpPage(stage, wording.HOW_TO_PLAY, keys, wording.GAMEPAD)

    return Command(HelpPage.title, page.opener(make), ("f1", "?"), icon="help", place=place)


def resuming(stage: Stage, record: records.Record) -> Steps:
    playback = Playback((yield from records.loading(stage.profile, record)))
    yield from playback.to_the_end()
    page = TetrisPage(stage, NewGame.like(playback.game))
    page.go_on_with(playback.game, Keeper(stage.profile, playback.game, record.counts, record.id))
    return page


class TetrisPage(Page):
    title = "Tetris"

    def __init__(self, stage: Stage, wanted: NewGame) -> None:
        super().__init__(stage)
        self._wanted, self._hint = wanted, Hint(self.profile.worker)
        self._keys = Keys(self._action_of)
        self._pilot = Pilot(self.profile.worker) if wanted.autoplay else None
        self._waited_ms = 0
        self._start(START_COUNTDOWN_MS)

    @property
    def side(self) -> Side:
        return self.round.sides[0]

    @property
    def game(self) -> Game:
        return self.side.game

    @property
    def subtitle(self) -> str:
        return " · ".join(filter(None, [self.game.mode.title(), self.caveat]))

    @property
    def caveat(self) -> str:
        if self._pilot:
            return "the bot plays"
        return "no record" if MODES[self.game.mode].ranking and not self.keeper.counts else ""

    @property
    def is_moving(self) -> bool:
        return not self.dialog_title or self.side.effects.is_moving

    @property
    def dialog_title(self) -> str:
        """Of the pause or the results, while one lies over the well."""
        if self.round.phase is Phase.OVER:
            return wording.ending(Tally.of(self.game))
        return "Paused" if self.round.phase is Phase.PAUSED else ""

    @property
    def target(self) -> Piece | None:
        """Where the bot would put the piece."""
        plan = (self._pilot or self._hint).plan
        return plan.piece if plan else None

    @property
    def advice(self) -> str:
        if self._waited_ms > PATIENCE_MS:
            return "Warming up the bot…"
        return "Hold first" if self._hint.plan and self._hint.plan.taps[0] is Action.HOLD else ""

    def legend(self) -> list[KeyHint]:
        settings = self.profile.settings
        if not self._pilot:
            return keymap.legend(settings, can_undo=MODES[self.game.mode].can_undo)
        return [
            KeyHint(keymap.key_caps(settings, Shortcut.AUTOPLAY)[:1], "Take over"),
            KeyHint([keymap.SLOWER[0], keymap.FASTER[0]], f"{self._pilot.speed} a second"),
            KeyHint(keymap.key_caps(settings, Shortcut.PAUSE)[:1], "Pause"),
        ]

    def commands(self) -> list[Command]:
        if self.round.phase is Phase.PAUSED:
            return [
                Command("Resume", self._resume, ("escape",), icon="play", place=Place.PRIMARY),
                Command("Restart", self._restart, icon="restart"),
                help_command(self, Place.BUTTON),
                settings_command(self, Place.BUTTON),
                replace(self.back(Place.BUTTON), name="Save and leave"),
            ]
        if self.round.phase is Phase.OVER:
            watch = loader(self.stage, lambda: watching(self.stage, Replay.of(self.game)))
            return [
                replace(self.back(Place.BUTTON), name="Leave", icon=""),
                Command("Replay", watch),
                *([Command("Keep going", self._keep_going)] if self.game.can_keep_going else []),
                Command("Play again", self._restart, place=Place.PRIMARY),
            ]
        return [
            help_command(self, Place.TOOL),
            Command("Pause", self.interrupted, icon="pause", place=Place.TOOL),
            settings_command(self),
            Command("Slower", lambda: self._change_speed(-1), keymap.SLOWER, place=Place.KEY),
            Command("Faster", lambda: self._change_speed(1), keymap.FASTER, place=Place.KEY),
            self.back(),
        ]

    def claims(self, event: Input) -> bool:
        control = keymap.control_for(self.profile.settings, event)
        return not self.dialog_title or control in (Shortcut.PAUSE, Shortcut.RESTART)

    def handle(self, event: Input) -> bool:
        control = keymap.control_for(self.profile.settings, event)
        if isinstance(control, Shortcut) and event.is_press:
            self._obey(control)
        elif event.is_release or (control and self.round.is_live):
            # Shift does not take over from the bot, since "+" is typed with it.
            if self._pilot and event.is_press and event.name != "shift":
                self._set_pilot(None)
            self.round.handle(event)
        elif not super().handle(event):
            return False
        if self in self.stage.pages:
            self.advance(0)  # so that the next frame shows all that followed
        return True

    def advance(self, milliseconds: int) -> None:
        if self._pilot and self._pilot.has_failed:
            self._set_pilot(None)
        self._hint.follow(self.game)
        self.round.advance(0 if self._hint.is_waiting else milliseconds)
        is_waiting = self._hint.is_waiting or not self.side.source.is_ready
        self._waited_ms = self._waited_ms + milliseconds if is_waiting else 0
        self.keeper.watch()

    def shown(self) -> None:
        self.profile.worker.start()  # now, so that a hint never costs a frame

    def interrupted(self) -> None:
        if self.round.is_live:
            self.round.pause()
            self.keeper.save()

    def closing(self) -> None:
        self._hint.forget()
        self.round.let_go()
        self.keeper.save()

    def go_on_with(self, game: Game, keeper: Keeper) -> None:
        self._begin(game, keeper)
        self.round.let_go()
        self._resume()

    def _start(self, countdown: int) -> None:
        wanted = replace(self._wanted, autoplay=self._pilot is not None)
        game = wanted.start(self.profile.settings, countdown)
        self._begin(game, Keeper(self.profile, game, wanted.counts))
        self.keeper.is_show = wanted.autoplay  # until a person takes over

    def _begin(self, game: Game, keeper: Keeper) -> None:
        self._hint.forget()
        self.keeper = keeper
        self.round = Round([(game, self._pilot or self._keys)], self.stage.play_sound)

    def _restart(self) -> None:
        self.keeper.save()
        if not self.game.over and not self.keeper.is_show and self.game.time >= WORTH_A_WORD_MS:
            self.stage.toast("The last game is kept under Saved games")
        if self._pilot:
            self._pilot.let_go(self.game)
        self._start(RESTART_COUNTDOWN_MS)

    def _resume(self) -> None:
        self.game.set_handling(self.profile.settings.handling)
        self.round.resume()

    def _keep_going(self) -> None:
        """The record stands at the win. What follows is for fun."""
        self.game.keep_going()
        keeper = Keeper(self.profile, self.game, counts=False)
        keeper.is_show = self.keeper.is_show
        self.go_on_with(self.game, keeper)

    def _action_of(self, event: Input) -> Action | None:
        control = keymap.control_for(self.profile.settings, event)
        return control if isinstance(control, Action) else None

    def _obey(self, shortcut: Shortcut) -> None:
        pausing = {Phase.PAUSED: self._resume, Phase.OVER: self.close}
        if shortcut is Shortcut.RESTART:
            self._restart()
        elif shortcut is Shortcut.PAUSE:
            pausing.get(self.round.phase, self.interrupted)()
        elif not self.round.is_live:
            return
        elif shortcut is Shortcut.AUTOPLAY:
            self._set_pilot(None if self._pilot else Pilot(self.profile.worker))
        elif shortcut is Shortcut.HINT and not self._pilot:
            self._forfeit_record()
            self._hint.ask(self.game)
        elif shortcut is Shortcut.UNDO:
            self._undo()

    def _undo(self) -> None:
        if self.game.can_undo:
            self.game.undo()
            self._hint.forget()
        elif not MODES[self.game.mode].can_undo:
            self.stage.toast(f"{self.game.mode.title()} has no undo")

    def _set_pilot(self, pilot: Pilot | None) -> None:
        self._forfeit_record()
        self._hint.forget()
        self._pilot, self.keeper.is_show = pilot, False
        self.side.hand_over(pilot or self._keys)

    def _forfeit_record(self) -> None:
        if self.keeper.counts:
            self.keeper.forfeit()
            self.stage.toast("With the bot's help, this game sets no record")

    def _change_speed(self, steps: int) -> None:
        if self._pilot:
            self._pilot.speed = stepped(SPEEDS, self._pilot.speed, steps)
