"""The stack of screens, and the loop that feeds them input and time."""

import os
import signal
import textwrap

from fourfall.play.palette import BAD, LINE, TEXT
from fourfall.play.profile import Profile
from fourfall.play.screens import Stack, now_ms
from fourfall.terminal.device import FOCUS_LOST, Device, Input
from fourfall.terminal.sheet import Sheet

FRAME_SECONDS, IDLE_SECONDS = 0.016, 0.05


class Screen:
    """Override `draw` and `handle`, and whichever of the rest you need."""

    is_overlay = False

    def __init__(self, app: "App") -> None:
        self.app, self.profile = app, app.profile

    @property
    def least_size(self) -> tuple[int, int]:
        return 60, 20

    @property
    def is_moving(self) -> bool:
        return False

    def draw(self, sheet: Sheet) -> None:
        raise NotImplementedError

    def handle(self, event: Input) -> None:
        raise NotImplementedError

    def update(self, milliseconds: int) -> None:
        """Time has passed while it was on top."""

    def shown(self) -> None:
        """It has come to the top."""

    def interrupted(self) -> None:
        """The player cannot see it just now."""

    def closing(self) -> None:
        """It is leaving the stack, perhaps because the program is ending."""

    def close(self) -> None:
        self.app.close(self)


class App(Stack[Screen]):
    def __init__(self, profile: Profile) -> None:
        super().__init__(profile)
        self.device = Device()
        self._wants_suspend = False

    def run(self) -> None:
        """Whatever ends it, the games are saved and the terminal is restored."""
        can_suspend = hasattr(signal, "SIGTSTP")
        try:
            self.device.take_over()
            if can_suspend:
                signal.signal(signal.SIGTSTP, self._ask_to_suspend)
            clock = now_ms()
            while self.screens:
                wait = (
                    0 if self.is_stale else FRAME_SECONDS if self.screen.is_moving else IDLE_SECONDS
                )
                events = self.device.read(wait)
                before, clock = clock, now_ms()
                self.step(clock - before, events)
        finally:
            if can_suspend:
                signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            self.close_all()
            self.device.give_back()

    def step(self, milliseconds: int, events: list[Input]) -> None:
        self.pass_time(milliseconds)
        for event in events:
            if self.screens:
                self._handle(event)
        if self._wants_suspend and self.screens:
            self._suspend()
        if self.screens and (self.is_stale or self.device.painter.is_resized()):
            self.device.write(self.device.painter.changes(self._frame()))

    def _handle(self, event: Input) -> None:
        if event.name == "ctrl c":  # where key releases are reported, it comes as a key
            raise KeyboardInterrupt
        if event.name == "ctrl z":
            self._wants_suspend = event.is_down and hasattr(signal, "SIGTSTP")
        elif event.name == FOCUS_LOST:
            self.screen.interrupted()
        else:
            self.screen.handle(event)
        self.redraw()

    def _frame(self) -> Sheet:
        sheet, self.is_stale = self.device.painter.blank_sheet(), False
        width, height = map(max, zip(*(screen.least_size for screen in self.visible), strict=True))
        if sheet.width < width or sheet.height < height:
            self.visible[0].interrupted()
            sheet.paragraph(
                0,
                0,
                sheet.width,
                f"The terminal is too small. This needs {width}x{height}.",
                BAD,
            )
            return sheet
        for screen in self.visible:
            screen.draw(sheet)
        for y, line in enumerate(textwrap.wrap(self.message, sheet.width - 4)):
            sheet.put((sheet.width - len(line)) // 2 - 1, y, f" {line} ", TEXT, LINE, marked=True)
        return sheet

    def _ask_to_suspend(self, _number: int, _frame: object) -> None:
        self._wants_suspend = True

    def _suspend(self) -> None:
        self._wants_suspend = False
        self.screen.interrupted()
        self.device.give_back()
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(os.getpid(), signal.SIGTSTP)  # this returns after `fg`
        signal.signal(signal.SIGTSTP, self._ask_to_suspend)
        self.device.take_over()
