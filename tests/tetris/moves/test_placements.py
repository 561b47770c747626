import random
import subprocess
import sys

import pytest
from support import random_tetris_game

from fourfall.tetris import Action, Game, Handling, Piece, Replay, Spin

MOVES = [action for action in Action if action not in (Action.HOLD, Action.HARD_DROP)]
RANK = list(Spin).index
WELLS = [(22, 10, 1), (22, 10, 20), (8, 6, 1), (8, 6, 20), (6, 4, 1), (6, 4, 20), (7, 13, 20)]


def last_lock(game):
    event = [event for event in game.advance(0) if event.clear][-1]
    return event.piece.cells, event.clear.spin


def by_single_taps(start):
    """The best spin for each set of cells, found by trying every tap in real games."""
    waiting, seen, rests = [start.copy()], {}, {}
    for game in waiting:
        if game.pieces == start.pieces:
            falling = game.engine.falling
            earlier = seen.setdefault((game.piece, falling.spin), [])
            used = falling.moves + falling.has_landed
            if any(moves <= used and lowest >= falling.lowest for moves, lowest in earlier):
                continue
            earlier.append((used, falling.lowest))
            for action in MOVES:
                waiting.append(game.copy())
                waiting[-1].tap(action)
            if game.piece != game.ghost:
                continue
            game.tap(Action.HARD_DROP)
        cells, spin = last_lock(game)
        rests[cells] = max(spin, rests.get(cells, spin), key=RANK)
    return rests


def check_placements(game):
    placements = game.placements()
    own = [placement for placement in placements if not placement.holds]
    assert {p.piece.cells: p.spin for p in own} == by_single_taps(game), str(game)
    assert len({(p.piece.cells, p.holds) for p in placements}) == len(placements)
    for placement in own:
        trial = game.copy()
        assert trial.place(placement).spin is placement.spin
        assert last_lock(trial) == (placement.piece.cells, placement.spin)
        assert trial.pieces == game.pieces + 1


@pytest.mark.parametrize(("rows", "columns", "level"), WELLS)
def test_placements_are_what_single_taps_reach_and_each_lands_where_it_says(rows, columns, level):
    rng = random.Random(rows * columns + level)
    for kind in "IOSZJLTTT":
        check_placements(random_tetris_game(rng, kind, rows, columns, level))


@pytest.mark.parametrize("level", [1, 20])
def test_a_piece_that_has_fallen_and_used_some_of_its_moves(level):
    rng = random.Random(level)
    for kind in "IOSZJLTTTT" * 2:
        game = random_tetris_game(rng, kind, 8, 7, level)
        for action in [Action.SOFT_DROP] * rng.randrange(8) + rng.choices(
            MOVES, k=rng.randrange(22)
        ):
            game.tap(action)
        if not game.over:
            check_placements(game)


@pytest.mark.parametrize("kind", "ITS")
@pytest.mark.parametrize("height", [19, 20, 21])
def test_just_under_the_ceiling(kind, height):
    stack = ["#...."] + ["####."] * (height - 1)
    check_placements(Game(rows=6, columns=5, stack=stack, piece=Piece(kind, "0", 1, 21)))


@pytest.mark.parametrize("level", [1, 20])
@pytest.mark.parametrize("held", [None, "T"])
def test_those_with_a_hold_are_those_of_the_piece_that_it_brings(held, level):
    game = Game(
        stack=["##........", "#...######", "##.#######"], queue="ST", held=held, level=level
    )
    holding = [placement for placement in game.placements() if placement.holds]
    after = game.copy()
    after.tap(Action.HOLD)
    assert [(p.piece, p.spin) for p in holding] == [(p.piece, p.spin) for p in after.placements()]
    assert Spin.FULL in {placement.spin for placement in holding}
    for placement in holding:
        trial = game.copy()
        for action in placement.taps:
            trial.tap(action)
        assert (trial.held, *last_lock(trial)) == ("S", placement.piece.cells, placement.spin)


@pytest.mark.parametrize("keys", [("left", "right"), ("right", "left"), ("soft_drop", "left")])
def test_keys_that_are_down_do_not_spoil_a_placement(keys):
    game = Game(seed=1, handling=Handling(das=10, arr=0, soft_drop_factor=None))
    for key in keys:
        game.press(key)
        game.advance(50)
    for placement in game.placements():
        trial = game.copy()
        trial.place(placement)
        assert last_lock(trial)[0] == placement.piece.cells


def test_the_guard_after_a_timed_lock_does_not_stop_a_placement():
    game = Game(seed=1, level=20)
    game.advance(510)
    game.place(game.placements()[0])
    assert Replay.from_json(Replay.of(game).to_json()).play().pieces == game.pieces == 2


@pytest.mark.parametrize("action", [Action.LEFT, Action.HOLD, Action.HARD_DROP])
def test_a_placement_from_another_position_changes_nothing(action):
    game = Game(seed=1)
    stale = game.placements()[0]
    game.press(action)
    before = str(game), Replay.of(game).to_json()
    with pytest.raises(ValueError, match="another position"):
        game.place(stale)
    assert (str(game), Replay.of(game).to_json()) == before


def test_what_cannot_be_placed_is_refused():
    game, waiting = Game(seed=1), Game(seed=1, countdown=100)
    changed, sound = game.placements()[:2]
    changed.piece = changed.piece._replace(y=5)
    for target, placement, message in [
        (game, game.ghost, "one of game.placements"),
        (game, changed, "cannot get there"),
        (waiting, sound, "countdown"),
    ]:
        with pytest.raises(ValueError, match=message):
            target.place(placement)
        assert target.pieces == 0
    game.advance(10**7)
    assert game.placements() == []
    with pytest.raises(ValueError, match="is over"):
        game.place(sound)


def test_placements_need_no_compiler():
    program = (
        "import sys; from fourfall.tetris import Game; game = Game()\n"
        "game.place(game.placements()[0])\n"
        "print(game.pieces, *{'numba', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["1"]


def test_a_game_as_an_array_and_as_text():
    game = Game(rows=6, columns=5, stack=["IOTS.", "ZJL#."], queue="TIOSZJ", held="L")
    game.receive(3)
    assert game.to_array().tolist() == [[0] * 5] * 4 + [[1, 2, 3, 4, 0], [5, 6, 7, 8, 0]]
    game.to_array()[:] = 0
    assert str(game).splitlines() == [
        "|.....|  Hold L, next I O S Z J",
        "|..t..|  Score 0",
        "|.ttt.|  Lines 0",
        "|.....|  Garbage waiting 3",
        "|IOTS.|",
        "|ZJL#.|",
        "+-----+",
    ]
    game.advance(10**6)
    assert "Game over" in str(game)
