"""The runner's limits, as a checker of any program would use them."""

import sys
from pathlib import Path

import pytest

from fourfall.arena.process import Clock, ForfeitError, Process, ProcessLimits


def python(source, **options):
    return Process([sys.executable, "-c", source], is_quiet=True, **options)


def read_to_the_end(process):
    clock = Clock(20)
    while True:
        process.receive(clock)


def test_it_runs_in_a_folder_and_keeps_its_last_words(tmp_path):
    source = "import os, sys; print(os.getcwd()); print(sys.stdin.read(), end=''); sys.exit('oh')"
    with python(source, folder=tmp_path) as process:
        process.send(b"no line break")
        process.close_input()
        assert Path(process.receive(Clock(20)).decode().strip()).samefile(tmp_path)
        assert process.receive(Clock(20)) == b"no line break"
        with pytest.raises(ForfeitError, match="exited with status 1"):
            process.receive(Clock(20))
    assert (process.status, process.errors.strip()) == (1, b"oh")


@pytest.mark.parametrize(
    ("source", "limits", "cause"),
    [
        ("9**9**9**9", ProcessLimits(seconds=0.2), "ran for more than 0.2 s"),
        ("held = b'x' * 90_000_000; input()", ProcessLimits(memory_mb=50), "more than 50 MB"),
        ("while True: print(1)", ProcessLimits(output_bytes=999), "more than 999 bytes"),
        ("while True: print(1, end='')", ProcessLimits(output_bytes=999), "more than 999 bytes"),
        (
            "import os\nwhile True: os.write(2, b'x')",
            ProcessLimits(output_bytes=9),
            "more than 9 bytes",
        ),
    ],
)
def test_a_limit_ends_it_with_the_cause(source, limits, cause):
    with python(source, limits=limits) as process, pytest.raises(ForfeitError, match=cause):
        read_to_the_end(process)


def test_a_program_that_cannot_start_forfeits(tmp_path):
    with Process([str(tmp_path / "none")]) as process, pytest.raises(ForfeitError, match="started"):
        read_to_the_end(process)
