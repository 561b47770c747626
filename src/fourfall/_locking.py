"""A lock on an open file. The system frees it when the file is closed or its process is killed."""

import sys
from typing import BinaryIO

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
