"""Write down what this version offers and stores, in its own folder of `tests/release`.

Afterwards, add the checksum that it prints to `test_offers.py`.
"""

import asyncio
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

import keepsakes  # noqa: E402
import offers  # noqa: E402
from net_support import TETRIS, play, site_with  # noqa: E402
from support import COMMAND, Finished  # noqa: E402

from fourfall import __version__  # noqa: E402
from fourfall.play.profile import Profile  # noqa: E402
from fourfall.play.tetris.match_replay import MatchReplay  # noqa: E402
from fourfall.tetris import Replay  # noqa: E402

RELEASES = ROOT / "tests" / "release"
FOLDER = RELEASES / __version__
COMMANDS = (
    "connect4 solve 4453 --weak --json",
    "connect4 solve --file boards.csv --json",
    "connect4 explain 4455 --json",
    "connect4 puzzle --date 2026-03-14 --json",
    "connect4 match random novice --games 2 --seed 1 --json",
    "connect4 rate random --positions 3 --games 0 --json",
    "tetris replay replay.json --json",
    "tetris replay match.json --json",
    "date add 2026-11-25 30d --holidays holidays.txt --roll forward --json",
    "date list 2027-01-01 2027-02-28 --every 'last friday' --json",
    "date holidays holidays.txt 2026 --json",
    "date weekday 45000 --input-format excel --json",
)
# A better solver or better wording may change these, so only their keys are promised.
FREE_VALUES = ("text", "line", "estimate", "interval")


def write_files(folder: Path) -> None:
    folder.mkdir()
    wells = [Replay.of(keepsakes.tetris_game("versus", pieces)) for pieces in (5, 99)]
    for name, text in {
        "replay.json": Replay.of(keepsakes.tetris_game("dig", 99)).to_json(),
        "match.json": MatchReplay(["Red", "Bot"], [0], [wells]).to_json(),
        "boards.csv": "id,moves\n1,4453\n",
        "holidays.txt": "2026-12-25 Christmas\n",
    }.items():
        (folder / name).write_text(text, "utf-8")


async def write_rooms(path: Path) -> list[dict]:
    """Returns each room's secret, and the state that it leads back to."""
    async with site_with(path) as site:
        red, yellow = pair = await site.pair(name="Red")
        await play(pair, "3342")
        await yellow.send("offer", kind="undo")
        await red.hear()
        match, _ = await site.pair(create=TETRIS)
    async with site_with(path) as site:
        back = [await site.enter(each.room, secret=each.secret) for each in (red, match)]
        return [{"room": each.room, "secret": each.secret, "state": each.state} for each in back]


def run(*arguments: str) -> Finished:
    done = subprocess.run([*COMMAND, *arguments], capture_output=True, cwd=FOLDER / "small-home")
    return Finished(done.returncode, done.stdout.decode(), done.stderr.decode(), done.stdout)


def is_promised(line: str) -> bool:
    key, is_value, _ = line.partition(" => ")[2].partition(" = ")
    return not (is_value and key.endswith(FREE_VALUES))


def main() -> None:
    FOLDER.mkdir()
    write_files(FOLDER / "small-home")
    with tempfile.TemporaryDirectory() as home:
        os.environ["FOURFALL_HOME"] = home
        with Profile() as profile:
            keepsakes.store_everything(profile)
            stored = keepsakes.contents(profile)
        stored["rooms"] = asyncio.run(write_rooms(Path(home, "rooms.sqlite")))
        shutil.copytree(home, FOLDER / "home")
        answers = [line for each in COMMANDS for line in offers.answers(each, run)]
    (FOLDER / "home.json").write_text(json.dumps(stored) + "\n", "utf-8")
    heading = (
        f"# What release {__version__} offered. A key with no value may be worded differently."
    )
    lines = [heading, *dict.fromkeys(offers.names_and_flags()), *filter(is_promised, answers)]
    (FOLDER / "offered.txt").write_text("\n".join(lines) + "\n", "utf-8")
    unreleased = RELEASES / "unreleased.txt"
    unreleased.write_text(unreleased.read_text("utf-8").splitlines(keepends=True)[0], "utf-8")
    digest = hashlib.sha256()
    for path in sorted(FOLDER.rglob("*.*"), key=lambda path: path.parts):
        digest.update(path.name.encode() + path.read_bytes())
    print(digest.hexdigest())


if __name__ == "__main__":
    main()
