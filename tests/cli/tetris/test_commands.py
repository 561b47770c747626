import sqlite3
from contextlib import closing

import pytest


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "needs a display or an interactive terminal"),
        (["--rows", "5"], "from 6 to 60"),
        (["--level", "0"], "from 1 to 20"),
        (["--mode", "zen", "--level", "3"], "only marathon"),
        (["--lines", "0"], "from 1 to 1,000"),
        (["--mode", "ultra", "--lines", "20"], "only sprint and dig"),
        (["--fumen", "nonsense"], "not a fumen"),
        (["--mode", "dig", "--fumen", "v115@vhAAgH"], "sets up practice"),
        (["--mode", "dig", "--queue", "T"], "--queue sets up practice"),
        (["--queue", "TX"], "'X' is not a piece"),
        (["--mode", "zen", "--opponent", "best"], "is for versus"),
        (["--opponent", "no-such-bot"], "give a command, human, or one of beginner"),
        (["--opponent", "human", "--autoplay"], "needs a bot"),
        (["replay", "missing.json"], "No such file"),
        (["replay", __file__, "--check"], "not a replay"),
    ],
)
def test_mistakes_name_their_cause(fourfall, arguments, message):
    done = fourfall("tetris", *arguments)
    assert (done.status != 0, message in done.err) == (True, True)


def test_an_oversized_replay_is_refused(fourfall, tmp_path):
    (tmp_path / "big.json").write_bytes(b" " * (21 << 20))
    assert "limit of 20 MB" in fourfall("tetris", "replay", tmp_path / "big.json").err


@pytest.mark.parametrize("form", [[], ["--json"]])
@pytest.mark.parametrize(
    ("statement", "cause"),
    [("BEGIN EXCLUSIVE", "is locked"), ("PRAGMA user_version = 3", "newer fourfall")],
)
def test_scores_that_cannot_be_read_name_the_cause(fourfall, home, statement, cause, form):
    home.mkdir()
    with closing(sqlite3.connect(home / "games.sqlite")) as other:
        other.execute(statement)
        done = fourfall("tetris", "scores", *form)
    assert (done.status, done.out, done.err.count("\n")) == (1, "", 1)
    assert cause in done.err
