"""What an operator needs to know. No line holds a link, a secret or a player's name."""

import asyncio
import logging
import time

REPEAT_SECONDS = 60

log = logging.getLogger("fourfall.server")
log.addHandler(logging.NullHandler())  # An invitation runs behind a screen, and must print nothing.
# aiohttp would log a traceback for every malformed request, with the link that was asked for.
unheard = logging.Logger("unheard", logging.CRITICAL + 1)


class Throttle:
    """Trouble comes in floods, so each kind of it is logged once a minute."""

    def __init__(self) -> None:
        self._quiet_until: dict[str, float] = {}

    def warn(self, message: str) -> None:
        if (now := time.monotonic()) >= self._quiet_until.get(message, now):
            self._quiet_until[message] = now + REPEAT_SECONDS
            log.warning(message)

    def on_loop_error(self, _loop: asyncio.AbstractEventLoop, context: dict[str, object]) -> None:
        error = context.get("exception")
        if isinstance(error, OSError):
            self.warn(f"Cannot take or keep a connection: {error.strerror}.")
        else:
            self.warn(f"Unexpected {type(error).__name__ if error else 'trouble'}.")
