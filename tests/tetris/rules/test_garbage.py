import json
import random

import pytest

from fourfall.tetris import Action, Clear, Ending, EventKind, Game, Piece, Replay, ReplayError, Spin

TABLE = {Spin.NONE: [0, 1, 2, 4], Spin.MINI: [0, 1], Spin.FULL: [2, 4, 6]}
CELLS = [(spin, n, attack) for spin, row in TABLE.items() for n, attack in enumerate(row, start=1)]
COMBOS = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]
OPEN = "#########."


def best_clear(game):
    """Play the placement, without a hold, that clears the most rows."""

    def merit(placement):
        clear = game.copy().place(placement)
        return len(clear.rows), clear.points

    return game.place(max((p for p in game.placements() if not p.holds), key=merit))


def drop(game):
    """Lock a piece as low as it can go without clearing a row."""
    quiet = (p for p in game.placements() if not p.holds and not game.copy().place(p).rows)
    game.place(min(quiet, key=lambda placement: (placement.piece.bottom, placement.piece.x)))


def holes(game):
    """Of the garbage rows, the oldest first."""
    rows = [row for row in game.stack if row.count("#") == game.columns - 1]
    return [next(x for x, mark in enumerate(row) if mark != "#") for row in rows]


@pytest.mark.parametrize(("spin", "rows", "attack"), CELLS)
def test_each_cell_of_the_table_with_each_bonus(spin, rows, attack):
    clear = Clear(tuple(range(rows)), spin, 0, 0, False, 0)
    for combo, bonus in enumerate(COMBOS):
        assert clear._replace(combo=combo).attack == attack + bonus
        assert clear._replace(combo=combo, back_to_back=3).attack == attack + bonus + 1
        assert clear._replace(combo=combo, back_to_back=1, perfect=True).attack == 10
    assert clear._replace(rows=()).attack == 0


@pytest.mark.parametrize(
    ("stack", "kind", "spin", "rows", "attack"),
    [
        *[
            ([OPEN] * n + [".#########"], "I", Spin.NONE, n, TABLE[Spin.NONE][n - 1])
            for n in (3, 4)
        ],
        (["########..", ".#########"], "O", Spin.NONE, 1, 0),
        (["########..", "########..", ".#########"], "O", Spin.NONE, 2, 1),
        ([".#########"], "T", Spin.MINI, 1, 0),
        (["##........", "#...######", "##.######."], "T", Spin.FULL, 1, 2),
        (["##........", "#...######", "##.#######"], "T", Spin.FULL, 2, 4),
        (
            ["##........", "#.........", "#.########", "#..#######", "#.########"],
            "T",
            Spin.FULL,
            3,
            6,
        ),
        ([OPEN] * 4, "I", Spin.NONE, 4, 10),
    ],
)
def test_real_clears_attack_by_the_table(stack, kind, spin, rows, attack):
    clear = best_clear(Game(stack=stack, queue=kind))
    assert (clear.spin, len(clear.rows), clear.attack) == (spin, rows, attack)


def test_back_to_back_adds_one_and_outlasts_a_lock_that_ends_the_combo():
    game = Game(stack=[OPEN] * 15, queue="IIOII")
    assert [best_clear(game).attack for _ in range(2)] == [4, 5]
    assert (game.combo, game.back_to_back) == (2, 2)
    drop(game)
    assert (game.combo, game.back_to_back) == (0, 2)
    assert [best_clear(game).attack for _ in range(2)] == [5, 2]
    assert (game.combo, game.back_to_back) == (2, 0)


def test_a_long_combo():
    game = Game(columns=5, stack=["....#"] * 15, queue="I" * 14)
    assert [best_clear(game).attack for _ in COMBOS] == COMBOS


def test_an_attack_cancels_the_oldest_garbage_first():
    game = Game(stack=["LLLLLLLLL."] * 5, queue="IO", seed=1)
    uncancelled = Game(seed=1)
    for rows in (3, 3, 1):
        game.receive(rows, delay=0)
        uncancelled.receive(rows, delay=0)
    drop(uncancelled)
    assert len(set(holes(uncancelled))) > 1
    assert (best_clear(game).attack, game.pending, holes(game)) == (4, 3, [])
    drop(game)
    assert (game.pending, holes(game)) == (0, holes(uncancelled)[4:])


def test_an_attack_larger_than_the_garbage_cancels_all_of_it():
    game = Game(stack=[OPEN] * 5, queue="I")
    game.receive(3)
    assert (best_clear(game).attack, game.pending) == (4, 0)


