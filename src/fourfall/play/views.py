"""Pair each open page with the view that a front end draws it with."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from fourfall.play.pages import Page, Stage

View = TypeVar("View")


class Views(Generic[View]):
    """A page with no view of its own gets that of its base class."""

    def __init__(self, stage: Stage, makers: Mapping[type[Page], Callable[..., View]]) -> None:
        self._stage, self._makers = stage, makers
        self._open: dict[Page, View] = {}

    @property
    def top(self) -> View:
        return self.of(self._stage.page)

    def of(self, page: Page) -> View:
        if page not in self._open:
            self._open = {kept: v for kept, v in self._open.items() if kept in self._stage.pages}
            kind = next(kind for kind in type(page).__mro__ if kind in self._makers)
            self._open[page] = self._makers[kind](page)
        return self._open[page]
