"""What a player chooses before a game: the sides, the names and the board. All are remembered."""

from dataclasses import replace
from functools import partial

from fourfall._support.levels import CONTROLLERS, Controller, controller_named
from fourfall.connect4 import Rules
from fourfall.connect4.game.rules import MAX_PLAYABLE_SIDE, MIN_CONNECT, MIN_PLAYABLE_SIDE
from fourfall.screens.commands import Command, Option, Place
from fourfall.screens.connect4 import wording
from fourfall.screens.connect4.match import Lineup
from fourfall.screens.names import name_commands
from fourfall.screens.pages import Page
from fourfall.screens.palette import Colour
from fourfall.screens.profile import Profile
from fourfall.storage.settings import Settings

SETUP = "Board and colours"
SIDES = range(MIN_PLAYABLE_SIDE, MAX_PLAYABLE_SIDE + 1)
SEAT_SETTINGS = {Colour.RED: "connect4_first", Colour.YELLOW: "connect4_second"}


def remembered_rules(settings: Settings) -> Rules:
    columns, rows = settings.connect4_columns, settings.connect4_rows
    connect = min(settings.connect4_connect, max(columns, rows))
    return Rules(columns=columns, rows=rows, connect=connect)


def remembered_lineup(settings: Settings) -> Lineup:
    lineup = Lineup.of(
        controller_named(settings.connect4_first), controller_named(settings.connect4_second)
    )
    starter = Colour.YELLOW if settings.connect4_yellow_starts else Colour.RED
    return replace(lineup, starter=starter).named(settings)


def choose_seat(profile: Profile, is_own: bool, seat: Controller) -> None:
    """For the player's own side, or for the other. The player keeps their colour."""
    own = remembered_lineup(profile.settings).own_colour(profile.settings)
    setting = SEAT_SETTINGS[own if is_own else own.other]
    profile.change(**{setting: seat}, connect4_takes_yellow=own is Colour.YELLOW)


def _side_options(profile: Profile) -> list[Option]:
    lineup = remembered_lineup(profile.settings)
    own = lineup.own_colour(profile.settings)

    def swap_colours(wanted: Colour) -> None:
        """Whoever was to start still does."""
        profile.change(
            connect4_first=lineup.seats[Colour.YELLOW],
            connect4_second=lineup.seats[Colour.RED],
            connect4_takes_yellow=wanted is Colour.YELLOW,
            connect4_yellow_starts=lineup.starter is Colour.RED,
        )

    def start(colour: Colour) -> None:
        profile.change(connect4_yellow_starts=colour is Colour.YELLOW)

    return [
        Option.of("Your colour", list(Colour), own, swap_colours, str.title),
        Option.of("Who starts", (own, own.other), lineup.starter, start, lineup.names.__getitem__),
    ]


class SetupPage(Page):
    """The choices that are seldom changed."""

    title = "Connect Four"

    @property
    def subtitle(self) -> str:
        return SETUP

    def options(self) -> list[Option]:
        settings, setter = self.profile.settings, self.profile.setter
        rules, lineup = remembered_rules(settings), remembered_lineup(settings)
        lengths = range(MIN_CONNECT, max(rules.columns, rules.rows) + 1)
        seat, sit = lineup.seats[lineup.own_colour(settings)], partial(choose_seat, self.profile)
        return [
            *_side_options(self.profile),
            Option.of("Columns", SIDES, rules.columns, setter("connect4_columns")),
            Option.of("Rows", SIDES, rules.rows, setter("connect4_rows")),
            Option.of("In a line", lengths, rules.connect, setter("connect4_connect")),
            Option.of("Your side", CONTROLLERS, seat, partial(sit, True), wording.seat),
        ]

    def commands(self) -> list[Command]:
        names = name_commands(self, Place.CARD)
        return [*names, Command("Done", self.close, place=Place.PRIMARY), self.back()]
