"""The Tetris Bot Protocol, from both ends. Each outside bot is a script that a test writes."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import COMMAND
from x_display import eventually

from fourfall.screens.tetris.new_game import NewGame
from fourfall.screens.tetris.versus import match_players
from fourfall.tetris import Game, Mode

EMPTY_BOARD = [[None] * 10 for _ in range(40)]
QUICK = ("--seconds", 0.002, "--seed", 1)

# It follows the protocol until it is asked for a move, and logs what it is sent.
SCRIPT = """
import json, os, subprocess, sys, time
def say(kind, **more): print(json.dumps(dict(type=kind, **more)), flush=True)
def move(kind, x, y, facing="north"):
    return dict(location=dict(type=kind, orientation=facing, x=x, y=y), spin="none")
log = open(__file__ + ".log", "a", buffering=1)
log.write(json.dumps(dict(type="pid", pid=os.getpid())) + "\\n")
say("info", name="scripted", version="1", author="", features=[])
for line in sys.stdin:
    log.write(line)
    message = json.loads(line)
    if message["type"] == "rules": say("chatter"); say("ready")
    if message["type"] == "start": queue, height = message["queue"], 0
    if message["type"] == "new_piece": queue = queue[1:] + [message["piece"]]
    if message["type"] == "suggest": {on_suggest}
