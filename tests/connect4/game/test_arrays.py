"""Boards as arrays, as data sets write them, and as pictures."""

import json
from xml.etree import ElementTree

import numpy as np
import pytest
from support import random_position

from fourfall.connect4 import AmbiguousNotationError, NotationError, Position, Rules
from fourfall.tetris import Game

EMPTY = [0] * 42


@pytest.mark.parametrize("rules", [Rules(), Rules(columns=5, rows=8, connect=5)], ids=str)
@pytest.mark.parametrize("seed", range(8))
def test_every_form_of_a_board_is_the_same_position(rules, seed):
    position = random_position(rules, 5 + 4 * seed, seed)
    array, picture = position.to_array(), position.diagram()
    flat = array.ravel().tolist()
    sizes = {"columns": rules.columns, "rows": rules.rows, "inarow": rules.connect}
    for cells in (array, flat, array.tolist(), np.asarray(position, float)):
        assert Position.from_array(cells, rules) == position
    for text in (
        str(flat),
        "".join(map(str, flat)),
        str(array.tolist()),
        ",".join("bxo"[cell] for cell in array[::-1].T.ravel()) + ",win",
        picture.replace("X", "R").replace("O", "Y"),
        picture.translate({ord("X"): "🔴", ord("O"): "🟡", ord("."): "⚪\ufe0f"})
        + "\n1\ufe0f\u20e3",
    ):
        assert Position.parse(text, rules) == position
    assert Position.parse(json.dumps({"board": flat, **sizes})) == position


def test_the_top_row_comes_first():
    assert Position.parse("112", Rules(columns=3, rows=2)).to_array().tolist() == [
        [2, 0, 0],
        [1, 1, 0],
    ]
    assert Position.from_array([[2, 0, 0], [1, 1, 0]]).rules == Rules(columns=3, rows=2)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ([1, *EMPTY[1:]], "floats in column 1"),
        ([*EMPTY[1:], 2], "players take turns"),
        ([*EMPTY[1:], -2], "-2 in row 6, column 7"),
        ([*EMPTY[3:], 1, 2, -1], "both 2 and -1"),
        ([*EMPTY[1:], float("nan")], "not 0, 1 or 2"),
        (EMPTY[1:], "has 42 cells, not 41"),
        ([[0, 0], [0]], "not all of one length"),
        ([[2, 2, 2, 2, 0], [1, 1, 1, 1, 0]], "play went on"),
        (np.ones((6, 7, 2)), "not 0, 1 or 2"),
        (np.zeros((2, 6, 7)), "planes has the shape"),
        (range(10**12), "at most 32"),
        ("4453", "a list of cells"),
    ],
)
def test_a_bad_board_is_refused_with_its_cause(cells, cause):
    with pytest.raises(NotationError, match=cause):
        Position.from_array(cells)


def test_what_could_be_moves_or_a_board_is_never_guessed():
    rules, text = Rules(columns=3, rows=1), "[0, 1, 2]"
    with pytest.raises(AmbiguousNotationError, match=r"--zero-based.*board"):
        Position.parse(text, rules)
    assert Position.parse(text, rules, zero_based=True).moves == (0, 1, 2)
    assert Position.parse(f'{{"board": {text}}}', rules).ply == 2
    assert Position.parse("[2, 1]", Rules(columns=2, rows=1)).moves == (1, 0)
    assert Position.parse("YR\nRY", Rules(columns=25)).moves == (24, 17, 17, 24)
    with pytest.raises(ValueError, match="42 cells, not 56"):
        Position.parse(str([0] * 56))
    with pytest.raises(NotationError, match="both ⚪ and ⚫"):
        Position.parse("⚪⚪\n🔴⚫")


def test_a_notebook_gets_pictures():
    def count(subject, colour):
        return sum(
            e.get("fill") == colour for e in ElementTree.fromstring(subject._repr_svg_()).iter()
        )

    assert (count(Position.parse("445"), "#f0565c"), count(Position.parse("445"), "#f7c548")) == (
        2,
        1,
    )
    assert count(Game(stack=["###......."]), "#6b7488") == 3
