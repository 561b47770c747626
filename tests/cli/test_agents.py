"""Other people's agents, in `match` and `rate`."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from support import COMMAND, posix_only
from x_display import eventually

from fourfall.connect4 import Position, Solver

LEFTMOST = "return observation.board[: configuration.columns].index(0)"


@pytest.fixture
def agent(tmp_path):
    def write(*body):
        lines = [
            "import os, sys, time",
            "def agent(observation, configuration):",
            *(f"    {line}" for line in body),
        ]
        (tmp_path / "agent.py").write_text("\n".join(lines))
        return tmp_path / "agent.py"

    return write


def is_gone(process):
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return True
    status = Path(f"/proc/{process}/status")
    return status.exists() and "zombie" in status.read_text()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return 1 / 0", "raised ZeroDivisionError at line 3"),
        ("time.sleep(600)", "took more than 0.5 s"),
        ("return 0", "returned 0, which is a full column"),
        ("return 7", "returned 7, but columns are 0 to 6"),
        ("return '3'", "returned '3', which is not a whole number"),
        ("os._exit(3)", "ended its process, with status 3"),
        ("input()", "raised EOFError"),
    ],
)
def test_a_fault_loses_that_game_with_its_cause(fourfall, agent, body, cause):
    flags = "--games", 2, "--seconds", 0.5, "--connect", 7, "--seed", 1, "--json"
    done = fourfall("connect4", "match", "beginner", agent(body), *flags)
    record = json.loads(done.out)
    assert (done.status, record["wins"], done.err.count(cause)) == (0, 2, 2)
    assert cause in record["forfeits"][1]["cause"]


def test_printing_and_numpy_integers_are_fine_and_games_are_saved(agent, fourfall, tmp_path):
    path = agent(
        "import numpy; print('thinking'); os.write(1, b'aloud')",
        "assert observation['mark'] == 1 + sum(map(bool, observation.board)) % 2",
        "assert (configuration['rows'], configuration.inarow) == (6, 4)",
        "return numpy.int64(observation.board[:7].index(0))",
    )
    command = [*COMMAND, "connect4", "match", path, path, "--games", "2", "--json"]
    done = subprocess.run([*command, "--save", tmp_path / "games"], capture_output=True)
    assert (json.loads(done.stdout)["forfeits"], b"thinking" in done.stderr) == ([], True)
    first, _ = (tmp_path / "games").read_text().splitlines()
    assert first == f"1111112222223333334 # {str(path)!r} 1-0 {str(path)!r}"
    assert fourfall("connect4", "review", first).status == 0
    assert "never overwritten" in fourfall("connect4", "match", path, "random", "--save", path).err


def test_a_file_that_cannot_be_loaded_is_refused_at_once(fourfall, agent):
    done = fourfall("connect4", "match", agent("return ("), "random")
    assert (done.status, "cannot be loaded: it raised SyntaxError" in done.err) == (1, True)
    assert "is not a file, or one of" in fourfall("connect4", "match", "best", "nobody").err
    assert "cannot be rated" in fourfall("connect4", "rate", agent("return None")).err


@posix_only
@pytest.mark.parametrize("is_killed", [False, True])
def test_no_process_is_left_behind(agent, tmp_path, is_killed):
    notes = tmp_path / "processes"
    path = agent(
        "import subprocess; helper = subprocess.Popen(['sleep', '600'])",
        f"print(os.getpid(), helper.pid, file=open({str(notes)!r}, 'w'), flush=True)",
        "while True: pass",
    )
    flags = ["--games", "1", "--seconds", "60" if is_killed else "0.5"]
    with subprocess.Popen([*COMMAND, "connect4", "match", path, "random", *flags]) as referee:
        processes = eventually(lambda: notes.exists() and notes.read_text().split())
        if is_killed:
            referee.kill()
    assert eventually(lambda: all(is_gone(int(process)) for process in processes))


def test_a_rating_tells_a_poor_agent_from_a_perfect_one(fourfall, agent):
    def rated(who, games):
        return json.loads(
            fourfall("connect4", "rate", who, "--positions", 18, "--games", games, "--json").out
        )

    best, poor = rated("best", 0), rated(agent(LEFTMOST), 1)
    assert best["phases"]["all"] == {"positions": 18, "perfect": 1, "kept_result": 1}
    assert (best["blunders"], list(poor["phases"])) == ([], ["opening", "middle", "ending", "all"])
    assert poor["phases"]["all"]["perfect"] <= poor["phases"]["all"]["kept_result"] < 0.5
    assert (len(poor["levels"]), poor["levels"]["best"]["losses"]) == (6, 1)
    worst = poor["blunders"][0]
    verdicts = Solver().analyze(Position.parse(worst["position"]))
    assert (verdicts[worst["column"]].result, verdicts[worst["best"][0]].result) == ("loss", "win")


def test_the_usage_of_rate_does_not_limit_the_agent_to_the_levels(fourfall):
    assert fourfall("connect4", "rate", "--help").out.splitlines()[0].endswith("[OPTIONS] AGENT")
