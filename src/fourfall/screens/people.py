"""Who in the household is playing. Each person has their own stars, lessons, streak and games."""

from collections.abc import Callable

from fourfall.screens.commands import Command, Option, Place
from fourfall.screens.dialogs import PromptPage, QuestionPage
from fourfall.screens.names import PLAYERS
from fourfall.screens.pages import Page
from fourfall.screens.profile import Person
from fourfall.screens.text_editor import TextEditor
from fourfall.storage.settings import LONGEST_NAME


def name_of(person: Person) -> str:
    return person.name or PLAYERS[0]


def people_command(page: Page) -> Command:
    name = name_of(page.profile.person)
    return Command(PeoplePage.title, page.opener(PeoplePage), icon="person", detail=name)


class PeoplePage(Page):
    title, is_overlay = "Who is playing?", True

    def shown(self) -> None:
        self._people = self.profile.people()

    def text(self) -> list[str]:
        return ["Everyone has their own stars, lessons and games."]

    def options(self) -> list[Option]:
        profile = self.profile
        return [Option.of("Playing", self._people, profile.person, self._switch_to, name_of)]

    def commands(self) -> list[Command]:
        return [
            Command("Add a person", self._add, icon="plus"),
            Command("Rename", self._rename, icon="edit"),
            Command("Remove", self._ask_to_remove, icon="close").only_if(len(self._people) > 1),
            Command("Done", self.close, place=Place.PRIMARY),
            self.back(),
        ]

    def _switch_to(self, person: Person) -> None:
        self.profile.switch_to(person)
        self.stage.visible[0].shown()  # The menu beneath shows the person's own progress.

    def _add(self) -> None:
        self._ask("The new person's name", None, self.profile.add_person)

    def _rename(self) -> None:
        self._ask("Your name", self.profile.person, self.profile.setter("player_name"))

    def _ask_to_remove(self) -> None:
        question = f"Remove {name_of(self.profile.person)}?"
        about = "Their stars, lessons, games and records are deleted for good."
        self.stage.open(QuestionPage(self.stage, question, about, Command("Remove", self._remove)))

    def _remove(self) -> None:
        self.profile.remove_person()
        self.stage.visible[0].shown()

    def _ask(self, title: str, person: Person | None, use: Callable[[str], None]) -> None:
        def take(name: str) -> None:
            taken = {name_of(other).casefold() for other in self._people if other != person}
            if not name:
                raise ValueError("type a name first")
            if name.casefold() in taken:
                raise ValueError(f"someone here is already called {name}")
            use(name)

        editor = TextEditor(person.name if person else "", longest=LONGEST_NAME)
        about = f"Up to {LONGEST_NAME} characters."
        self.stage.open(PromptPage(self.stage, title, about, editor, take))
