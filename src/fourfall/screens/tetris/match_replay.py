"""A match as the replays of its wells. Each has its own garbage, so each plays by itself."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from fourfall._support.checks import quoted
from fourfall.storage.settings import plain_name
from fourfall.tetris import Replay, ReplayError
from fourfall.tetris.game.replay import MAX_BYTES, TOO_LARGE, document_in, replay_from

FORMAT, FORMAT_VERSION = "fourfall-tetris-match", 1
SIDES = 2


class MatchReplay(NamedTuple):
    """For each round, the side that won it, if any, and a replay for each side."""

    names: Sequence[str]
    winners: Sequence[int | None]
    rounds: Sequence[Sequence[Replay]]

    def to_json(self) -> str:
        header = {"format": FORMAT, "version": FORMAT_VERSION, "names": self.names}
        opening = json.dumps(header | {"winners": self.winners}).removesuffix("}")
        rounds = (f"[{','.join(well.to_json() for well in wells)}]" for wells in self.rounds)
        text = f'{opening}, "rounds": [{",".join(rounds)}]}}'
        if len(text) > MAX_BYTES:
            raise ReplayError(TOO_LARGE)
        return text


Recorded = Replay | MatchReplay


def as_match(recorded: Recorded) -> MatchReplay:
    """A game alone is one round of one well."""
    return MatchReplay([""], [None], [[recorded]]) if isinstance(recorded, Replay) else recorded


def parse(text: str | bytes) -> Recorded:
    document = document_in(text)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        return replay_from(document, Replay)
    if isinstance(version := document.get("version"), int) and version > FORMAT_VERSION:
        raise ReplayError(f"the replay needs a newer fourfall: it has version {version}")
    names = [plain_name(str(name)) for name in _list("names", document.get("names"), SIDES)]
    rounds = [
        [replay_from(well, Replay) for well in _list("wells", wells, SIDES)]
        for wells in _list("rounds", document.get("rounds"))
    ]
    winners = [_side(winner) for winner in _list("winners", document.get("winners"), len(rounds))]
    return MatchReplay(names, winners, rounds)


def _list(name: str, value: object, length: int | None = None) -> list[object]:
    if not isinstance(value, list) or not value or length not in (None, len(value)):
        raise ReplayError(f"the replay is damaged: its {name} are {quoted(value)}")
    return value


def _side(winner: object) -> int | None:
    if winner is None or (type(winner) is int and winner in range(SIDES)):
        return winner
    raise ReplayError(f"the replay is damaged: it has the winner {quoted(winner)}")
