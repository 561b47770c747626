"""The finder of perfect clears, held against the real engine, and its queue patterns."""

import random
import threading
from functools import cache
from itertools import islice

import pytest

from fourfall.tetris import Action, Game, perfect_clears
from fourfall.tetris.moves.patterns import Pattern
from fourfall.tetris.moves.perfect import Finder
from fourfall.tetris.rules.pieces import ANTICLOCKWISE, CLOCKWISE, KINDS, Piece
from fourfall.tetris.rules.stack import Stack, well_of

OPENER = ["####....##", "####...###", "####..####", "####...###"]


@pytest.fixture(scope="module")
def finder():
    return Finder()


@cache
def rests(stack, kind):
    """By the engine's own turns, one place at a time, with no half turn."""
    seen = {Piece(kind, "0", 1, len(stack.rows) + 1)}
    waiting, found = list(seen), {}
    for piece in waiting:
        _, state, x, y = piece
        moved = [Piece(kind, state, x + dx, y + dy) for dx, dy in ((-1, 0), (1, 0), (0, -1))]
        if not stack.fits(moved[-1]):
            found[piece.cells] = piece
        turns = (stack.turned(piece, quarters) for quarters in (CLOCKWISE, ANTICLOCKWISE))
        for after in [*filter(stack.fits, moved), *(turn[0] for turn in turns if turn)]:
            if after not in seen and after.y <= len(stack.rows) + 1:
                seen.add(after)
                waiting.append(after)
    return found.values()


def brute_force(stack, lines, pieces):
    """Every way, as the kinds and cells of its steps. Either of the first two can be played."""
    if not lines:
        return {()}
    ways = set()
    for index, kind in enumerate(pieces[:2]):
        for piece in rests(stack, kind):
            if max(y for _, y in piece.cells) < lines:
                after, cleared = stack.with_piece(piece)
                later = brute_force(
                    after, lines - len(cleared), pieces[:index] + pieces[index + 1 :]
                )
                ways |= {((kind, piece.cells), *way) for way in later}
    return ways


