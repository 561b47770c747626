"""Use the terminal front end in this process: send it escape sequences, and read its frames."""

from support import Waiting

from fourfall.screens.home import HomePage
from fourfall.terminal.app import App
from fourfall.terminal.ui import painter

FRAME_MS = 50
SEQUENCES = {
    "tab": "\t",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "return": "\x1b[13u",
    "escape": "\x1b[27u",
    "space": " ",
}


class Driver(Waiting):
    def __init__(self, profile, monkeypatch):
        self.size = 80, 23
        monkeypatch.setattr(painter, "_size", lambda: self.size)
        self.app = App(profile)
        self.stage, self._device = self.app.stage, self.app.device
        monkeypatch.setattr(self._device, "write", lambda text: None)
        monkeypatch.setattr(self._device._terminal, "kbhit", lambda timeout: False)
        self.set_colours(0)
        self.stage.open(HomePage(self.stage))

    @property
    def page(self):
        return self.stage.page

    @property
    def lines(self):
        return ["".join(cell.character for cell in row) for row in self.app.frame().rows]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """What the panels say, as one line."""
        return " ".join(
            word for line in self.lines for word in "".join(line.split("│")[1:]).split()
        )

    @property
    def items(self):
        return [item.label for item in self.app.views.top.items()]

    def set_colours(self, count):
        self._device.painter._colours = count

    def wait(self, milliseconds):
        for _ in range(milliseconds // FRAME_MS):
            self.app.step(FRAME_MS, [])

    def keys(self, *names):
        for name in names:
            self._device._terminal.ungetch(SEQUENCES.get(name, name))
            self.take_input(self._device.read(0))

    def click(self, *names):
        """Go down to each of these items of a menu, and press Enter."""
        for name in names:
            steps = self.items.index(name) - self.app.views.top.selected
            self.keys(*["down"] * (steps % len(self.items)), "return")
