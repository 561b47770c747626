import json
import random
from urllib.parse import quote

import pytest
from py_fumen_py import Field, Flags, Page, decode, encode
from support import shared

from fourfall.tetris import Action, Game, Mode, Piece, Replay
from fourfall.tetris.formats.fumen import read_pages, write_pages

STACK = (".T..OOI..J", "#####.####", "T.SJ#.IZZZ")
FUMEN = Game(stack=STACK, queue="JTSOIL", held="Z").to_fumen()


def contents(game):
    return game.stack, game.piece.kind + "".join(game.queue), game.held


def commented(comment):
    return encode([Page(field=Field("XXXX______"), comment=comment)])


def test_every_reference_fumen_reads_rightly_and_survives_a_round_trip():
    cases = list(map(json.loads, shared("tetris/fumens.jsonl").read_text().splitlines()))
    assert len(cases) >= 120
    for case in cases:
        game = Game.from_fumen(case["fumen"])
        stack, pieces, held = contents(game)
        assert (list(stack), held) == (case["stack"], case["held"])
        assert pieces.startswith((case["queue"] or "")[: len(pieces)])
        assert contents(Game.from_fumen(game.to_fumen())) == contents(game)


@pytest.mark.parametrize(
    "text",
    [
        FUMEN,
        FUMEN.replace("?", ""),
        FUMEN.replace("?", "\n"),
        f"https://example.com/?{FUMEN}#english.js",
        f"https://example.com/#?d={quote(FUMEN, safe='')}&mode=view",
        f"Try {FUMEN.replace('v115', 'm115')} today!",
    ],
)
def test_it_is_found_in_text_and_links(text):
    game = Game.from_fumen(text)
    assert len(list(read_pages(text))) == 1
    assert (game.mode, *contents(game)) == (Mode.PRACTICE, STACK, "JTSOIL", "Z")


def test_the_game_waits_for_its_player_and_replays():
    game = Game.from_fumen(FUMEN)
    piece = game.piece
    game.advance(600_000)
    assert game.piece == piece
    game.tap(Action.HARD_DROP)
    assert contents(Replay.from_json(Replay.of(game).to_json()).play()) == contents(game)


def test_a_long_queue_that_was_set_by_hand_is_kept():
    text = commented("#Q=[](T)IOSZJLTTTIII")
    assert Game.from_fumen(text).to_fumen() == text


def test_an_empty_well_and_the_highest_stack_survive():
    for game in (Game(seed=1), Game(stack=["#........."] * 23)):
        assert contents(Game.from_fumen(game.to_fumen())) == contents(game)


def test_later_pages_do_not_matter():
    text = encode([Page(field=Field("XXXX______"), flags=Flags(lock=False)), Page(field=Field())])
    assert Game.from_fumen(text[:-1]).stack == ("####......",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "is text"),
        ("", "not a fumen"),
        ("v110@7eAA4G", "version 115"),
        ("v115@", "cut short"),
        (FUMEN[:30], "cut short"),
        (FUMEN[:-4], "cut short"),
        ("v115@" + "A" * 600, "damaged"),
        ("v115@" + "/" * 600, "damaged"),
        (commented("#Q=[TT](I)"), r"#Q=\[held\]"),
        (commented("#Q=[](I)TXO"), r"#Q=\[held\]"),
        pytest.param(FUMEN + "A" * 100_000, "limit of 100,000", id="long"),
    ],
)
def test_a_bad_fumen_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        Game.from_fumen(text)


def test_any_changed_letter_gives_a_game_or_a_clear_error():
    rng, complaints = random.Random(1), []
    for _ in range(200):
        at = rng.randrange(len(FUMEN))
        try:
            Game.from_fumen(FUMEN[:at] + rng.choice("AZaz09+/é\0") + FUMEN[at + 1 :])
        except ValueError as error:
            complaints.append(str(error))
    assert len(complaints) > 50
    assert all("fumen" in complaint for complaint in complaints)


@pytest.mark.parametrize(
    ("setup", "message"), [({"columns": 9}, "10 columns"), ({"stack": ["#........."] * 24}, "23")]
)
def test_a_well_that_a_fumen_cannot_hold_is_refused(setup, message):
    with pytest.raises(ValueError, match=message):
        Game(**setup).to_fumen()


def test_every_piece_in_every_state_is_written_where_another_reader_finds_it():
    for kind in "IOTSZJL":
        for state in "0R2L":
            text = write_pages(STACK, [piece := Piece(kind, state, 3, 8)])
            assert set(map(tuple, decode(text)[0].operation.shape())) == piece.cells
            assert next(read_pages(text)).piece == piece


def test_a_long_game_survives_page_by_page():
    pieces = [Piece("O", "0", 2 * (number % 5), 0) for number in range(140)]
    pages = list(read_pages(write_pages([], pieces)))
    assert [page.piece for page in pages] == pieces
    assert [page.stack for page in pages[-5:-3]] == [[], ["OO........"] * 2]
    assert Game.from_fumen(write_pages([], pieces), page=2).stack == ("OOOO......",) * 2
    with pytest.raises(ValueError, match="no page 140"):
        Game.from_fumen(write_pages([], pieces), page=140)


def test_rows_rise_and_mirror_only_on_a_page_that_locks():
    """Written by tetris-fumen, from a field, a row below it and these flags alone."""
    pages = list(read_pages("v115@bhhlHeA8AeH8AI6VAlHxRA12vRBCYf8B4cJSAVHU3A?QAAAAvhCA4BAwDAAA"))
    assert [page.stack for page in pages] == [
        ["LL........"],  # no lock
        ["LL........"],  # rise
        ["LL........", "#.########"],  # mirror
        ["........LL", "########.#"],
    ]
    assert {page.comment for page in pages} == {"é開😀"}


def test_a_damaged_later_page_is_named_and_too_many_are_refused():
    with pytest.raises(ValueError, match="page 3"):
        list(read_pages(write_pages([], [None] * 3)[:-3]))
    with pytest.raises(ValueError, match="5,000 pages"):
        list(read_pages("v115@" + "vhAAgH" * 5_001))
