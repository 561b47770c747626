"""Input far past each limit is refused, in a process with a cap on its memory."""

import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import COMMAND

CAP_BYTES, HUGE = 400 << 20, str(10**15)


def cap_memory():
    import resource  # Windows has no such module.

    resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        (["connect4", "solve", "1", "--columns", HUGE], "from 1 to 32"),
        (["connect4", "solve", "1", "--connect", HUGE], "from 2 to 16"),
        (["connect4", "--console", "--rows", HUGE], "from 4 to 15"),
        (["tetris", "--columns", HUGE], "from 4 to 40"),
        (["date", "add", "today", "999999999 workdays"], "years 1 to 9999"),
        (["date", "calendar", "1", HUGE], "from 1 to 9999"),
        (["connect4", "solve", "--file", "long"], "limit of 1 MB"),
        (["date", "table", "long"], "limit of 1 MB"),
        (["tetris", "replay", "long", "--check"], "limit of 20 MB"),
    ],
)
def test_past_a_limit(arguments, limit, tmp_path):
    with (tmp_path / "long").open("wb") as file:
        file.write(b"4" * 1000)
        file.truncate(CAP_BYTES if "long" in arguments else 1000)
    done = subprocess.run(
        [*COMMAND, *arguments],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=60,
        preexec_fn=cap_memory if sys.platform == "linux" else None,  # Only Linux enforces it.
    )
    assert (done.returncode, limit in done.stderr) == (1, True), done.stderr


PIECES = [*',;\t"\r\n /-.é\x00', "\n", "2020-01-31", "25/12/2021", "1/2/2020", "date", "44"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(st.binary() | st.lists(st.sampled_from(PIECES)).map(lambda parts: "".join(parts).encode()))
def test_any_table_is_extended_or_refused(fourfall, data):
    done = fourfall("date", "table", "-", typed=data)
    assert "unexpected" not in done.err
    assert done.raw.count(b"\n") == data.count(b"\n") or (done.status, done.raw) == (1, b"")
