"""What Windows' console and pipes do, simulated."""

import os
import subprocess
import sys

import pytest
import rich.console
from support import COMMAND


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_piped_byte_order_mark_is_obeyed_whatever_the_code_page(encoding):
    done = subprocess.run(
        [*COMMAND, "connect4", "--console"],
        input="4 4\r\n0\r\n1\r\n0\r\n1\r\n0\r\n1\r\n0\r\n".encode(encoding),
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert (done.returncode, b"X wins" in done.stdout) == (0, True)


@pytest.mark.parametrize("is_classic", [True, False])
def test_colour_codes_go_only_to_a_console_that_obeys_them(fourfall, monkeypatch, is_classic):
    fourfall("connect4", "analyze", "4")  # imports all that it needs, on the real system
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(rich.console, "detect_legacy_windows", lambda: is_classic)
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        done = fourfall("connect4", "analyze", "4")
    assert (done.status, "\x1b[" in done.out) == (0, not is_classic)
