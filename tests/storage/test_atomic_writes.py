import errno
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from support import posix_only

from fourfall._support.files import atomic_write

KILLED_WHILE_WRITING = """
import os, pathlib, sys
from fourfall._support.files import atomic_write
with atomic_write(pathlib.Path(sys.argv[1])) as file:
    file.write(b"half")
    os._exit(9)
"""


@pytest.fixture
def target(tmp_path):
    path = tmp_path / "folder" / "kept.txt"
    path.parent.mkdir()
    path.write_bytes(b"old")
    return path


def write(path, data=b"new"):
    with atomic_write(path) as file:
        file.write(data)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_the_mode_is_kept(target, mode):
    target.chmod(mode)
    write(target)
    assert (stat.S_IMODE(target.stat().st_mode), target.read_bytes()) == (mode, b"new")


def test_a_new_file_gets_the_usual_mode(target):
    write(target.with_name("new.txt"))
    assert target.with_name("new.txt").stat().st_mode == target.stat().st_mode


def test_a_failure_leaves_the_file_as_it_was(target):
    with pytest.raises(TypeError):
        write(target, "not bytes")
    assert contents(target.parent) == {"kept.txt": b"old"}


def test_a_draft_left_by_a_kill_is_cleared_by_the_next_write(target):
    subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, target], check=False)
    [draft] = set(target.parent.iterdir()) - {target}
    assert target.read_bytes() == b"old"
    os.utime(draft, (1e9, 1e9))  # Windows goes by its age
    write(target)
    assert contents(target.parent) == {"kept.txt": b"new"}


def test_a_draft_in_use_is_left_alone(target):
    with atomic_write(target) as file:
        write(target.with_name("other.txt"))
        file.write(b"slow")
    assert contents(target.parent) == {"kept.txt": b"slow", "other.txt": b"new"}


def test_a_denied_folder_is_tried_once_and_the_error_names_the_target(target, monkeypatch):
    tries = []

    def denied(path, *_, **__):
        tries.append(path)
        raise PermissionError(errno.EACCES, "Access is denied", str(path))

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", denied)
        with pytest.raises(PermissionError) as caught:
            write(target)
    assert (len(tries), caught.value.filename) == (1, str(target))
    assert contents(target.parent) == {"kept.txt": b"old"}
