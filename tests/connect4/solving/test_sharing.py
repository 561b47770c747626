"""Copies, pickles, threads, forks, and arguments of other types."""

import copy
import multiprocessing
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import pytest
from support import posix_only

from fourfall.connect4 import Board, Computer, Grid, Position, Rules, Solver, review

PATIENCE = 60
DRAWN = Position.parse("274552224131661")
COPIERS = [copy.copy, copy.deepcopy, lambda original: pickle.loads(pickle.dumps(original))]


@contextmanager
def busy_solver():
    """A solver that another thread is in the middle of using, until the block ends."""
    solver, searching, done = Solver(threads=1, book=False), threading.Event(), threading.Event()

    def hold(progress):
        if progress.nodes:
            searching.set()
            done.wait()

    solver.solve(DRAWN, nodes=1)  # compiles
    options = {"stop": done, "on_progress": hold}
    thread = threading.Thread(target=solver.solve, args=[Position()], kwargs=options)
    thread.start()
    try:
        assert searching.wait(PATIENCE)
        yield solver
    finally:
        done.set()
        thread.join()


def stop_soon():
    stop = threading.Event()
    threading.Timer(0.1, stop.set).start()
    return stop


@pytest.mark.parametrize("limit", [lambda: {"seconds": 0.2}, lambda: {"stop": stop_soon()}])
def test_a_limited_search_ends_while_another_thread_has_the_solver(limit):
    with ThreadPoolExecutor() as pool, busy_solver() as solver:

        def answer(search):
            return pool.submit(search, Position(), **limit()).result(PATIENCE)

        assert not answer(solver.solve).exact
        assert list(answer(solver.analyze)) == list(range(7))
        assert answer(Computer(solver=solver).choose) in range(7)


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_child_forked_during_a_search_can_solve():
    with busy_solver() as solver:
        child = multiprocessing.get_context("fork").Process(
            target=lambda: os._exit(7 if solver.solve(DRAWN).score == 0 else 1)
        )
        child.start()
        child.join(PATIENCE)
        child.kill()
    assert child.exitcode == 7


@pytest.mark.parametrize("copier", COPIERS)
def test_a_solver_is_copied_as_its_settings(copier):
    assert copier(Solver()).solve(Position(), nodes=0).exact
    assert not copier(Solver(book=False)).solve(Position(), nodes=0).exact


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize("level", ["beginner", "casual"])
def test_a_copied_computer_is_independent(copier, level):
    def choices(computer):
        return [computer.choose(Position()) for _ in range(12)]

    original, twin = (Computer(level, seed=1, solver=Solver()) for _ in range(2))
    assert choices(original) == choices(twin)
    assert choices(copier(original)) == choices(original) == choices(twin)


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copied_board_or_grid_is_independent(copier):
    board, grid = Board(1, 1), Grid(1, 1)
    copier(board).add_move(0, "X")
    copier(grid).drop(0, "B")
    assert (board.data, grid[0, 0]) == ([[" "]], "*")


def test_numpy_integers_work_as_ints():
    one = np.int64(1)
    computers = Computer("beginner", seed=one), Computer("beginner", seed=1)
    assert all(len({c.choose(Position()) for c in computers}) == 1 for _ in range(12))
    position = Position(Rules(rows=np.uint8(6))).play(np.int8(3))
    assert position[np.int8(3), np.int8(0)] == "first"
    assert Solver(threads=one).solve(position, seconds=one, nodes=one).score == -1


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Computer(seed=[1]),
        lambda: Computer(solver="fast"),
        lambda: Position()[3],
        lambda: Position().play(np.float64(1)),
        lambda: Grid()[3],
        lambda: Solver().solve(Position(), stop=True),
        lambda: Solver().solve(Position(), on_progress=1),
        lambda: list(Solver().solve_many(Position().ply)),
        lambda: list(Solver().solve_many([Position()], 4)),
        lambda: review(Position.parse("4"), solver=4),
        lambda: review(Position.parse("4")).accuracy(1),
    ],
)
def test_a_wrong_type_is_a_value_error(mistake):
    with pytest.raises(ValueError, match=r"[,;] not "):
        mistake()


def test_time_is_read_from_the_fine_clock():
    """Windows' `monotonic` moves in coarse steps; here it does not move at all."""
    program = (
        "import time; time.monotonic = lambda: 0.0\n"
        "from fourfall.connect4.solving.budget import Budget\n"
        "budget = Budget(0.001); time.sleep(0.005); print(budget.remains())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
