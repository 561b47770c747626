"""An outside bot as an opponent. A thread does the waiting for its answers."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from fourfall.arena.process import ForfeitError, runnable
from fourfall.arena.tbp import ExternalBot
from fourfall.screens.tetris.bot import Plan, Thought
from fourfall.tetris import Game

PATIENCE_SECONDS = 30  # for each move. On screen the game goes on, so a slow bot hurts itself.


class Program:
    def __init__(self, command: str, on_name: Callable[[str], None]) -> None:
        self._bot = ExternalBot(runnable(command), bank=PATIENCE_SECONDS, is_quiet=True)
        self.name, self.excuse, self._on_name = self._bot.name, "", on_name
        self._thread = ThreadPoolExecutor(1)

    def ask(self, game: Game) -> Thought:
        return _Awaited(self._thread.submit(self._plan, game.copy()))

    def close(self) -> None:
        self._bot.interrupt()
        self._thread.submit(self._bot.close)
        self._thread.shutdown(wait=False)

    def _plan(self, game: Game) -> Plan | None:
        try:
            self._bot.new_game()
            self._on_name(self._bot.name)
            self._bot.think(game)
            return Plan.of(self._bot.choose(game))
        except (ForfeitError, OSError) as fault:
            self.excuse = (
                str(fault) if isinstance(fault, ForfeitError) else f"did not start: {fault}"
            )
            self._bot.close()
            return None


class _Awaited:
    def __init__(self, future: Future[Plan | None]) -> None:
        self._future, self.cancel = future, future.cancel

    @property
    def is_done(self) -> bool:
        return self._future.done()

    @property
    def answer(self) -> Plan | None:
        return self._future.result() if self.is_done else None
