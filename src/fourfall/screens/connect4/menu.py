"""Choose who plays and on what board, or pick up a stored game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from fourfall.connect4 import Position
from fourfall.screens.commands import Command, Option, Place
from fourfall.screens.connect4 import saved, wording
from fourfall.screens.connect4.choices import (
    SetupPage,
    choose_seat,
    remembered_lineup,
    remembered_rules,
    side_options,
)
from fourfall.screens.connect4.game import Connect4Page, analysis_page, review_page
from fourfall.screens.connect4.help import help_command
from fourfall.screens.connect4.lessons.page import LessonsPage
from fourfall.screens.connect4.match import TWO_PEOPLE, Lineup
from fourfall.screens.connect4.progress import ProgressPage
from fourfall.screens.connect4.puzzles.menu import PuzzlesMenu
from fourfall.screens.connect4.saved import SavedGame
from fourfall.screens.connect4.shared.page import invitation
from fourfall.screens.connect4.tree import Node
from fourfall.screens.lists import Entry, ListPage
from fourfall.screens.online import INVITE
from fourfall.screens.pages import Page, Stage
from fourfall.screens.settings import settings_command
from fourfall.storage.settings import Seat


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

    def oppose(self, seat: Seat) -> None:
        """The player plays, against a person or a level."""
        choose_seat(self.profile, True, Seat.HUMAN)
        choose_seat(self.profile, False, seat)

    def options(self) -> list[Option]:
        return side_options(self.profile)

    def setup(self) -> Command:
        return Command("Names and board", self.opener(SetupPage), icon="person")

    def invite(self) -> Command:
        return Command(INVITE, self.opener(invitation), icon="link")

    def places(self) -> list[Command]:
        """All that there is to do besides playing a game."""
        return [
            Command("Lessons", self.opener(LessonsPage), icon="book"),
            Command("Puzzles", self.opener(PuzzlesMenu), icon="target"),
            Command("Analysis board", self.opener(self._analysis), icon="branch"),
            Command("Progress", self.opener(ProgressPage), icon="chart"),
            Command("Past games", self.opener(PastGames), icon="trophy"),
            Command("Saved games", self.opener(SavedGames), icon="history"),
        ]

    def offer(self) -> Command | None:
        """The last game with as many people that was left halfway."""
        for game in self._unfinished:
            if game.lineup.people == self.lineup.people:
                summary = wording.saved_game(game)
                return Command("Continue", _opener(self, game), place=Place.CARD, detail=summary)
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
            stage, Node(Position(remembered_rules(self.profile.settings))), TWO_PEOPLE
        )

    def _new_game(self) -> Connect4Page:
        start = Position(remembered_rules(self.profile.settings))
        return Connect4Page.starting(self.stage, start, self.lineup)


class SavedGames(ListPage):
    title = "Connect Four"

    @property
    def subtitle(self) -> str:
        return "Saved games"

    def read(self) -> list[Entry]:
        groups = [self._entries(game) for game in saved.unfinished(self.profile)]
        groups += [[self._analysis_entry(analysis)] for analysis in saved.analyses(self.profile)]
        groups.sort(key=lambda group: group[0].played, reverse=True)
        return [entry for group in groups for entry in group]

    def _analysis_entry(self, game: SavedGame) -> Entry:
        def make(stage: Stage) -> Page:
            return analysis_page(stage, game.head().path[game.cursor], game.lineup, game.id)

        delete = partial(self.profile.discard, game.id, saved.ANALYSES)
        return Entry("Analysis board", wording.extent(game), game.played, self.opener(make), delete)

    def _entries(self, game: SavedGame) -> list[Entry]:
        """The game, and then the lines that were undone in it, which are deleted with it."""

        def entry(title: str, line: SavedGame) -> Entry:
            return Entry(title, wording.extent(line), line.played, _opener(self, line))

        delete = partial(self.profile.discard, game.id, saved.UNFINISHED)
        undone = [entry("Undone in the game above", line) for line in game.undone_lines()]
        return [replace(entry(wording.sides(game.lineup), game), delete=delete), *undone]


class PastGames(ListPage):
    title, opening = "Connect Four", "Review"
    when_empty = "Finished games will be listed here, to review."

    @property
    def subtitle(self) -> str:
        return "Past games"

    def read(self) -> list[Entry]:
        return [
            Entry(
                wording.past_result(game),
                wording.saved_game(game),
                game.played,
                self.opener(partial(_review, game)),
                disc=game.lineup.winning_colour(game.winner),
            )
            for game in saved.finished(self.profile)
        ]


def _review(game: SavedGame, stage: Stage) -> Page:
    return review_page(stage, game.head(), game.lineup, game.resigned)


def _opener(page: Page, game: SavedGame) -> Callable[[], None]:
    return page.opener(partial(Connect4Page.resuming, saved=game))
