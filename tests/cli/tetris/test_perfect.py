"""`fourfall tetris perfect`."""

import json

import pytest

from fourfall.tetris import Game
from fourfall.tetris.formats.fumen import read_pages, write_pages

OPENER = "v115@9gD8DeF8CeG8BeH8CeC8JeAgH"


def test_one_queue_is_drawn_and_given_as_a_fumen(fourfall):
    out = fourfall("tetris", "perfect", "--fumen", OPENER, "--queue", "ILSJIOTZ").out
    assert "####IIII##\n####JSS###\n####SS####\n####JJJ###" in out
    assert "I, hold, S, J." in out
    assert [page.piece.kind for page in read_pages(out.split()[-1])] == list("ISJ")


def test_a_pattern_gives_its_share(fourfall):
    arguments = "tetris", "perfect", "--fumen", OPENER, "--queue", "*p4"
    assert "514 of 840 queues (61.19%)" in fourfall(*arguments).out
    answer = json.loads(fourfall(*arguments, "--json").out)
    assert (answer["solvable"], answer["queues"], len(answer["failing"])) == (514, 840, 326)


def test_the_fumen_gives_the_pieces_and_the_stack_gives_the_lines(fourfall):
    text = Game(stack=["######...."], queue="OOOOOO", held="I").to_fumen()
    answer = json.loads(fourfall("tetris", "perfect", "--fumen", text, "--json").out)
    assert answer["lines"] == 1
    assert [way["rows"] for way in answer["ways"]] == [["######IIII"]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--fumen", OPENER], "--queue"),
        (["--fumen", OPENER, "--queue", "TI"], "takes 3 pieces, not 2"),
        (["--fumen", OPENER, "--queue", "*p7", "--lines", 5], "not a multiple of four"),
        (["--fumen", OPENER, "--queue", "*p7", "--lines", 2], "blocks above line 2"),
        (["--fumen", write_pages(["#" * 10], []), "--queue", "*p7"], "full row"),
        (["--queue", "*" * 100], "limit of 1,000,000 queues"),
    ],
)
def test_mistakes_name_their_cause(fourfall, arguments, message):
    finished = fourfall("tetris", "perfect", *arguments)
    assert finished.status
    assert message in finished.err


def test_it_reads_the_pieces_and_the_pages_of_its_own_fumens(fourfall):
    command = ("tetris", "perfect", "--fumen", "v115@vhExOJxpBTrBTsBTtB")
    assert fourfall(*command).out.startswith("IIOOO has ")
    assert "has 5 pages; choose the set-up with --page" in fourfall(*command, "--queue", "OO").err
    assert fourfall(*command, "--queue", "OO", "--page", 3).out.startswith("OO has 1 way to a 2-")
    assert "from 1 to 5" in fourfall(*command, "--page", 6).err
