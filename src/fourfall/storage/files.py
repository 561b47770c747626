"""Write and set aside files, so that a crash at any moment loses nothing."""

from itertools import count
from pathlib import Path

from fourfall._drafts import replacing


class NewerFileError(OSError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is from a newer fourfall, and is left as it is")


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def unused_path(path: Path) -> Path:
    """`path`, or if that is taken, the first free one with a number in its name."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(p for p in numbered if not p.exists()) if path.exists() else path


def damaged_name(path: Path) -> Path:
    return unused_path(path.with_stem(f"{path.stem}-damaged"))


def move_aside(path: Path) -> Path:
    return path.rename(damaged_name(path))
