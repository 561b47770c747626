"""Write and set aside files, so that a crash at any moment loses nothing."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO


class NewerFileError(OSError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is from a newer fourfall, and is left as it is")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write. Afterwards `path` holds either all that was written or all that it held."""
    if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        with path.open("wb") as file:
            yield file
        return
    path = path.resolve()  # write through a link, not over it
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".draft-") as scratch:
        draft = Path(scratch, path.name)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def unused_path(path: Path) -> Path:
    """`path`, or if that is taken, the first free one with a number in its name."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(p for p in numbered if not p.exists()) if path.exists() else path


def move_aside(path: Path) -> Path:
    return path.rename(unused_path(path.with_stem(f"{path.stem}-damaged")))
