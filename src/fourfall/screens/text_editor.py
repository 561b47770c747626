"""One line of text that a player edits."""

from dataclasses import dataclass

from fourfall._support.checks import is_safe
from fourfall.screens.inputs import PAD, Input


@dataclass
class TextEditor:
    """While all is `selected`, typing replaces it."""

    text: str = ""
    cursor: int = 0
    selected: bool = True
    longest: int = 80

    def set(self, text: str) -> None:
        self.text, self.cursor, self.selected = text, len(text), True

    def move(self, cursor: int) -> None:
        self.cursor, self.selected = min(max(cursor, 0), len(self.text)), False

    def type(self, text: str) -> None:
        safe = filter(is_safe, text[: self.longest].replace("\t", " "))
        self._replace(self.cursor, self.cursor, "".join(safe))

    def handle(self, event: Input) -> bool:
        """Obey a key that moves the cursor or deletes. Returns whether it is one."""
        cursor, end = self.cursor, len(self.text)
        match "" if event.name.startswith(PAD) else event.meaning:
            case "left":
                self.move(0 if self.selected else cursor - 1)
            case "right":
                self.move(end if self.selected else cursor + 1)
            case "home":
                self.move(0)
            case "end":
                self.move(end)
            case "backspace":
                self._replace(max(cursor - 1, 0), cursor, "")
            case "delete":
                self._replace(cursor, min(cursor + 1, end), "")
            case "ctrl a":
                self.set(self.text)
            case _:
                return False
        return True

    def _replace(self, start: int, end: int, text: str) -> None:
        if self.selected:
            start, end = 0, len(self.text)
        text = text[: self.longest - len(self.text) + end - start]
        self.text = self.text[:start] + text + self.text[end:]
        self.move(start + len(text))
