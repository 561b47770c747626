"""The page on which one person, or the bot, plays Tetris."""

from dataclasses import replace

from fourfall.screens.commands import Command, KeyHint
from fourfall.screens.dialogs import Steps
from fourfall.screens.inputs import Input
from fourfall.screens.pages import Stage
from fourfall.screens.tetris import keymap, records, wording
from fourfall.screens.tetris.bot import Hint, OurBot
from fourfall.screens.tetris.keeper import Keeper
from fourfall.screens.tetris.keymap import Shortcut
from fourfall.screens.tetris.new_game import NewGame
from fourfall.screens.tetris.pilot import Pilot
from fourfall.screens.tetris.report import Report, live_figures, solo_report
from fourfall.screens.tetris.round import Phase, Round
from fourfall.screens.tetris.round_page import (
    PATIENCE_MS,
    RESTART_COUNTDOWN_MS,
    START_COUNTDOWN_MS,
    RoundPage,
)
from fourfall.screens.tetris.sources import Keys
from fourfall.tetris import Action, Game, Piece, Replay
from fourfall.tetris.game.replay import Playback
from fourfall.tetris.rules.modes import MODES

WORTH_A_WORD_MS = 60_000  # a restart says where a game this long has gone


def resuming(stage: Stage, record: records.Record) -> Steps:
    playback = Playback((yield from records.loading(stage.profile, record, Replay.from_json)))
    yield from playback.to_the_end()
    page = TetrisPage(stage, NewGame.like(playback.game))
    page.go_on_with(
        playback.game, Keeper(stage.profile, playback.game, record.summary.counts, record.id)
    )
    return page


class TetrisPage(RoundPage):
    def __init__(self, stage: Stage, wanted: NewGame) -> None:
        super().__init__(stage)
        self._wanted, self._hint = wanted, Hint(self.profile.worker, self.task_slot())
        self._keys = Keys(lambda event: keymap.action_for(self.profile.settings, event))
        self._pilot = Pilot(OurBot(self.profile.worker)) if wanted.autoplay else None
        self._waited_ms = 0
        self._start(START_COUNTDOWN_MS)

    @property
    def subtitle(self) -> str:
        return " · ".join(filter(None, [wording.name_of(self.game), self.caveat]))

    @property
    def caveat(self) -> str:
        if self._pilot:
            return "the bot plays"
        return "no record" if MODES[self.game.mode].ranking and not self.keeper.counts else ""

    @property
    def target(self) -> Piece | None:
        """Where the bot would put the piece."""
        plan = (self._pilot or self._hint).plan
        return plan.piece if plan else None

    @property
    def advice(self) -> str:
        if self._waited_ms > PATIENCE_MS:
            return self.side.source.delay
        return "Hold first" if self._hint.plan and self._hint.plan.taps[0] is Action.HOLD else ""

    def live_figures(self) -> dict[str, str]:
        is_wanted = self.profile.settings.live_statistics
        return live_figures(self.game, self.keeper.lead()) if is_wanted else {}

    def legend(self) -> list[KeyHint]:
        settings = self.profile.settings
        if not self._pilot:
            undo = [Shortcut.UNDO] if MODES[self.game.mode].can_undo else []
            return keymap.legend(settings, Shortcut.HINT, Shortcut.PAUSE, Shortcut.RESTART, *undo)
        return [
            KeyHint(keymap.key_caps(settings, Shortcut.AUTOPLAY)[:1], "Take over"),
            self._pilot.speed_hint,
            KeyHint(keymap.key_caps(settings, Shortcut.PAUSE)[:1], "Pause"),
        ]

    def report(self) -> Report:
        note, is_good_news = self.keeper.comparison(), self.keeper.is_new_best
        return solo_report(self.game)._replace(note=note, is_good_news=is_good_news)

    def recorded(self) -> Replay:
        return Replay.of(self.game)

    def more_commands(self) -> list[Command]:
        if self.round.phase is Phase.OVER:
            return [Command("Keep going", self._keep_going)] if self.game.can_keep_going else []
        return self._pilot.speed_commands() if self._pilot else []

    def move(self, event: Input) -> None:
        # Shift does not take over from the bot, since "+" is typed with it.
        if self._pilot and self.round.is_live and event.is_press and event.name != "shift":
            self._set_pilot(None)
        super().move(event)

    def obey(self, shortcut: Shortcut) -> None:
        if shortcut in (Shortcut.PAUSE, Shortcut.RESTART) or not self.round.is_live:
            super().obey(shortcut)
        elif shortcut is Shortcut.AUTOPLAY:
            self._set_pilot(None if self._pilot else Pilot(OurBot(self.profile.worker)))
        elif shortcut is Shortcut.HINT and not self._pilot:
            self._forfeit_record()
            self._hint.ask(self.game)
        elif shortcut is Shortcut.UNDO:
            self._undo()

    def advance(self, milliseconds: int) -> None:
        if self._pilot and self._pilot.failure:
            self._set_pilot(None)
        self._hint.follow(self.game)
        self.round.advance(0 if self._hint.is_waiting else milliseconds)
        is_waiting = self._hint.is_waiting or self.round.is_waiting
        self._waited_ms = self._waited_ms + milliseconds if is_waiting else 0
        self.keeper.watch()

    def shown(self) -> None:
        self.profile.worker.start()  # now, so that a hint never costs a frame

    def interrupted(self) -> None:
        if self.round.is_live:
            self.round.pause()
            self.keeper.save()

    def closing(self) -> None:
        self.round.let_go()
        self.keeper.save()

    def restart(self) -> None:
        self.keeper.save()
        if not self.game.over and not self.keeper.is_show and self.game.time >= WORTH_A_WORD_MS:
            self.stage.toast("The last game is kept under Saved games")
        if self._pilot:
            self._pilot.let_go(self.game)
        self._start(RESTART_COUNTDOWN_MS)

    def resume(self) -> None:
        self.game.set_handling(self.profile.settings.handling)
        self.round.resume()

    def go_on_with(self, game: Game, keeper: Keeper) -> None:
        self._begin(game, keeper)
        self.round.let_go()
        self.resume()

    def _start(self, countdown: int) -> None:
        wanted = replace(self._wanted, autoplay=self._pilot is not None)
        game = wanted.start(self.profile.settings, countdown)
        self._begin(game, Keeper(self.profile, game, wanted.counts))
        self.keeper.is_show = wanted.autoplay  # until a person takes over

    def _begin(self, game: Game, keeper: Keeper) -> None:
        self._hint.forget()
        self.keeper = keeper
        self.round = Round([(game, self._pilot or self._keys)], self.stage.play_sound)

    def _keep_going(self) -> None:
        """The record stands at the win. What follows is for fun."""
        self.game.keep_going()
        keeper = Keeper(self.profile, self.game, counts=False)
        keeper.is_show = self.keeper.is_show
        self.go_on_with(self.game, keeper)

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
