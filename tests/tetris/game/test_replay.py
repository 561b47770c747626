import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fourfall.tetris import Action, Game, Handling, Mode, Replay, ReplayError
from fourfall.tetris.game.replay import FORMAT_VERSION
from fourfall.tetris.rules.setup import RULES_VERSION

handlings = st.builds(
    Handling,
    das=st.sampled_from([0, 50, 167]),
    arr=st.sampled_from([0, 1, 33]),
    soft_drop_factor=st.sampled_from([1, 20, None]),
)
setups = st.fixed_dictionaries(
    {
        "seed": st.integers(0, 999),
        "rows": st.integers(6, 24),
        "columns": st.integers(4, 12),
        "handling": handlings,
        "countdown": st.sampled_from([0, 300]),
    }
).flatmap(
    lambda setup: st.one_of(
        st.sampled_from(Mode).map(lambda mode: setup | {"mode": mode}),
        st.integers(1, 20).map(lambda level: setup | {"level": level}),
    )
)


def play(setup, frame, check=lambda game: None):
    """Mash keys, with time cut into frames of one length."""
    game, rng, events = Game(**setup), random.Random(setup["seed"]), []
    for _ in range(150):
        whole, rest = divmod(rng.choice([0, 1, 33, 100, 167, 600]), frame)
        for step in [frame] * whole + [rest]:
            events += game.advance(step)
            check(game)
        getattr(game, rng.choice(["press", "release", "tap"]))(rng.choice(list(Action)))
        if rng.random() < 0.03:
            game.set_handling(Handling(das=rng.randrange(99), arr=rng.randrange(3)))
        if rng.random() < 0.03 and game.can_undo:
            game.undo()
    return game, events + game.advance(0)


def state(game):
    return game.stack, game.piece, game.queue, game.held, game.score, game.time, game.ending


@given(setups, st.sampled_from([3, 7, 16]))
def test_frame_rate_changes_nothing(setup, frame):
    (slow, slow_events), (fast, fast_events) = play(setup, 10_000), play(setup, frame)
    assert (state(slow), slow_events) == (state(fast), fast_events)


@given(setups)
def test_no_piece_overlaps(setup):
    def check(game):
        rows = game.stack[::-1]
        for x, y in [] if game.over else game.piece.cells:
            assert 0 <= x < game.columns
            assert y >= len(rows) or (y >= 0 and rows[y][x] == ".")

    play(setup, 50, check)


@given(st.integers(0, 999))
def test_no_piece_stalls_for_ever(seed):
    rng = random.Random(seed)
    stack = ["".join(rng.choices(".#", k=4)) + "....#." for _ in range(6)]
    game = Game(stack=stack, seed=seed, level=5)
    moves = [Action.LEFT, Action.RIGHT, Action.TURN_CW, Action.TURN_CCW, Action.TURN_HALF]
    routine = rng.choices(moves, k=rng.randint(1, 6))
    for step in range(2_000):
        game.tap(routine[step % len(routine)])
        game.advance(60)
        if game.pieces:
            break
    assert game.pieces


@given(setups)
def test_a_replay_reproduces_its_game(setup):
    game, _ = play(setup, 16)
    again = Replay.from_json(Replay.of(game).to_json()).play()
    assert state(again) == state(game)
    assert Replay.of(again) == Replay.of(game)


def test_a_replay_goes_on_past_a_won_marathon():
    game = Game(columns=4, queue="I" * 200, level=13)
    while not game.over:
        game.advance(777)
    game.keep_going()
    game.advance(3_000)
    assert Replay.of(game).play().lines == game.lines > 150


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "other"}, "not a fourfall Tetris replay"),
        ({"version": FORMAT_VERSION + 1}, "needs a newer fourfall"),
        ({"rules": RULES_VERSION + 1}, "needs a newer fourfall"),
        ({"inputs": []}, "damaged: it records score"),
        ({"inputs": [[0, "__init__", None]]}, "is not an input"),
        ({"inputs": [[0, "undo", None]]}, "nothing to undo"),
        ({"duration": 10**12}, "longer than the limit"),
        ({"setup": {}}, "missing required field `mode`"),
        ({"duration": True}, "Expected `int`, got `bool`"),
    ],
)
def test_damaged_and_foreign_replays_are_refused(change, message):
    game = Game(seed=1)
    game.tap(Action.HARD_DROP)
    document = json.loads(Replay.of(game).to_json()) | change
    with pytest.raises(ReplayError, match=message):
        Replay.from_json(json.dumps(document)).play()


def test_a_long_replay_can_be_played_on_and_saved_again():
    game = Game(mode="zen", seed=1)
    for _ in range(300):
        game.tap(Action.HARD_DROP)
    again = Replay.from_json(Replay.of(game).to_json()).play()
    for each in (game, again):
        each.advance(50)
        each.tap(Action.LEFT)
    assert Replay.of(again).to_json() == Replay.of(game).to_json()


def test_a_replay_that_goes_on_after_game_over_is_refused():
    game = Game(seed=1)
    while not game.over:
        game.tap(Action.HARD_DROP)
    document = json.loads(Replay.of(game).to_json()) | {"duration": 5}
    with pytest.raises(ReplayError, match="goes on after its game ends"):
        Replay.from_json(json.dumps(document)).play()


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=6,
)


@given(st.data())
def test_any_value_in_any_field_plays_or_is_refused(data):
    document = json.loads(Replay.of(Game(seed=1)).to_json())
    part = data.draw(st.sampled_from([document, document["setup"], document["result"]]))
    part[data.draw(st.sampled_from(sorted(part)))] = data.draw(json_values)
    try:
        game = Replay.from_json(json.dumps(document)).play()
    except ReplayError:
        return
    assert game.pieces == 0
