"""What only a real process shows: signals, pipes, imports and the disk cache."""

import os
import signal
import subprocess
from subprocess import PIPE

import pytest
from support import COMMAND, posix_only

from fourfall import __version__

PATIENCE = 60


def run(*arguments, typed="", **environment):
    return subprocess.run(
        [*COMMAND, *arguments],
        input=typed,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


def test_version():
    assert run("--version").stdout == f"fourfall {__version__}\n"


def test_bare_command_without_a_screen_runs_the_demo():
    done = run()
    assert (done.returncode, "Try these" in done.stdout) == (0, True)


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["connect4", "--console"],
        ["connect4", "analyze", "4453"],
        ["date", "weekday", "today"],
    ],
)
def test_light_commands_load_nothing_heavy(arguments):
    imports = run(*arguments, typed="4 4\n0\n", PYTHONPROFILEIMPORTTIME="1").stderr
    modules = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "click" in modules
    assert not modules & {"numba", "numpy", "pygame", "rich"}


def test_it_compiles_once_and_says_so(home):
    def solve():
        done = run("connect4", "solve", "--rows", "4", "--columns", "4", "", NUMBA_CACHE_DIR="")
        assert "Draw" in done.stdout
        return "Compiling" in done.stderr

    assert [solve(), solve()] == [True, False]
    assert len(list((home / "cache").glob("probe*"))) == 1


@posix_only
def test_ctrl_c_in_the_middle_of_a_search():
    size = ["--columns", "8", "--rows", "7"]
    command = [*COMMAND, "connect4", "solve", *size, "44553", ""]
    with subprocess.Popen(command, stdout=PIPE, stderr=PIPE, text=True) as process:
        process.stdout.readline()  # the second position would take hours
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=PATIENCE)
    assert (process.returncode, "Traceback" in errors) == (130, False)


def test_each_line_is_answered_as_it_arrives_and_a_closed_pipe_is_quiet():
    command = [*COMMAND, "connect4", "solve", "--file", "-"]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, bufsize=0) as process:
        process.stdin.write(b"121212\n")
        assert process.stdout.readline().split() == [b"121212", b"18"]
        process.stdout.close()
        process.stdin.write(b"121212\n")
        assert process.wait(PATIENCE) != 0
        assert b"Error" not in process.stderr.read()


def test_appending_to_the_input_is_refused(tmp_path):
    (path := tmp_path / "positions").write_text("44\n")
    with path.open("a") as file:
        command = [*COMMAND, "connect4", "solve", "--file", path]
        assert subprocess.run(command, stdout=file, stderr=PIPE, timeout=PATIENCE).returncode == 1
    assert path.read_text() == "44\n"


def test_tab_completion():
    words = {"COMP_WORDS": "fourfall connect4 an", "COMP_CWORD": "2"}
    assert "analyze" in run(_FOURFALL_COMPLETE="bash_complete", **words).stdout
