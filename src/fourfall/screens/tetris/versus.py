"""The page on which two wells play a match, round after round."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from fourfall.screens.commands import Command, Place
from fourfall.screens.inputs import Input
from fourfall.screens.pages import Stage
from fourfall.screens.tetris import records, wording
from fourfall.screens.tetris.contenders import Contender, contenders_for
from fourfall.screens.tetris.keymap import Control, Shortcut
from fourfall.screens.tetris.match_replay import MatchReplay
from fourfall.screens.tetris.new_game import NewGame
from fourfall.screens.tetris.pilot import Pilot
from fourfall.screens.tetris.report import Report, live_figures, match_report
from fourfall.screens.tetris.round import Phase, Round
from fourfall.screens.tetris.round_page import PATIENCE_MS, START_COUNTDOWN_MS, RoundPage
from fourfall.tetris import Game, Replay
from fourfall.tetris.bot.levels import STRENGTHS
from fourfall.tetris.rules.setup import MAX_SEED


class VersusPage(RoundPage):
    again = "Rematch"
    how_to_play, leaving = wording.HOW_TO_PLAY_VERSUS, "Leave"

    def __init__(self, stage: Stage, wanted: NewGame, contenders: Sequence[Contender] = ()) -> None:
        super().__init__(stage)
        self._wanted, self.contenders = wanted, contenders or contenders_for(self.profile, wanted)
        self._rounds: list[list[Game]] = []
        self._winners: list[int | None] = []
        self._is_abandoned, self._shown_title = False, ""
        self._waited_ms = self._rounds_begun = 0
        self._start_round()

    @property
    def subtitle(self) -> str:
        return f"{self._wanted.mode.title()} · first to {self.first_to}"

    @property
    def first_to(self) -> int:
        return self._wanted.first_to

    @property
    def wins(self) -> list[int]:
        return [self._winners.count(side) for side in range(len(self.contenders))]

    @property
    def is_decided(self) -> bool:
        return max(self.wins) >= self.first_to or self._is_abandoned

    @property
    def advice(self) -> str:
        return self.round.delay if self._waited_ms > PATIENCE_MS else ""

    def banner(self, side: int) -> str:
        """The words on a well when a round has ended."""
        if not (moment := self.round.moment(side)):
            return ""
        if self.round.winner is None:
            return "Draw"
        if not moment.is_win:
            return "Forfeit" if self.round.sides[side].source.failure else "Topped out"
        return "Match won" if self.is_decided else "Round won"

    def live_figures(self, side: int) -> dict[str, str]:
        game = self.round.sides[side].game
        return live_figures(game) if self.profile.settings.live_statistics else {}

    def report(self) -> Report:
        report = match_report(self._names, self._winners, self._rounds)
        for contender in self.contenders:
            if contender.source.departure:
                return report._replace(title=f"{report.title}: {contender.name} has left")
            if contender.source.wants_more:
                return report._replace(title=f"{contender.name} would like a rematch")
        return report

    def recorded(self) -> MatchReplay:
        rounds = [[Replay.of(game) for game in games] for games in self._rounds]
        return MatchReplay(self._names, list(self._winners), rounds)

    def more_commands(self) -> list[Command]:
        """An outside bot has no pace of its own."""
        source = self.contenders[1].source
        is_outsider = self._wanted.opponent not in STRENGTHS
        return source.speed_commands() if isinstance(source, Pilot) and is_outsider else []

    def back(self, place: Place = Place.KEY) -> Command:
        """During play it only pauses, or asks, since a match cannot be continued later."""
        leave = super().back(place)
        return (
            leave if self.dialog_title else replace(leave, run=partial(self.obey, Shortcut.PAUSE))
        )

    def control_of(self, event: Input) -> Control | None:
        for contender in self.contenders:
            if action := contender.source.action_of(event):
                return action
        control = super().control_of(event)
        # One stray key must not throw a match away.
        is_allowed = control is Shortcut.PAUSE or (
            control is Shortcut.RESTART and self.round.has_ended
        )
        return control if is_allowed else None

    def obey(self, shortcut: Shortcut) -> None:
        if shortcut is Shortcut.RESTART and not self.is_decided:
            self._start_round()
        else:
            super().obey(shortcut)

    def advance(self, milliseconds: int) -> None:
        was_live, title = not self.round.has_ended, self._shown_title
        self.round.advance(milliseconds)
        self._waited_ms = self._waited_ms + milliseconds if self.round.is_waiting else 0
        if was_live and self.round.has_ended:
            self._count_round()
        if self.round.phase is Phase.OVER and not self.is_decided:
            self._start_round()
        self._shown_title = self.dialog_title
        self.stage.is_stale |= self._shown_title != title

    def restart(self) -> None:
        for contender in self.contenders:
            if contender.source.departure:
                self.stage.toast(f"{contender.name} {contender.source.departure}")
                return
        self._keep_if_cut_short()
        self._rounds, self._winners = [], []
        self._start_round()

    def resume(self) -> None:
        for contender, side in zip(self.contenders, self.round.sides, strict=True):
            side.game.set_handling(self.profile.settings.handling_of(contender.player))
        self.round.resume()

    def closing(self) -> None:
        self.round.let_go()
        self._keep_if_cut_short()
        for contender in self.contenders:
            contender.source.close()

    @property
    def _names(self) -> list[str]:
        return [contender.name for contender in self.contenders]

    def _start_round(self) -> None:
        seed = self._wanted.seed
        seed = Game().seed if seed is None else (seed + self._rounds_begun) % (MAX_SEED + 1)
        wells = [
            (self._game_for(contender, seed), contender.source) for contender in self.contenders
        ]
        for (game, source), (other, _) in zip(wells, reversed(wells), strict=True):
            source.begin(game, other)
        self._rounds_begun += 1
        self.round = Round(wells, self.stage.play_sound)

    def _game_for(self, contender: Contender, seed: int) -> Game:
        wanted = replace(self._wanted, seed=seed)
        return wanted.start(self.profile.settings, START_COUNTDOWN_MS, contender.player)

    def _count_round(self) -> None:
        self._rounds.append([side.game for side in self.round.sides])
        self._winners.append(self.round.winner)
        for contender in self.contenders:
            if failure := contender.source.failure:
                self.stage.toast(f"The round is forfeit: {contender.name} {failure}")
        self._is_abandoned = any(contender.source.departure for contender in self.contenders)
        if self.is_decided:
            self._keep()

    def _keep_if_cut_short(self) -> None:
        if self._rounds and not self.is_decided:
            self._keep()

    def _keep(self) -> None:
        if not self._wanted.autoplay:
            records.save_match(self.profile, self.recorded(), [own for own, _ in self._rounds])