def random_setup(chance):
    """Three pieces are dug out of full rows, so that tucks and spins are common."""
    columns = chance.choice([4, 4, 5, 5, 6, 10, 15])
    left, kinds, empty = chance.randrange(columns - 3), [], set()
    while len(kinds) < 3:
        x, y = left + chance.randint(-1, 2), chance.randint(-1, 3)
        piece = Piece(chance.choice(KINDS), chance.choice("0R2L"), x, y)
        is_inside = all(0 <= x < columns and 0 <= y < min(6, 60 // columns) for x, y in piece.cells)
        if is_inside and not empty & piece.cells:
            kinds.append(piece.kind)
            empty |= piece.cells
    heights = sorted({y for _, y in empty}, reverse=True)
    queue = chance.sample([*kinds, chance.choice(KINDS)], 4)
    return ["".join("#."[(x, y) in empty] for x in range(columns)) for y in heights], "".join(queue)


def test_the_ways_are_exactly_those_of_a_brute_force(finder):
    chance, solvable = random.Random(1), 0
    for _ in range(50):
        rows, queue = random_setup(chance)
        stack = Stack.of(well_of(22, len(rows[0])), rows[::-1])
        held, coming = (queue[0], queue[1:]) if chance.random() < 0.5 else (None, queue)
        ways = list(finder.ways(rows, coming, held, len(rows)))
        found = [tuple((piece.kind, piece.cells) for piece, _ in way) for way in ways]
        assert set(found) == brute_force(stack, len(rows), queue), (rows, queue)
        assert len(found) == len(set(found))
        solvable += bool(found)
    assert 5 < solvable < 45


@pytest.mark.parametrize("level", [1, 20])
def test_every_way_plays_in_the_real_game(finder, level):
    chance, played = random.Random(level), 0
    for _ in range(40):
        rows, queue = random_setup(chance)
        game = Game(stack=rows, queue=queue, columns=len(rows[0]), level=level, seed=1)
        if chance.random() < 0.3:
            game.tap(Action.HOLD)
        for _ in range(chance.choice([0, 0, 30])):
            game.tap(Action.SOFT_DROP)
        for way in islice(perfect_clears(game, len(rows), finder=finder), 3):
            copy = game.copy()
            assert [copy.place(placement) for placement in way][-1].perfect
            assert not copy.stack
            played += 1
    assert played > 10


def test_a_used_hold_is_not_used_again_and_the_held_piece_can_come_last(finder):
    rows = ["######...."]
    assert [step.holds for way in finder.ways(rows, "O", "I", 1) for step in way] == [True]
    assert not list(finder.ways(rows, "O", "I", 1, can_hold=False))
    ways = finder.ways(["######...."] * 2, "O", "O", 2)
    assert {tuple(step.holds for step in way) for way in ways} == {(False, True)}


def test_a_game_in_its_countdown_has_its_ways():
    game = Game(stack=OPENER, queue="ILSJIOTZ", countdown=1000)
    (way,) = perfect_clears(game)
    game.advance(1000)
    assert [game.place(placement) for placement in way][-1].perfect


@pytest.mark.parametrize("threads", [1, 3])
def test_counts_are_those_that_players_know(finder, threads):
    assert 840 - len(finder.failures(OPENER, Pattern.parse("*p4"), threads=threads)) == 514
    with_i = ["###.....##", "###....###", "###...####", "###....###"]
    assert 840 - len(finder.failures(with_i, Pattern.parse("*p4"), "I", threads=threads)) == 711


def test_a_pattern_fails_where_its_single_queues_do(finder):
    rows, pattern = ["#####....."] * 4, Pattern.parse("[SZ],*p4")
    failed = [queue for queue in pattern if not next(finder.ways(rows, queue), None)]
    assert 0 < len(failed) < len(pattern)
    assert finder.failures(rows, pattern, threads=2) == failed


def test_a_limit_on_nodes_does_not_depend_on_earlier_searches(finder):
    def ways(nodes):
        return list(finder.ways(["####......"] * 4, "TILJSZO", nodes=nodes)), finder.gave_up

    some = ways(300)
    every, gave_up = ways(None)
    assert ways(300) == some
    assert (some[1], gave_up) == (True, False)
    assert some[0] == every[: len(some[0])] != every


class StopsAtThirdLook:
    looks = 0

    def is_set(self):
        self.looks += 1
        return self.looks >= 3


def test_a_search_can_be_stopped_and_leaves_no_thread(finder):
    before = threading.active_count()
    finder.failures([], Pattern.parse("SZSZSZSZ*p7"), lines=6, stop=StopsAtThirdLook())
    assert finder.gave_up
    assert not list(finder.ways([], "SZ" * 7 + "S", lines=6, stop=StopsAtThirdLook()))
    assert finder.gave_up
    for thread in threading.enumerate():
        if thread.name == "fourfall":
            thread.join(5)
    assert threading.active_count() <= before


def test_a_well_that_is_too_large_is_refused():
    with pytest.raises(ValueError, match="at most 60 cells"):
        perfect_clears(Game(columns=16))
    with pytest.raises(ValueError, match="from 1 to 6"):
        perfect_clears(Game(), 7)


@pytest.mark.parametrize(
    ("text", "size", "member"),
    [("t, [sz]", 2, "TZ"), ("[^T]*", 42, "LL"), ("I,*p4", 840, "IITOZ"), ("[LJS]!O", 6, "SJLO")],
)
def test_patterns(text, size, member):
    pattern = Pattern.parse(text)
    assert len(pattern) == len(set(pattern)) == size
    assert {member, pattern.sample(random.Random(1))} <= set(pattern)


@pytest.mark.parametrize("text", ["", "X", "T,,I", "[SZ", "*p8", "*p0", "[^IOTSZJL]", "T" * 501])
def test_bad_patterns(text):
    with pytest.raises(ValueError, match=r"pattern|piece"):
        Pattern.parse(text)
