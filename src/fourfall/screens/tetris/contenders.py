"""Who plays the two wells of a match."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from fourfall._support.levels import HUMAN, Level
from fourfall.screens.commands import KeyHint
from fourfall.screens.inputs import KEYBOARD, Input
from fourfall.screens.names import YOU, two_names
from fourfall.screens.profile import Profile
from fourfall.screens.tetris import keymap
from fourfall.screens.tetris.bot import OurBot
from fourfall.screens.tetris.keymap import SHARED, KeySet, Shortcut
from fourfall.screens.tetris.new_game import NewGame
from fourfall.screens.tetris.pilot import Pilot
from fourfall.screens.tetris.program import Program
from fourfall.screens.tetris.sources import Keys, Source
from fourfall.storage.settings import SECOND, plain_name
from fourfall.tetris import Action
from fourfall.tetris.bot.levels import STRENGTHS


@dataclass
class Contender:
    """`player` says whose handling they have."""

    name: str
    source: Source
    legend: Callable[[], list[KeyHint]] = list
    player: str = ""


def contenders_for(profile: Profile, wanted: NewGame) -> list[Contender]:
    if wanted.opponent == HUMAN:
        return TwoPeople(profile).contenders()
    first = (
        _built_in_bot(profile, Level.STRONG, wanted.seed) if wanted.autoplay else person(profile)
    )
    if wanted.opponent in STRENGTHS:
        return [first, _built_in_bot(profile, Level(wanted.opponent), wanted.seed)]
    return [first, _outside_bot(wanted.opponent)]


def _outside_bot(command: str) -> Contender:
    """It goes by its program's name until it has introduced itself."""

    def rename(name: str) -> None:
        contender.name = plain_name(name)

    program = Program(command, rename)
    pilot = Pilot(program)
    contender = Contender(plain_name(program.name), pilot, lambda: [pilot.speed_hint])
    return contender


def person(profile: Profile, *, can_pause: bool = True) -> Contender:
    keys = Keys(lambda event: keymap.action_for(profile.settings, event))
    return Contender(
        YOU, keys, lambda: keymap.legend(profile.settings, *[Shortcut.PAUSE] * can_pause)
    )


def _built_in_bot(profile: Profile, level: Level, seed: int | None) -> Contender:
    strength = STRENGTHS[level]
    pilot = Pilot(OurBot(profile.worker, strength, seed), strength.pieces_per_second)
    return Contender(f"{level.title()} bot", pilot)


class TwoPeople:
    """The first gamepad that is used is the second person's, and any other is the first's."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._second_pad: int | None = None

    def contenders(self) -> list[Contender]:
        settings = self._profile.settings
        names = two_names(settings)
        return [
            Contender(name, Keys(partial(self._action, seat)), partial(self._legend, seat), player)
            for seat, (name, player) in enumerate(zip(names, ("", SECOND), strict=True))
        ]

    def _key_sets(self) -> tuple[KeySet, ...]:
        """With the keyboard to themselves, the first person has their usual keys."""
        return (KeySet.USUAL,) if self._profile.settings.second_gamepad else SHARED

    def _action(self, seat: int, event: Input) -> Action | None:
        settings = self._profile.settings
        if event.device != KEYBOARD:
            self._second_pad = self._second_pad or event.device
            return (
                keymap.action_for(settings, event)
                if (event.device == self._second_pad) == seat
                else None
            )
        for owner, keys in enumerate(self._key_sets()):
            if action := keymap.action_for(settings, event, keys):
                return action if owner == seat else None
        return None

    def _legend(self, seat: int) -> list[KeyHint]:
        if seat >= len(self._key_sets()):
            return [KeyHint([], "Gamepad")]
        return keymap.legend(self._profile.settings, keys=self._key_sets()[seat])
