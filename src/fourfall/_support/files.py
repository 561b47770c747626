"""Write, lock and set aside files, so that a crash at any moment loses nothing."""

import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

ABANDONED_SECONDS = 60
REPLACE_TRIES, RETRY_SECONDS = 20, 0.025
_DRAFT = re.compile(r"\.fourfall-draft-(?P<process>[0-9]{1,9})-[0-9a-f]+")


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """A file to write. Afterwards `path` holds either all that was written or all that it held."""
    if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        with path.open("wb") as file:
            yield file
        return
    target = path.resolve()  # write through a link, not over it
    target.parent.mkdir(parents=True, exist_ok=True)
    _clear_abandoned_drafts(target.parent)
    # Not `tempfile`: on Windows it retries for hours in a denied folder, and makes private files.
    draft = target.with_name(f".fourfall-draft-{os.getpid()}-{os.urandom(6).hex()}")
    try:
        with draft.open("xb") as file:
            _copy_mode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, target)
    except OSError as error:
        if error.filename == str(draft):  # the user knows nothing of the draft
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_mode(target: Path, draft: Path) -> None:
    if sys.platform != "win32":  # there, a file's permissions come from its folder
        with suppress(OSError):  # the target may be new, and some file systems have no modes
            draft.chmod(stat.S_IMODE(target.stat().st_mode))


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while any program is reading either file, as virus scanners briefly do."""
    for _ in range(REPLACE_TRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(RETRY_SECONDS)
    draft.replace(target)


def _clear_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(".fourfall-draft-*"):
        with suppress(OSError):
            if (name := _DRAFT.fullmatch(draft.name)) and _is_abandoned(
                draft, int(name["process"])
            ):
                draft.unlink()


def _is_abandoned(draft: Path, process: int) -> bool:
    if sys.platform == "win32":  # it has no harmless signal, but never deletes a file that is open
        return time.time() - draft.stat().st_mtime > ABANDONED_SECONDS
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return True
    return False


# Windows stops other programs from reading a locked byte, so this one is far past any real end.
_LOCKED_BYTE = 1 << 40


def try_to_lock(file: BinaryIO) -> bool:
    """False if another holds the lock. It may move the file's position."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(_LOCKED_BYTE)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:  # any other error means that this file system has no locks
        return not isinstance(error, BlockingIOError | PermissionError)
    return True


class NewerFileError(OSError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is from a newer fourfall, and is left as it is")


def write_atomically(path: Path, data: bytes) -> None:
    with atomic_write(path) as file:
        file.write(data)


def unused_path(path: Path) -> Path:
    """`path`, or if that is taken, the first free one with a number in its name."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(p for p in numbered if not p.exists()) if path.exists() else path


def damaged_name(path: Path) -> Path:
    return unused_path(path.with_stem(f"{path.stem}-damaged"))


def move_aside(path: Path) -> Path:
    return path.rename(damaged_name(path))
