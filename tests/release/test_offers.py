"""The first promise: a program written against a release works with every later one.

Each release has a folder here, whose files were written by that release and never change. The one
thing that may be added is a correction, at the end of its `offered.txt`.
"""

import hashlib
import re
from pathlib import Path

import offers
import pytest
from support import copy_folder

HERE = Path(__file__).parent
CHECKSUMS = {
    "1.0.0": "6c3ef27739565fc2920d0089f12ee06925ba0d56b68532951c7fc8b15b3303ff",
    "1.1.0": "f50bd544cc2b9a0ab0ff851a96ebd76f5838be3838e55d8f368863327a19359e",
}
CORRECTIONS_HEADING = b"# Corrected results."
CORRECTION = re.compile(r"wrong: (.+)\nright: (.+)\nwhy: .{20,}\n")


def as_released(path):
    return path.read_bytes().partition(CORRECTIONS_HEADING)[0]


def promised(release):
    """The release's lines, with each wrong result replaced by the right one."""
    path = HERE / release / "offered.txt"
    lines = [line for line in as_released(path).decode().splitlines()[1:] if line]
    for wrong, right in CORRECTION.findall(path.read_text("utf-8")):
        # Only a value can be corrected. A name or a key can never be taken back.
        assert wrong.startswith("$ ")
        assert wrong.rpartition(" = ")[0] == right.rpartition(" = ")[0] != ""
        lines[lines.index(wrong)] = right
    return lines


def command_of(line):
    return line.removeprefix("$ ").partition(" => ")[0] if line.startswith("$ ") else None


@pytest.mark.parametrize("release", CHECKSUMS)
def test_what_a_release_recorded_is_unedited(release):
    digest = hashlib.sha256()
    for path in sorted((HERE / release).rglob("*.*"), key=lambda path: path.parts):
        digest.update(path.name.encode() + as_released(path))
    assert digest.hexdigest() == CHECKSUMS[release]


def test_every_released_name_and_flag_is_offered_and_new_ones_are_listed():
    released = {line for release in CHECKSUMS for line in promised(release) if not command_of(line)}
    offered = set(offers.names_and_flags())
    assert released - offered == set()
    assert offered - released == set((HERE / "unreleased.txt").read_text().splitlines()[1:])


@pytest.mark.parametrize(
    ("release", "command"),
    [(r, c) for r in CHECKSUMS for c in dict.fromkeys(map(command_of, promised(r))) if c],
)
def test_json_keeps_its_keys_and_values(release, command, fourfall, home, monkeypatch):
    copy_folder(HERE / release / "home", home)
    monkeypatch.chdir(HERE / release / "small-home")
    expected = {line for line in promised(release) if command_of(line) == command}
    assert expected - set(offers.answers(command, fourfall)) == set()
