"""Labelling whole arrays gives what `analyze` gives, in the library and on the command line."""

import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from fourfall.connect4 import NotationError, Position, Rules, Solver
from fourfall.envs import connect4_env


def late_positions(count, rules=None, fewest=22):
    """They include finished games, wins at once and full columns."""
    chance, found = random.Random(1), []
    while len(found) < count:
        position = Position(rules)
        while not position.outcome:
            children = [position.play(column) for column in position.legal_moves]
            position = chance.choice([each for each in children if not each.outcome] or children)
            found += [position] * (position.ply >= fewest)
    return found[:count]


def scores_of(position, solver):
    verdicts = solver.analyze(position)
    columns = range(position.rules.columns)
    return [verdicts[column].score if column in verdicts else None for column in columns]


POSITIONS = [Position.parse("4453"), *late_positions(150)]


@pytest.mark.parametrize("threads", [1, 2])
def test_it_agrees_with_analyze(threads):
    solver, done = Solver(threads=threads), []
    expected = [scores_of(position, solver) for position in POSITIONS]
    scores = solver.analyze_array(np.array(POSITIONS), on_progress=done.append)
    assert (scores.tolist(), done[-1]) == (expected, len(POSITIONS))
    with ThreadPoolExecutor(2) as pool:
        signs = solver.analyze_array(POSITIONS, weak=True, executor=pool)
    assert signs.tolist() == np.sign(scores).tolist()


def test_other_rules_and_no_boards():
    rules, solver = Rules(columns=4, rows=3, connect=3), Solver(threads=1)
    positions = late_positions(10, rules, fewest=4)
    expected = [scores_of(position, solver) for position in positions]
    assert solver.analyze_array(positions, rules).tolist() == expected
    assert solver.analyze_array(np.zeros((0, 6, 7))).shape == (0, 7)


@pytest.mark.parametrize(
    ("boards", "cause"),
    [
        (np.zeros((6, 7)), r"not \(6, 7\)"),
        (np.zeros((6, 7, 2)), "one observation"),
        (np.zeros((3, 2, 6, 7)), r"not \(3, 2, 6, 7\)"),
        ([np.zeros((6, 7)), np.eye(6, 7)], "board 1: a disc floats"),
    ],
)
def test_a_bad_array_is_refused(boards, cause):
    with pytest.raises(NotationError, match=cause):
        Solver().analyze_array(boards)


def test_boards_of_one_and_minus_one_and_observations_are_read():
    env, position = connect4_env(), Position()
    env.reset()
    for column in (0, 1, 0, 1, 2, 1, 2, 1):
        env.step(column)
        position = position.play(column)
        signed = np.choose(position.to_array(), [0, 1, -1])
        views = [env.observe(agent)["observation"] for agent in env.possible_agents]
        is_plain = position.ply % 2 or position.outcome  # Otherwise only the mover's view is.
        for cells in (signed, views[0], *([-signed, views[1]] if is_plain else [])):
            assert Position.from_array(cells) == position


def test_the_commands_read_and_write_npy(fourfall, tmp_path):
    boards, solver = np.array(POSITIONS[:20]), Solver(threads=1)
    expected = solver.analyze_array(boards).astype(float).filled(np.nan)
    boards[3], expected[3] = np.eye(6, 7), np.nan
    np.save(source := tmp_path / "boards.npy", boards)
    output = tmp_path / "scores.npy"
    done = fourfall("connect4", "analyze", "--file", source, "--output", output)
    assert (done.status, "board 3: a disc floats" in done.err) == (1, True)
    np.testing.assert_array_equal(np.load(output), expected)
    assert fourfall("connect4", "solve", "4453", "1", "--weak", "--output", output).status == 0
    assert np.load(output).tolist() == [-1, 1]
    assert fourfall("connect4", "solve", "--file", source).out.splitlines()[0].endswith(" -2")
    source.write_bytes(source.read_bytes()[:-9])
    assert "not a whole .npy file" in fourfall("connect4", "solve", "--file", source).err
