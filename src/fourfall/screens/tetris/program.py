"""An outside bot as an opponent. A thread does the waiting for its answers."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from fourfall._support.tasks import Task
from fourfall.arena.process import ForfeitError, runnable
from fourfall.arena.tbp import ExternalBot
from fourfall.screens.tetris.bot import CANNOT_THINK, Plan
from fourfall.tetris import Game

PATIENCE_SECONDS = 30  # for each move. On screen the game goes on, so a slow bot hurts itself.


class Program:
    def __init__(self, command: str, on_name: Callable[[str], None]) -> None:
        self._bot = ExternalBot(runnable(command), bank=PATIENCE_SECONDS, is_quiet=True)
        self.name, self.error, self._on_name = self._bot.name, CANNOT_THINK, on_name
        self._thread = ThreadPoolExecutor(1)

    def ask(self, game: Game) -> Task[Plan]:
        return Task.of(self._thread.submit(self._plan, game.copy()))

    def close(self) -> None:
        self._bot.interrupt()
        self._thread.submit(self._bot.close)
        self._thread.shutdown(wait=False)

    def _plan(self, game: Game) -> Plan:
        try:
            self._bot.new_game()
            self._on_name(self._bot.name)
            self._bot.think(game)
            return Plan.of(self._bot.choose(game))
        except (ForfeitError, OSError) as fault:
            self.error = (
                str(fault) if isinstance(fault, ForfeitError) else f"did not start: {fault}"
            )
            self._bot.close()
            raise
