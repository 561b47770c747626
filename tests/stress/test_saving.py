"""Whatever happens while it saves, nothing that was saved before is lost."""

import os
import random
import subprocess
import sys
import time

import pytest
from support import posix_only

from fourfall.play.profile import Profile

KILLS = 200 if "FOURFALL_STRESS" in os.environ else 6
# Saves without end, and prints each game's id once it is known to be on disk.
SAVER = """
import itertools, sys
from fourfall.play.profile import Profile
if len(sys.argv) > 2:
    import resource, signal
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]),) * 2)
profile = Profile()
for count in itertools.count(1):
    profile.change(das=count % 100 + 1)
    profile.store(f"{sys.argv[1]}-{count}", "test", "", lambda: "x" * 9000)
    profile.fetch("test", str, 1).exception()  # it waits for the save
    if profile.notices:
        sys.exit(profile.notices[0])
    print(f"{sys.argv[1]}-{count}", flush=True)
"""


def saver(*arguments):
    command = [sys.executable, "-c", SAVER, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def ids_in(profile):
    return profile.shelf("test", lambda row: row.id, 10**6)


def stored():
    with Profile() as profile:
        ids = set(ids_in(profile))
    assert (list(profile.notices), profile.settings.das <= 100) == ([], True)
    return ids


def test_two_copies_killed_at_random_moments():
    rng, confirmed = random.Random(1), set()
    for round_number in range(KILLS // 2):
        copies = [saver(f"{round_number}{name}") for name in "ab"]
        confirmed |= {copy.stdout.readline().strip() for copy in copies}
        for copy in copies:
            time.sleep(rng.random() * 0.03)
            copy.kill()
            confirmed |= set(copy.communicate()[0].split())
        assert confirmed <= stored()


@posix_only
def test_a_full_disk():
    out, errors = saver("full", 100_000).communicate(timeout=60)
    assert errors.startswith("Cannot save")
    assert set() < set(out.split()) <= stored()


@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
def test_a_truncated_database_is_kept(home, share):
    with Profile() as profile:
        for number in range(20):
            profile.store(str(number), "test", "", lambda: "x" * 9000)
    whole = (home / "games.sqlite").read_bytes()
    (home / "games.sqlite").write_bytes(cut := whole[: int(share * len(whole))])
    with Profile() as profile:
        profile.store("new", "test", "")
        newest, *carried_over = ids_in(profile)
    assert newest == "new"
    assert len(carried_over) >= 20 * share - 3
    assert (home / "games-damaged.sqlite").read_bytes() == cut
