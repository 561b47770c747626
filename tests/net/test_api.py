"""What a page that plays alone asks of the server."""

import asyncio
from datetime import date, timedelta
from itertools import count

import pytest
from net_support import play, serving, site_at, site_with

from fourfall.connect4 import Position, Result, review
from fourfall.connect4.coaching import remarks
from fourfall.connect4.coaching.puzzles import daily_puzzle

FIRST_DAY = date(2026, 1, 1)


def game(moves="", columns=7, rows=6):
    return {"columns": columns, "rows": rows, "connect": 4, "moves": [int(m) for m in moves]}


async def post(site, name, headers=None, **fields):
    async with site.session.post(f"{site.address}/api/{name}", json=fields, headers=headers) as got:
        return got.status, await got.json() if got.content_type == "application/json" else None


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    """One server for all, since its workers are slow to start."""

    async def once(name, fields):
        async with site_at(address) as site:
            return await post(site, name, **fields)

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FOURFALL_HOME", str(tmp_path_factory.mktemp("home")))
        with serving() as address:
            patch.undo()
            yield lambda name, **fields: asyncio.run(once(name, fields))


def test_a_board_is_drawn_as_a_rooms_is(ask):
    _, board = ask("play", game=game("0101010"))
    assert board["discs"][:2] == [[0] * 4, [1] * 3]
    assert (board["turn"], board["result"]["winner"]) == (None, 0)
    assert board["result"]["line"] == [[0, row] for row in range(4)]


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("play", {"game": game("0000000")}),
        ("play", {"game": game("7")}),
        ("play", {"game": game(columns=16)}),
        ("play", {"game": game(), "padding": "x" * 70_000}),
        ("move", {"game": game(), "level": "wizard"}),
        ("move", {"game": game("0101010"), "level": "casual"}),
        ("hint", {"game": game("0101010")}),
        ("review", {}),
        ("puzzle", {"date": "2026-02-30"}),
        ("puzzle", {"date": "2026-01-01", "moves": [9]}),
        ("puzzle", {"date": "2026-01-01", "moves": [9, 9]}),
    ],
)
def test_nonsense_gets_a_reason(ask, name, fields):
    status, refusal = ask(name, **fields)
    assert (status, refusal["code"]) == (400, "malformed")


def test_another_site_cannot_ask(ask):
    assert ask("play", game=game(), headers={"Origin": "http://elsewhere.test"})[0] == 403


@pytest.mark.parametrize("level", ["casual", "best"])
def test_the_computer_blocks(ask, level):
    assert ask("move", game=game("01010"), level=level) == (200, {"column": 0})


def test_a_hint_gives_the_idea_and_then_the_column(ask):
    _, hint = ask("hint", game=game("01010"), opponent="{Red}")
    assert hint["idea"] == "{Red} can make four in a row next, so you must block it."
    assert (hint["column"], hint["column_heading"]) == (0, "Hint: column 1")


def test_a_review_is_the_librarys(ask):
    _, told = ask("review", game=game("3344556"), you=1)
    expected = review(Position.parse("4455667"))
    assert [move["grade"] for move in told["moves"]] == [j.grade for j in expected.judgements]
    assert told["summary"] == remarks.summary(expected, {"first": "Red", "second": "Yellow"}.get)
    assert told["moves"][expected.key_moment.ply]["heading"].startswith("Key moment: Yellow")
    assert told["key_ply"] == expected.key_moment.ply


@pytest.mark.parametrize("goal", [Result.WIN, Result.DRAW])
def test_the_daily_puzzle_is_played_to_its_end(ask, goal):
    day = next(d for n in count() if daily_puzzle(d := FIRST_DAY + timedelta(n)).goal is goal)
    puzzle = daily_puzzle(day)
    _, now = ask("puzzle", date=str(day), moves=[])
    wrong = next(column for column in puzzle.position.legal_moves if column != puzzle.line[0])
    _, told = ask("puzzle", date=str(day), moves=[wrong])
    assert (told["state"], told["game"], told["line"][0]) == ("wrong", now["game"], wrong)
    while now["state"] == "playing":
        column = ask("hint", game=now["game"])[1]["column"]
        moves = [*now["game"]["moves"][puzzle.position.ply :], column]
        _, now = ask("puzzle", date=str(day), moves=moves)
    assert (now["state"], bool(now["cells"])) == ("solved", goal is Result.WIN)


def test_two_people_get_their_review_only_at_the_end(tmp_path):
    async def scenario():
        async with site_with(tmp_path / "rooms.sqlite") as site:
            await play(pair := await site.pair(), "33")
            status, refusal = await post(site, "review", game=game("33"))
            assert (status, refusal["code"]) == (400, "not_now")
            await pair[0].send("resign")
            await pair[0].hear(turn=None)
            assert len((await post(site, "review", game=game("33")))[1]["moves"]) == 2

    asyncio.run(scenario())


def test_an_invitation_has_no_computer():
    async def scenario():
        async with site_with(None) as site:
            assert (await post(site, "move", game=game(), level="best"))[0] == 404
            assert (await site.session.get(f"{site.address}/api/levels")).status == 404

    asyncio.run(scenario())
