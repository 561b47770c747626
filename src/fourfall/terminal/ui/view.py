"""The base of every view. A view draws one page."""

from typing import Generic, TypeVar

from fourfall.screens.inputs import Input
from fourfall.screens.pages import Page
from fourfall.terminal.ui.sheet import Sheet

Shown_co = TypeVar("Shown_co", bound=Page, covariant=True)


class View(Generic[Shown_co]):
    """Override `draw`, and whichever of the rest you need."""

    def __init__(self, page: Shown_co) -> None:
        self.page = page

    @property
    def least_size(self) -> tuple[int, int]:
        return 60, 20

    def draw(self, sheet: Sheet) -> None:
        raise NotImplementedError

    def handle(self, event: Input) -> bool:
        """Take the mouse, or a key that moves in a menu. Other keys go on to the page."""
        return False
