"""The pool's promises, with jobs that wait for files instead of thinking."""

import asyncio
import json
import multiprocessing

import pytest
from worker_jobs import Errand

from fourfall.connect4 import Position, Rules, Solver
from fourfall.net.server import pool as pool_module
from fourfall.net.server.pool import Lane, Pool
from fourfall.net.server_messages import RefusedError


async def refusal(asking):
    with pytest.raises(RefusedError) as raised:
        await asking
    return raised.value.refusal.code


def test_a_pool_is_fair_bounded_and_mends_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(pool_module, "MOST_WORKERS", 1)
    monkeypatch.setattr(pool_module, "MOST_JOBS", 4)
    monkeypatch.setattr(pool_module, "MOST_FROM_ADDRESS", 3)
    pool, gate, others = Pool(), tmp_path / "gate", set(multiprocessing.active_children())

    async def ask(address, job=None):
        task = asyncio.create_task(pool.run(job or Errand(), address))
        await asyncio.sleep(0)
        return task

    async def scenario():
        endless = await ask("class", Errand(gate, is_long=True))
        while not (gate.exists() or endless.done()):
            await asyncio.sleep(0.01)
        assert await refusal(await ask("class", Errand(is_long=True))) == "limit"
        first, dropped = await ask("class"), await ask("class", Errand(tmp_path / "dropped"))
        assert await refusal(await ask("class")) == "limit"
        neighbour = await ask("home")
        assert await refusal(await ask("club")) == "busy"
        await pool.run(Errand(lane=Lane.QUICK), "class")  # A move waits for none of them.
        dropped.cancel()
        endless.cancel()
        assert json.loads(await neighbour) <= json.loads(await first)
        assert not (tmp_path / "dropped").exists()
        assert await refusal(await ask("home", Errand(is_fatal=True))) == "busy"
        monkeypatch.setattr(pool_module, "CREDIT_SECONDS", 0)
        monkeypatch.setattr(pool_module, "LONG_JOB_SHARE", 1e-6)
        await pool.run(Errand(is_long=True), "home")
        assert await refusal(await ask("home", Errand(is_long=True))) == "limit"

    try:
        asyncio.run(asyncio.wait_for(scenario(), 60))
    finally:
        pool.close()
    assert set(multiprocessing.active_children()) <= others


def test_a_solver_can_be_kept_from_compiling_other_sizes(monkeypatch):
    solver = Solver(threads=1)
    solver.dispatcher.only_exact_for = Rules()
    monkeypatch.delattr("fourfall.connect4.solving.exact.engine.ExactEngine")
    assert len(solver.analyze(Position(Rules(columns=9, rows=8)), nodes=1_000)) == 9