"""
TOWER = "say('suggestion', moves=[move(queue[0], 4, y) for y in range(-1, 22)])"


@pytest.fixture
def scripted(tmp_path):
    def make(on_suggest):
        path = tmp_path / "a bot.py"
        path.write_text(SCRIPT.format(on_suggest=on_suggest))
        return f'"{sys.executable}" "{path}"'

    make.log = lambda: list(map(json.loads, (tmp_path / "a bot.py.log").read_text().splitlines()))
    return make


def start(queue, board=EMPTY_BOARD, **more):
    position = {"hold": None, "combo": 0, "back_to_back": False, "board": board}
    return {"type": "start", "queue": list(queue), **position, **more}


def move(kind, orientation, x, y):
    return {"location": {"type": kind, "orientation": orientation, "x": x, "y": y}, "spin": "none"}


def talk(fourfall, *messages):
    lines = [each if isinstance(each, str) else json.dumps(each) for each in messages]
    done = fourfall("tetris", "tbp", "--seconds", 0.005, typed="\n".join(lines) + "\n")
    assert done.status == 0
    return [json.loads(line) for line in done.out.splitlines()], done.err


def board_of(*rows):
    filled = [[None if cell == "." else "G" for cell in row] for row in reversed(rows)]
    return filled + EMPTY_BOARD[len(rows) :]


SUGGEST = {"type": "suggest"}


def test_the_bot_introduces_itself_and_leaves_when_told(fourfall):
    replies, notes = talk(fourfall, {"type": "rules"}, {"type": "new"}, {"type": "quit"}, "{")
    assert [reply["type"] for reply in replies] == ["info", "ready"]
    assert replies[0]["name"] == "fourfall"
    assert notes == ""


def test_it_holds_for_a_perfect_clear(fourfall):
    (_, reply), _ = talk(fourfall, start("SI", board_of(*["#########."] * 4)), SUGGEST)
    assert reply["moves"][0] in (move("I", "east", 9, 2), move("I", "west", 9, 1))


def test_it_names_a_spin(fourfall):
    board = board_of("####......", "###...####", "####.#####")
    (_, reply), _ = talk(fourfall, start("T", board), SUGGEST)
    assert reply["moves"][0] == move("T", "south", 4, 1) | {"spin": "full"}


@pytest.mark.parametrize("at", [("north", 0, 0), ("east", 0, 1), ("south", 1, 1), ("west", 1, 0)])
def test_it_follows_moves_given_by_their_centres(fourfall, at):
    messages = (
        start("OI", board_of("..####....", "..########")),
        {"type": "play", "move": move("O", *at)},
        {"type": "new_piece", "piece": "S"},
    )
    (_, reply), notes = talk(fourfall, *messages, SUGGEST)
    assert reply["moves"][0] in (move("I", "north", 7, 0), move("I", "south", 8, 0))
    assert notes == ""


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("not json", "is not a message"),
        pytest.param("[" * 100_000, "is not a message", id="deep"),
        pytest.param("x" * 2_500_000, "longer than 1,000,000", id="long"),
        (start("T", [[None]]), "40 rows of 10"),
        (start("TX"), "'X' is not a piece"),
        (start("T", combo=-1), "combo"),
        ({"type": "play", "move": move("Z", "north", 4, 0)}, "neither the falling piece"),
        ({"type": "play", "move": move("T", "north", 10**9, 0)}, "does not fit"),
        ({"type": "play", "move": move("T", "up", 4, 0)}, "is not a move"),
    ],
)
def test_a_bad_message_is_named_and_changes_nothing(fourfall, bad, cause):
    (_, reply), notes = talk(fourfall, start("T"), bad, SUGGEST)
    assert {each["location"]["type"] for each in reply["moves"]} == {"T"}
    assert cause in notes
    assert notes.startswith("fourfall: line 2")
    assert notes.count("\n") == 1


def test_our_bot_beats_one_that_builds_a_tower(fourfall, scripted):
    done = fourfall("tetris", "match", "bot", scripted(TOWER), "--games", 2, *QUICK)
    assert done.status == 0
    assert done.err.count("it topped out") == 2
    assert "2 won, 0 drawn, 0 lost" in done.out
    assert "95% interval: 34% to 100%" in done.out
    assert "scripted made 0.00 rows of attack a piece" in done.out
    kinds = [message["type"] for message in scripted.log()]
    assert kinds[1:6] == ["rules", "start", "suggest", "play", "new_piece"]  # it keeps its search
    assert kinds.count("pid") == 1
    assert kinds[-1] == "quit"
    first = scripted.log()[2]
    assert sorted(first["queue"] + first["randomizer"]["bag_state"]) == sorted("IOTSZJL")


def test_two_of_our_bots_exchange_garbage_and_stay_in_step(fourfall):
    done = fourfall("tetris", "match", "bot", "bot", "--games", 1, "--pieces", 60, *QUICK, "--json")
    result = json.loads(done.out)
    assert result["games"][0]["cause"] in ("both placed 60 pieces", "topped out")
    assert min(result["attack_per_piece"]) > 0.1


@pytest.mark.parametrize(
    ("on_suggest", "cause"),
    [
        ("sys.exit(3)", "exited with status 3"),
        ("time.sleep(600)", "used up its bank of 2 s"),
        ("print('hello\\x1b[2J', flush=True)", "sent nonsense: 'hello\\x1b[2J' is not a message"),
        ("print('x' * 3_000_000, flush=True)", "a line that is longer than"),
        ("say('suggestion', moves=[1])", "1 is not a move"),
        ("say('suggestion', moves=[])", "suggested no move"),
        ("say('suggestion', moves=[move(queue[0], 4, 9)])", "a move that cannot be reached"),
        ("say('error', reason='tired')", "reported an error: 'tired'"),
    ],
)
def test_a_faulty_bot_loses_with_the_cause(fourfall, scripted, on_suggest, cause):
    faulty = scripted(on_suggest)
    done = fourfall("tetris", "match", faulty, faulty, "--games", 1, "--timeout", 3, *QUICK)
    assert done.status == 0
    assert "0 won, 0 drawn, 1 lost" in done.out
    assert "A lost after 0 pieces" in done.err
    assert cause in done.err


def is_running(pid):
    try:
        # An orphan that has ended may not have been collected yet.
        return ") Z" not in Path(f"/proc/{pid}/stat").read_text()
    except (ProcessLookupError, FileNotFoundError):
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_no_process_is_left_behind(fourfall, scripted):
    faulty = scripted(
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)']);"
        "log.write(json.dumps(dict(type='pid', pid=child.pid)) + '\\n');"
        "print('?', flush=True); time.sleep(60)"
    )
    assert fourfall("tetris", "match", faulty, faulty, "--games", 2, *QUICK).status == 0
    pids = [message["pid"] for message in scripted.log() if message["type"] == "pid"]
    assert len(pids) == 5  # A twice and B once, and a child for each loser
    deadline = time.monotonic() + 5
    while any(map(is_running, pids)) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert not any(map(is_running, pids))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["bot", "no-such-bot"], "'no-such-bot' is not a program"),
        (["bot", '"open'], "quote that is not closed"),
        (["bot", " "], "cannot be empty"),
        (["bot", "bot", "--games", 0], "--games"),
        (["bot", "bot", "--seconds", "nan"], "--seconds"),
    ],
)
def test_a_match_that_cannot_start_says_why(fourfall, arguments, cause):
    done = fourfall("tetris", "match", *arguments)
    assert done.status
    assert cause in done.err
    assert done.out == ""


def test_a_bot_that_takes_four_seconds_forfeits(fourfall, scripted):
    slow = scripted(f"time.sleep(4); {TOWER}")
    done = fourfall("tetris", "match", slow, "beginner", "--games", 1, "--pieces", 1)
    assert "scripted lost after 0 pieces: it took more than" in done.err


@pytest.mark.parametrize(
    ("target", "file", "winners"), [("m.json", "", [0, 0]), ("m", "game-2.json", [0])]
)
def test_a_level_plays_and_replays_are_saved(fourfall, scripted, tmp_path, target, file, winners):
    flags = "--games", 2, "--save", tmp_path / target, "--json", *QUICK
    match = json.loads(fourfall("tetris", "match", "beginner", scripted(TOWER), *flags).out)
    replay = json.loads(fourfall("tetris", "replay", tmp_path / target / file, "--json").out)
    assert (
        [each["name"] for each in replay["players"]] == match["names"] == ["beginner", "scripted"]
    )
    assert replay["winners"] == winners
    pieces = sum(game["pieces"][1] for game in match["games"][-len(winners) :])
    assert replay["players"][1]["pieces"] == pieces


def test_on_screen_a_bot_takes_the_name_that_it_gave(profile, scripted):
    _, bot = match_players(profile, NewGame(mode=Mode.VERSUS, opponent=scripted(TOWER)))
    try:
        bot.source.step(Game(seed=1), 0)
        assert eventually(lambda: bot.name == "scripted")
    finally:
        bot.source.close()


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_stuck_bot_ends_when_the_terminal_is_closed(scripted, tmp_path):
    stuck = scripted('log.write(\'{"type": "stuck"}\\n\'); 9**9**9**9')
    (tmp_path / "a bot.py.log").touch()
    command = [*COMMAND, "tetris", "match", stuck, stuck, "--games", "1"]
    with subprocess.Popen(command, start_new_session=True) as referee:
        assert eventually(lambda: {"type": "stuck"} in scripted.log())
        os.killpg(referee.pid, signal.SIGHUP)
    pids = [message["pid"] for message in scripted.log() if message["type"] == "pid"]
    assert eventually(lambda: not any(map(is_running, pids)))


def test_an_interrupted_match_keeps_its_games(fourfall, tmp_path, monkeypatch):
    def interrupt(_):
        if len(list(tmp_path.glob("game-*"))) > 2:
            raise KeyboardInterrupt

    (tmp_path / "game-1.json").write_text("earlier")
    monkeypatch.setattr("fourfall.cli.progress.ProgressBar.advance", interrupt)
    done = fourfall(
        "tetris", "match", "casual", "beginner", "--games", 5, "--pieces", 3, "--save", tmp_path
    )
    assert (done.status, "of the points" in done.out) == (130, True)
    assert (tmp_path / "game-1.json").read_text() == "earlier"
