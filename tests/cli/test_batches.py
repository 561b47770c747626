import sys

import pytest
from support import random_position

from fourfall.connect4 import Rules


@pytest.fixture
def positions(tmp_path):
    path = tmp_path / "positions.txt"
    path.write_text("".join(f"{random_position(Rules(), 12, seed)}\n" for seed in range(20)))
    return path


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_a_batch_killed_at_any_byte_resumes(fourfall, positions, tmp_path, form):
    output, command = tmp_path / "scores.txt", ["connect4", "solve", "--file", positions, *form]
    whole = fourfall(*command).raw
    for length in [*range(0, len(whole), len(whole) // 9), whole.index(b"\n"), len(whole)]:
        output.write_bytes(whole[:length])
        assert (fourfall(*command, "--output", output).status, output.read_bytes()) == (0, whole)


@pytest.mark.parametrize("text", ["my notes\n", "my notes"])
def test_other_files_are_not_overwritten(fourfall, positions, tmp_path, text):
    (tmp_path / "notes").write_text(text)
    command = ["connect4", "solve", "--file", positions, "--output"]
    assert "holds other results" in fourfall(*command, tmp_path / "notes").err
    assert "never overwritten" in fourfall(*command, positions).err
    assert (tmp_path / "notes").read_text() == text


def test_a_real_dask_cluster_gives_the_same_results(fourfall, positions):
    from distributed import LocalCluster

    command = ["connect4", "solve", "--file", positions]
    expected = fourfall(*command).out
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster:
        assert fourfall(*command, "--cluster", cluster.scheduler_address)[:2] == (0, expected)
        weak = fourfall(*command, "--weak", "--cluster", cluster.scheduler_address)
        assert weak[:2] == (0, fourfall(*command, "--weak").out)


def test_without_dask_it_says_how_to_install_it(fourfall, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "[cluster]" in fourfall("connect4", "solve", "4", "--cluster", "unused").err


def test_a_match_prints_its_score_with_an_interval(fourfall):
    done = fourfall("connect4", "match", "expert", "beginner", "--games", 4, "--seed", 1)
    assert "took 100% of the points (95% interval: 51% to 100%)" in done.out


def test_a_computer_takes_a_seat_in_the_console(fourfall):
    done = fourfall("connect4", "--console", "--position", "171717", "--first", "beginner")
    assert "X's choice: 0\n\nX wins" in done.out


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_results_for_other_rules_are_not_resumed(fourfall, tmp_path, form):
    command = ["connect4", "solve", "121212", "--output", tmp_path / "out", *form]
    assert [fourfall(*command, "--rows", 5).status for _ in range(2)] == [0, 0]
    assert "holds other results" in fourfall(*command).err


def test_results_of_a_longer_input_are_not_taken_for_this_ones(fourfall, tmp_path):
    (tmp_path / "out").write_text("4 -1\n1 2\n")
    assert "more results" in fourfall("connect4", "solve", "4", "--output", tmp_path / "out").err


def test_a_note_that_starts_like_a_result_is_kept(fourfall, tmp_path):
    (tmp_path / "note").write_text("44 my only note")
    assert fourfall("connect4", "solve", "44", "--output", tmp_path / "note").status == 1
    assert (tmp_path / "note").read_text() == "44 my only note"
