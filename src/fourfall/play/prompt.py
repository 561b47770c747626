"""A dialog that asks for one line of text."""

from collections.abc import Callable

from fourfall.play.commands import Command, Place
from fourfall.play.editor import Editor
from fourfall.play.pages import Page, Stage


class PromptPage(Page):
    """If `take` raises a `ValueError`, the player is told why, and can mend the text."""

    is_overlay = True

    def __init__(
        self, stage: Stage, title: str, about: str, editor: Editor, take: Callable[[str], object]
    ) -> None:
        super().__init__(stage)
        self.title, self.editor = title, editor
        self._about, self._take = about, take
        editor.set(editor.text)

    def text(self) -> list[str]:
        return [self._about]

    def commands(self) -> list[Command]:
        return [Command("Cancel", self.close), self.accept(), self.back()]

    def accept(self) -> Command:
        return Command("OK", self._accept, place=Place.PRIMARY)

    def _accept(self) -> None:
        self._take(self.editor.text.strip())
        self.close()
