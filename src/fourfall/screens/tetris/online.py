"""Set up a match with a friend who is elsewhere."""

from typing import TYPE_CHECKING

from fourfall.net.protocol import Terms
from fourfall.net.server_messages import State
from fourfall.screens import online
from fourfall.screens.names import name_from_elsewhere
from fourfall.screens.online import LobbyPage
from fourfall.screens.pages import Page, Stage
from fourfall.screens.tetris.contenders import Contender, person
from fourfall.screens.tetris.new_game import NewGame
from fourfall.screens.tetris.remote import Remote
from fourfall.screens.tetris.versus import VersusPage
from fourfall.tetris import Game, Mode

if TYPE_CHECKING:
    from fourfall.net.client import Connection


def invitation(stage: Stage) -> Page:
    first_to = stage.profile.settings.tetris_first_to
    terms = {"game": "tetris", "seat": 0, "first_to": first_to, "seed": Game().seed}
    return LobbyPage(stage, online.inviting(stage.profile, terms), online_match)


def online_match(stage: Stage, connection: "Connection", state: State) -> Page:
    """Each player sees their own well on the left."""
    terms, seat = state.game, 1 - (state.seat or 0)
    first_to, seed = terms if isinstance(terms, Terms) else (1, 0)
    own, friend = person(stage.profile, can_pause=False), state.occupants[seat]
    name = name_from_elsewhere(friend.name if friend else "")
    contenders = [own, Contender(name, Remote(connection, seat, own.source))]
    return VersusPage(stage, NewGame(mode=Mode.VERSUS, first_to=first_to, seed=seed), contenders)
