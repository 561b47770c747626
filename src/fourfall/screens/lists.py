"""A page that lists stored games, to open or delete."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from fourfall.screens.commands import Command, Place
from fourfall.screens.dialogs import QuestionPage
from fourfall.screens.pages import Page, Stage
from fourfall.screens.palette import Colour
from fourfall.screens.people import name_of

YOUR_GAMES = "Your games"


@dataclass(frozen=True)
class Entry:
    title: str
    detail: str
    played: datetime
    open: Callable[[], object]
    delete: Callable[[], object] | None = None
    disc: Colour | None = None
    figures: Mapping[str, str] = field(default_factory=dict)
    more: Sequence[Command] = ()  # other things to do with it
    opening: str = "Continue"  # the name of the command that opens it


class ListPage(Page):
    """Override `read`."""

    when_empty = "Your games will be kept here, finished or not."

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.entries: list[Entry] = []
        self.selected = 0

    @property
    def subtitle(self) -> str:
        return f"{name_of(self.profile.person)}'s games"

    def read(self) -> list[Entry]:
        raise NotImplementedError

    def shown(self) -> None:
        self.entries = self.read()
        self.select(self.selected)

    def select(self, index: int) -> None:
        self.selected = max(min(index, len(self.entries) - 1), 0)

    def commands(self) -> list[Command]:
        if not self.entries:
            return [self.back()]
        entry = self.entries[self.selected]
        commands = [
            *entry.more,
            Command(entry.opening, entry.open, place=Place.PRIMARY),
            self.back(),
        ]
        if entry.delete:
            action, about = Command("Delete", entry.delete), f"{entry.title}. {entry.detail}."
            ask = self.opener(lambda stage: QuestionPage(stage, "Delete this game?", about, action))
            commands.insert(0, Command("Delete", ask, ("delete", "d")))
        return commands
