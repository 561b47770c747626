"""Where a batch's results go. A file of them can be resumed, with no line lost or doubled."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from fourfall._checks import quoted
from fourfall._locking import try_to_lock
from fourfall.tables.reading import readable
from fourfall.tables.text import MAX_LINE

NOTHING = re.compile("")


class Results:
    """Lines in the order of the input. Without a file, they go to standard output."""

    def __init__(self, file: BinaryIO | None, *, resume: bool = False) -> None:
        self._file = file
        self.is_resuming = resume

    def earlier(self, start: str, rest: re.Pattern[str] = NOTHING) -> str | None:
        """What follows `start` in the next line of an earlier run, or None if it has no more.

        `rest` matches what may follow, whole or cut short. A table's `start` may span lines.
        """
        if not (self._file and self.is_resuming):
            return None
        expected = _encoded(start)
        head = self._file.read(len(expected))
        tail = self._file.readline(MAX_LINE) if head == expected else b""
        found = tail.decode(errors="replace").rstrip("\r\n")
        if not (expected.startswith(head) and rest.fullmatch(found)):
            raise ValueError(
                f"{self._file.name} holds other results, and is left as it is: expected "
                f"{quoted(start)}, found {quoted((head + tail).decode(errors='replace'))}"
            )
        if tail.endswith(b"\n"):
            return found
        self._file.seek(-len(head + tail), os.SEEK_CUR)  # A run was killed within this line.
        self._file.truncate()
        self.is_resuming = False
        return None

    def add(self, line: str) -> None:
        if self._file:
            self._file.write(_encoded(f"{line}\n"))
            self._file.flush()
        else:
            print(readable(line), flush=True)


def _encoded(text: str) -> bytes:
    """A table's bytes that were not UTF-8 go out as they came in."""
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return text.encode(errors="replace")


@contextmanager
def results_to(path: Path | None) -> Iterator[Results]:
    if path is None:
        yield Results(None)
        return
    if path.exists() and not path.is_file():  # a device or a pipe has nothing to resume
        with path.open("wb") as stream:
            yield Results(stream)
        return
    with path.open("a+b") as file:
        if not try_to_lock(file):
            raise ValueError(f"another run is writing to {path}; wait for it, or use another file")
        file.seek(0)
        yield Results(file, resume=True)
        if file.read(1):
            raise ValueError(f"{path} holds more results than there are positions; it is unchanged")


def refuse_overwriting(file: str, output: Path | None) -> None:
    with suppress(OSError):  # a file that is not there yet, or a stream that is no file
        source = os.fstat(sys.stdin.fileno()) if file == "-" else Path(file).stat()
        target = output.stat() if output else os.fstat(sys.stdout.fileno())
        if os.path.samestat(source, target) and source.st_size:
            raise ValueError("the output is the input file, which is never overwritten")
