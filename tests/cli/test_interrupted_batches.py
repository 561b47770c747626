"""Batches that meet another run, a time limit, a device or a failing scheduler."""

import os
import subprocess
from contextlib import contextmanager
from subprocess import PIPE
from threading import Timer
from time import sleep

import pytest
from support import COMMAND

PATIENCE = 60


@contextmanager
def solving(*arguments):
    """A run that reads positions from a pipe, and is killed if it hangs."""
    command = [*COMMAND, "connect4", "solve", "--file", "-", *arguments]
    with subprocess.Popen(command, stdin=PIPE, stderr=PIPE, text=True) as run:
        watchdog = Timer(PATIENCE, run.kill)
        watchdog.start()
        try:
            yield run
        finally:
            watchdog.cancel()
            run.kill()


def send(run, line):
    print(line, file=run.stdin, flush=True)


def wait_for_a_result(run, output):
    while run.poll() is None and not (output.exists() and output.stat().st_size):
        sleep(0.02)


@contextmanager
def local_cluster(workers):
    import dask
    from distributed import LocalCluster

    options = {"processes": False, "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(host="127.0.0.1", n_workers=workers, **options) as cluster:
        yield cluster
        with dask.config.set({"distributed.comm.timeouts.connect": "0.5s"}):
            cluster.close()  # it may try to reach a scheduler that the test has stopped


def test_a_second_run_on_one_file_is_refused_until_the_first_is_gone(fourfall, tmp_path):
    output = tmp_path / "out"
    second = ["connect4", "solve", "4", "1", "--output", output]
    with solving("--output", output) as first:
        send(first, "4")
        wait_for_a_result(first, output)
        refused = fourfall(*second)
        assert (refused.status, "another run is writing" in refused.err) == (1, True)
        assert output.read_text() == "4 -1\n"
    assert (fourfall(*second).status, output.read_text()) == (0, "4 -1\n1 2\n")


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_a_resumed_run_counts_the_unproven_lines(fourfall, tmp_path, form):
    command = ["connect4", "solve", "4", "274552224131661", "--output", tmp_path / "out", *form]
    assert [fourfall(*command, "--seconds", 0).status for _ in range(2)] == [0, 0]
    done = fourfall(*command)
    assert (done.status, "unproven lines remain from an earlier run: 1." in done.err) == (1, True)


def test_results_can_be_thrown_away(fourfall):
    assert fourfall("connect4", "solve", "4", "--output", os.devnull)[:3] == (0, "", "")


def test_a_stopped_scheduler_ends_the_run_and_it_can_be_resumed(fourfall, tmp_path):
    output = tmp_path / "out"
    with (
        local_cluster(1) as cluster,
        solving("--cluster", cluster.scheduler_address, "--output", output) as run,
    ):
        send(run, "4")
        wait_for_a_result(run, output)
        cluster.sync(cluster.scheduler.close)
        errors = run.communicate("1\n")[1]
    assert (run.returncode, len(errors.splitlines())) == (1, 1), errors
    assert "has stopped" in errors
    assert fourfall("connect4", "solve", "4", "1", "--output", output).status == 0
    assert output.read_text() == "4 -1\n1 2\n"


def test_it_says_that_it_waits_for_a_worker(tmp_path):
    output = tmp_path / "out"
    with (
        local_cluster(0) as cluster,
        solving("--cluster", cluster.scheduler_address, "--output", output) as run,
    ):
        send(run, "4")
        assert "has no workers" in run.stderr.readline()
        cluster.scale(1)
        run.communicate()
    assert (run.returncode, output.read_text()) == (0, "4 -1\n")
