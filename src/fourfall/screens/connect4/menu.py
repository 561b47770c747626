"""The Connect Four menu, and the command-line flags that skip it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from fourfall._support.levels import HUMAN, Controller, controller_named
from fourfall.connect4 import Position
from fourfall.connect4.game.rules import STANDARD, playable
from fourfall.screens.commands import Command, Option, Place
from fourfall.screens.connect4 import saved, wording
from fourfall.screens.connect4.game import Connect4Page, analysis_page
from fourfall.screens.connect4.history import (
    Connect4PastGames,
    Connect4ProgressPage,
    Connect4SavedGames,
    game_opener,
)
from fourfall.screens.connect4.lessons import LessonsPage, help_command
from fourfall.screens.connect4.match import TWO_PEOPLE, Lineup
from fourfall.screens.connect4.online import invitation
from fourfall.screens.connect4.puzzles.menu import PuzzlesMenu
from fourfall.screens.connect4.setup import (
    SetupPage,
    choose_seat,
    remembered_lineup,
    remembered_rules,
    side_options,
)
from fourfall.screens.connect4.tree import GameNode
from fourfall.screens.online import INVITE
from fourfall.screens.pages import Page, PageMaker, Stage
from fourfall.screens.palette import Colour
from fourfall.screens.settings import settings_command


class Connect4Menu(Page):
    title = "Connect Four"

    @property
    def subtitle(self) -> str:
        return f"New game · {remembered_rules(self.profile.settings)}"

    @property
    def lineup(self) -> Lineup:
        return remembered_lineup(self.profile.settings)

    def shown(self) -> None:
        self._unfinished = saved.unfinished(self.profile)

    def oppose(self, seat: Controller) -> None:
        """Make the player's own side human, and choose the opponent."""
        choose_seat(self.profile, True, HUMAN)
        choose_seat(self.profile, False, seat)

    def options(self) -> list[Option]:
        return side_options(self.profile)

    def setup(self) -> Command:
        return Command("Names and board", self.opener(SetupPage), icon="person")

    def invite(self) -> Command:
        return Command(INVITE, self.opener(invitation), icon="link")

    def places(self) -> list[Command]:
        """The other Connect Four screens. Add a new one here."""
        return [
            Command("Lessons", self.opener(LessonsPage), icon="book"),
            Command("Puzzles", self.opener(PuzzlesMenu), icon="target"),
            Command("Analysis board", self.opener(self._analysis), icon="branch"),
            Command("Progress", self.opener(Connect4ProgressPage), icon="chart"),
            Command("Past games", self.opener(Connect4PastGames), icon="trophy"),
            Command("Saved games", self.opener(Connect4SavedGames), icon="history"),
        ]

    def offer(self) -> Command | None:
        """ "Continue", for the newest unfinished game with the chosen number of people."""
        for game in self._unfinished:
            if game.lineup.people == self.lineup.people:
                summary = wording.saved_game(game)
                return Command(
                    "Continue", game_opener(self, game), place=Place.CARD, detail=summary
                )
        return None

    def commands(self) -> list[Command]:
        return [
            *filter(None, [self.offer()]),
            self.invite(),
            self.setup(),
            *self.places(),
            Command("Play", self.play, icon="play", place=Place.PRIMARY),
            help_command(self._new_game()),
            settings_command(self),
            self.back(),
        ]

    def play(self) -> None:
        self.stage.open(self._new_game())

    def _analysis(self, stage: Stage) -> Page:
        return analysis_page(
            stage, GameNode(Position(remembered_rules(self.profile.settings))), TWO_PEOPLE
        )

    def _new_game(self) -> Connect4Page:
        start = Position(remembered_rules(self.profile.settings))
        return Connect4Page.starting(self.stage, start, self.lineup)


class Connect4Launch(NamedTuple):
    """The flags of `fourfall connect4`, which decide the screen that opens first."""

    sizes: Mapping[str, int]
    start: Position | None
    first: str | None
    second: str | None
    seed: int | None
    analysis: bool

    def route(self) -> list[PageMaker]:
        """Any flag goes straight into a game."""
        has_flags = self.sizes or self.start or self.first or self.second or self.seed is not None
        if self.analysis:
            return [Connect4Menu, self._analysis]
        return [Connect4Menu, self._game] if has_flags else [Connect4Menu]

    def _game(self, stage: Stage) -> Connect4Page:
        lineup = remembered_lineup(stage.profile.settings)
        if self.first or self.second:
            lineup = Lineup.of(
                controller_named(self.first or HUMAN), controller_named(self.second or HUMAN)
            )
        if self.start:  # a written position means that red moved first
            lineup = replace(lineup, starter=Colour.RED)
        named = lineup.named(stage.profile.settings)
        return Connect4Page.starting(stage, self._position(), named, self.seed)

    def _analysis(self, stage: Stage) -> Page:
        return analysis_page(stage, GameNode.leading_to(self._position()), TWO_PEOPLE)

    def _position(self) -> Position:
        return self.start or Position(playable(replace(STANDARD, **self.sizes)))