@pytest.mark.parametrize(("waited", "risen"), [(0, 0), (499, 0), (500, 2)])
def test_garbage_waits_half_a_second_and_then_for_a_lock(waited, risen):
    game = Game(seed=1)
    game.receive(2)
    game.advance(waited)
    assert (game.pending, game.stack) == (2, ())
    drop(game)
    assert (len(holes(game)), game.pending) == (risen, 2 - risen)
    rises = [event.distance for event in game.advance(0) if event.kind is EventKind.GARBAGE_ROSE]
    assert rises == ([risen] if risen else [])


def test_eight_rows_rise_at_a_time_and_an_attack_keeps_its_hole():
    game = Game(seed=1)
    game.receive(11, delay=0)
    drop(game)
    assert (len(holes(game)), game.pending) == (8, 3)
    drop(game)
    assert (holes(game), game.pending) == ([holes(game)[0]] * 11, 0)


def test_holes_follow_the_seed_and_leave_the_pieces_alone():
    def played(seed, rows):
        game, kinds = Game(seed=seed), []
        for _ in range(8):
            game.receive(rows, delay=0)
            kinds.append(game.piece.kind)
            drop(game)
        return [*kinds, *game.queue], holes(game)

    pieces, first_holes = played(1, 1)
    assert (pieces, []) == played(1, 0)
    assert played(1, 1)[1] == first_holes != played(2, 1)[1]
    assert len(set(first_holes)) > 2


@pytest.mark.parametrize(("rows", "ending"), [(2, None), (3, Ending.PUSHED_OUT)])
def test_a_block_pushed_out_of_the_well_ends_the_game(rows, ending):
    game = Game(stack=["#........."] * 38, piece=Piece("O", "0", 4, 0))
    game.receive(rows, delay=0)
    game.tap(Action.HARD_DROP)
    assert game.ending is Replay.from_json(Replay.of(game).to_json()).play().ending is ending


def test_garbage_that_blocks_the_next_piece_ends_the_game():
    game = Game(stack=["....##...."] * 15, piece=Piece("O", "0", 0, 0))
    game.receive(8, delay=0)
    game.tap(Action.HARD_DROP)
    assert game.ending is Ending.BLOCK_OUT


def play(game, seed, turns):
    rng = random.Random(seed)
    for _ in range(turns):
        game.receive(rng.randrange(4), delay=rng.choice([0, 500]))
        game.advance(rng.randrange(400))
        if game.can_undo and (game.over or rng.random() < 0.2):
            game.undo()
        elif not game.over:
            game.place(rng.choice(game.placements()))
    return game


@pytest.mark.parametrize("mode", ["marathon", "zen", "practice"])
def test_a_game_with_garbage_replays_resumes_and_copies(mode):
    game = play(Game(mode=mode, seed=4, rows=40), 1, 15)
    before = str(game)
    resumed = play(Replay.from_json(Replay.of(game).to_json()).play(), 2, 25)
    twin = play(game.copy(), 2, 25)
    assert "#" in before
    assert str(game) == before != str(twin)
    assert str(play(game, 2, 25)) == str(resumed) == str(twin)
    assert len({Replay.of(each).to_json() for each in (game, resumed, twin)}) == 1
    assert str(Replay.of(game).play()) == str(game)


def test_undo_puts_risen_garbage_back_to_wait():
    game = Game(mode="practice", seed=1)
    game.receive(3, delay=0)
    before = str(game)
    drop(game)
    after = str(game)
    game.undo()
    assert (str(game), game.pending) == (before, 3)
    drop(game)
    assert str(game) == after


def test_a_key_that_ended_a_practice_game_works_again_after_an_undo():
    game = Game(mode="practice", seed=1)
    while not game.over:
        game.press(Action.HARD_DROP)
        game.release(Action.HARD_DROP)
    game.undo()
    game.press(Action.HARD_DROP)
    assert game.over
    assert Replay.of(game).play().pieces == game.pieces


def test_a_replay_with_garbage_names_the_format_that_has_it():
    game = Game(seed=1)
    game.receive(1)
    document = json.loads(Replay.of(game).to_json())
    assert (document["version"], document["inputs"]) == (2, [[0, "receive", [1, 500]]])


@pytest.mark.parametrize("attack", [(-1, 0), (1.5, 0), (True, 0), (1, -1), (1, 10**9), (999, 0)])
def test_a_bad_attack_is_refused_by_a_game_and_in_a_replay(attack):
    game = Game(seed=1)
    game.receive(2)
    with pytest.raises(ValueError, match=r"whole number|1,000 rows"):
        game.receive(*attack)
    assert game.pending == 2
    document = json.loads(Replay.of(game).to_json())
    document["inputs"].append([0, "receive", attack])
    with pytest.raises(ReplayError, match="damaged"):
        Replay.from_json(json.dumps(document)).play()
