"""The second promise, for release 1.1.0. `home.json` is what it read from its own `home`."""

import asyncio
import json
from pathlib import Path

import pytest
from keepsakes import contents
from net_support import site_with
from support import copy_folder

from fourfall.screens.profile import Profile

RELEASE = Path(__file__).parent / "1.1.0"


@pytest.fixture
def expected(home):
    copy_folder(RELEASE / "home", home)
    return json.loads((RELEASE / "home.json").read_text("utf-8"))


def test_every_setting_game_puzzle_and_seat(expected):
    with Profile() as profile:
        found = contents(profile)
    assert expected.pop("settings").items() <= found.pop("settings").items()
    assert (found | {"rooms": expected["rooms"]}, list(profile.notices)) == (expected, [])


def test_every_room_of_a_server(expected, home):
    async def scenario():
        async with site_with(home / "rooms.sqlite") as site:
            for room in expected["rooms"]:
                client = await site.enter(room["room"], secret=room["secret"])
                assert room["state"].items() <= client.state.items()

    asyncio.run(scenario())
