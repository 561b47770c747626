"""The download's program stands in for Python. scripts/check_app.py tries a real build."""

import subprocess
import sys

import pytest
from support import ROOT

from fourfall import __version__
from fourfall._support.interpreter import python_command


def launch(*arguments):
    command = [sys.executable, ROOT / "scripts/app/launcher.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def test_it_runs_a_module_as_python_would():
    done = launch(*python_command("fourfall", "--version")[1:])
    assert (done.returncode, done.stdout) == (0, f"fourfall {__version__}\n")


def test_it_runs_a_script_as_python_would(tmp_path):
    script = tmp_path / "two words.py"
    script.write_text("import sys\nprint(__name__, sys.argv[1:])\nexit(3)")
    done = launch(*python_command(script, "-m", "a b")[1:])
    assert (done.returncode, done.stdout) == (3, "__main__ ['-m', 'a b']\n")


@pytest.mark.parametrize("arguments", [["-P", "-m"], ["-I", "script.py"]])
def test_anything_else_is_for_the_command_line(arguments):
    done = launch(*arguments)
    assert done.returncode == 2
    assert "No such option" in done.stderr
