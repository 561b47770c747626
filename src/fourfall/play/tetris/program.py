"""An outside bot as an opponent. A thread does the waiting for its answers."""

from concurrent.futures import Future, ThreadPoolExecutor

from fourfall._child import runnable
from fourfall.play.tetris.bot import Plan, Thought
from fourfall.tetris import Game
from fourfall.tetris.protocol.guest import Guest
from fourfall.tetris.versus import ForfeitError

THINKING_SECONDS, TIMEOUT_SECONDS = 0.05, 30


class Program:
    def __init__(self, command: str) -> None:
        self.excuse = ""
        self._guest = Guest(runnable(command), THINKING_SECONDS, TIMEOUT_SECONDS, is_quiet=True)
        self._thread = ThreadPoolExecutor(1)

    def ask(self, game: Game) -> Thought:
        return _Awaited(self._thread.submit(self._plan, game.copy()))

    def close(self) -> None:
        self._guest.interrupt()
        self._thread.submit(self._guest.close)
        self._thread.shutdown(wait=False)

    def _plan(self, game: Game) -> Plan | None:
        try:
            self._guest.think(game)
            return Plan.of(self._guest.choose(game))
        except (ForfeitError, OSError) as fault:
            self.excuse = (
                str(fault) if isinstance(fault, ForfeitError) else f"did not start: {fault}"
            )
            self._guest.close()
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
