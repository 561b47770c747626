"""A fourfall process that plays seeded Tetris matches side by side, and prints how they went.

Its arguments are a seat, the rounds of each match, and the matches' links. It presses real keys on
the real page, but its game clock runs faster than the wall's.
"""

import json
import random
import sys
import time

from fourfall.net.links import Link
from fourfall.net.protocol import new_token
from fourfall.screens.inputs import Input, Stroke
from fourfall.screens.online import LobbyPage, SeatRequest
from fourfall.screens.pages import Host, Stage
from fourfall.screens.profile import Profile
from fourfall.screens.tetris.online import online_match
from fourfall.tetris import Bot, Game, Replay

KEYS = {
    "hard_drop": "space",
    "soft_drop": "down",
    "turn_cw": "x",
    "turn_ccw": "z",
    "turn_half": "a",
    "hold": "c",
}
BOT = Bot(nodes=0)


class Player:
    def __init__(self, profile, seat, number, link):
        terms = {"game": "tetris", "seat": 0, "first_to": 5, "seed": 100 * number}
        self.stage, self.chance = Stage(profile, Host()), random.Random(f"{seat} {number}")
        ticket = SeatRequest(Link.parse(link), new_token(), "", terms)
        self.stage.open(LobbyPage(self.stage, ticket, online_match))
        self.rounds, self._round = [], None

    def step(self):
        self.stage.advance(self.chance.randint(100, 250))
        if isinstance(page := self.stage.page, LobbyPage):
            return
        if page.round is not self._round and page.round.has_ended:
            self._round = page.round
            self.rounds.append(self._result(page))
            self.stage.handle(Input("r"))
        elif page.round.is_live and not page.round.is_waiting and page.game.time >= 0:
            self._play(page.game)

    def _play(self, game):
        """Well at first, so that garbage flies, and then wildly, with keys held down."""
        if game.pieces < 14:
            for tap in BOT.plan(game):
                self.stage.handle(Input(KEYS.get(tap, tap), Stroke.TAP))
            return
        self.stage.handle(
            Input(
                self.chance.choice(["left", "right", "down"]),
                self.chance.choice([Stroke.DOWN, Stroke.UP, Stroke.UP]),
            )
        )
        self.stage.handle(Input("space", Stroke.TAP))

    def _result(self, page):
        """By seat, so that both players should print the same."""
        seat = page.players[1].source._seat
        games = [side.game for side in page.round.sides][:: 1 if seat else -1]
        winner = page.round.winner
        wells = [
            [g.stack, g.score, g.time, g.ending, g.held, g.engine.snapshot.attacks_received]
            for g in games
        ]
        assert [Replay.of(game).play().stack for game in games] == [game.stack for game in games]
        return {"winner": winner if seat or winner is None else 1 - winner, "wells": wells}


def main(seat, rounds, *links):
    BOT.plan(Game())  # loading it later would look like a lost connection
    with Profile() as profile:
        profile.change(das=60 + 50 * int(seat), arr=20 * int(seat))
        players = [Player(profile, seat, *each) for each in enumerate(links)]
        said = 0
        while (done := min(len(player.rounds) for player in players)) < int(rounds):
            for player in players:
                if len(player.rounds) < int(rounds):
                    player.step()
                else:
                    player.stage.advance(0)
            if done > said:
                print(said := done, flush=True)
            time.sleep(0.002)
        print(json.dumps([player.rounds for player in players]), flush=True)
        for _ in range(150):  # the other may still need the last inputs
            for player in players:
                player.stage.advance(0)
            time.sleep(0.005)


if __name__ == "__main__":
    main(*sys.argv[1:])
