"""The requests of a page that plays alone. Each brings its whole game, and nothing is kept."""

import asyncio
import time
from collections import Counter
from http import HTTPStatus

import msgspec
from aiohttp import web
from msgspec.json import Decoder

from fourfall._support.levels import Level
from fourfall.connect4.opponents import ABOUT_LEVELS
from fourfall.net import protocol
from fourfall.net.server.jobs import (
    GameRequest,
    GameReviewJob,
    HintJob,
    MoveJob,
    PostedGame,
    PuzzleJob,
)
from fourfall.net.server.pool import BUSY, OVER_SHARE, Job, Pool
from fourfall.net.server.rooms import Rooms
from fourfall.net.server.series import Series, require
from fourfall.net.server_messages import RefusedError

# For one address. A long game takes longer to check, so its request counts as several.
REQUESTS_PER_SECOND, BYTES_PER_REQUEST = 1_000, 100
READING_SECONDS, PRESENCE_SECONDS = 10, 0.2
DECODERS: dict[str, Decoder[GameRequest | PuzzleJob]] = {
    "play": Decoder(GameRequest),
    "move": Decoder(MoveJob),
    "hint": Decoder(HintJob),
    "review": Decoder(GameReviewJob),
    "puzzle": Decoder(PuzzleJob),
}
STATUSES = {
    BUSY: HTTPStatus.SERVICE_UNAVAILABLE,
    OVER_SHARE: HTTPStatus.TOO_MANY_REQUESTS,
    "failed": HTTPStatus.INTERNAL_SERVER_ERROR,
}


class Api:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms, self._pool = rooms, Pool()
        self._second, self._requests = 0, Counter[str]()

    async def answer(self, request: web.Request, address: str) -> web.Response:
        if not (decoder := DECODERS.get(request.match_info["name"])):
            raise web.HTTPNotFound
        try:
            asked = await self._read(request, decoder, address)
            if isinstance(asked, GameReviewJob):
                self._require_ended(asked.game)
            if isinstance(asked, MoveJob | HintJob | GameReviewJob | PuzzleJob):
                return _json(await self._think(asked, request, address))
            board = Series(asked.game.position, asked.game.starter).message()
            return _json(msgspec.json.encode(board))
        except RefusedError as error:
            code, reason = error.refusal.code, error.refusal.reason
            status = STATUSES.get(code, HTTPStatus.BAD_REQUEST)
            # Either way the page has only to wait, and ask again.
            code = BUSY if code == OVER_SHARE else code
            return _json(msgspec.json.encode({"code": code, "reason": reason}), status)

    def close(self) -> None:
        self._pool.close()

    async def _read(
        self, request: web.Request, decoder: Decoder[GameRequest | PuzzleJob], address: str
    ) -> GameRequest | PuzzleJob:
        try:
            async with asyncio.timeout(READING_SECONDS):
                body = await request.read()
            self._count(address, 1 + len(body) // BYTES_PER_REQUEST)
            return protocol.decode(decoder, body)
        except web.HTTPRequestEntityTooLarge:
            cause = f"it is larger than {protocol.LARGEST_MESSAGE // 1024} KB"
        except (OSError, web.RequestPayloadError):
            cause = "it did not arrive whole"
        except ValueError as error:
            cause = str(error)
        raise RefusedError("malformed", f"That request makes no sense: {cause}.")

    def _count(self, address: str, weight: int) -> None:
        if (second := int(time.monotonic())) != self._second:
            self._second, self._requests = second, Counter()
        if self._requests[address] >= REQUESTS_PER_SECOND:
            raise RefusedError(OVER_SHARE, "Your network is sending too many requests.")
        self._requests[address] += weight

    def _require_ended(self, game: PostedGame) -> None:
        """An unfinished board may be a resigned game, but not one that two people are playing."""
        if not game.position.outcome:
            same = [series for series in self._rooms.games() if series.position == game.position]
            is_live = same and not any(series.is_over for series in same)
            require(not is_live, "A game between two people is reviewed once it has ended.")

    async def _think(self, job: Job, request: web.Request, address: str) -> bytes:
        thinking = asyncio.create_task(self._pool.run(job, address))
        try:
            while request.transport and not request.transport.is_closing():
                if (await asyncio.wait([thinking], timeout=PRESENCE_SECONDS))[0]:
                    return thinking.result()
            raise RefusedError("closed", "The connection has closed.")
        finally:
            thinking.cancel()


async def levels(_: web.Request) -> web.Response:
    listed = [{"level": each, "name": each.title(), "about": ABOUT_LEVELS[each]} for each in Level]
    return _json(msgspec.json.encode(listed))


def _json(body: bytes, status: int = HTTPStatus.OK) -> web.Response:
    return web.Response(body=body, status=status, content_type="application/json")
