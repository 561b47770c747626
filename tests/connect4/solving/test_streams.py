"""A search leaves the standard streams of the program that calls it alone."""

import subprocess
import sys

# Windows usually has colorama, whose `init` replaces sys.stdout. This stand-in counts the calls.
PROGRAM = """
import sys
from unittest.mock import Mock

class NoCodes:
    def __getattr__(self, name):
        return ""

colorama = sys.modules["colorama"] = Mock(__version__="0.4.6", Fore=NoCodes(), Style=NoCodes())
from fourfall.connect4 import Position, Solver
print(Solver().solve(Position.parse("226744515337")), colorama.init.call_count, sep=", ")
"""


def test_colorama_is_never_started(monkeypatch):
    monkeypatch.delenv("NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING", raising=False)
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert done.stdout == "Win in 9, 0\n", done.stderr
