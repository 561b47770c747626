"""Follow a friend's link, to whichever game it leads."""

from typing import TYPE_CHECKING

from fourfall.net.links import LONGEST, Link
from fourfall.net.server_messages import Connect4State, RoomState
from fourfall.screens import online
from fourfall.screens.connect4.online import Connect4OnlinePage
from fourfall.screens.dialogs import PromptPage
from fourfall.screens.online import JOIN, LobbyPage
from fourfall.screens.pages import Page, Stage
from fourfall.screens.tetris.online import online_match
from fourfall.screens.text_editor import TextEditor

if TYPE_CHECKING:
    from fourfall.net.client import Connection


def joining(stage: Stage, link: Link) -> Page:
    return LobbyPage(stage, online.joining(stage.profile, link), _open_game)


def ask_for_link(stage: Stage) -> Page:
    """The last link is offered again, to go back to its game."""

    def take(text: str) -> None:
        lobby = joining(stage, Link.parse(text))
        prompt.close()
        stage.open(lobby)

    editor = TextEditor(online.last_link(stage.profile), longest=LONGEST)
    prompt = PromptPage(stage, JOIN, "Paste the link that your friend gave you.", editor, take)
    return prompt


def _open_game(stage: Stage, connection: "Connection", state: RoomState) -> Page:
    make = Connect4OnlinePage if isinstance(state.game, Connect4State) else online_match
    return make(stage, connection, state)
