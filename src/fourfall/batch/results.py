"""Where a batch's results go. A file of them can be resumed, with no line lost or doubled."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from fourfall._checks import quoted
from fourfall.batch.locking import try_to_lock
from fourfall.batch.text import MAX_LINE

# What may follow a position, whole or cut short: a score, a comment, or the rest of a JSON object.
_REST_OF_RESULT = re.compile(rb'(-?[0-9]*|#.*| | ".*)\r?\n?')


class Results:
    """Lines in the order of the input. Without a file, they go to standard output."""

    def __init__(self, file: BinaryIO | None, *, resume: bool = False) -> None:
        self._file = file
        self._is_resuming = resume

    def earlier(self, start: str) -> str | None:
        """The next line that an earlier run wrote, which must begin with `start`, or None."""
        if not (self._file and self._is_resuming):
            return None
        line, expected = self._file.readline(MAX_LINE), start.encode()
        is_whole = line.endswith(b"\n")
        is_result = line.startswith(expected) and _REST_OF_RESULT.fullmatch(line, len(expected))
        if not is_result and (is_whole or not expected.startswith(line)):
            raise ValueError(
                f"{self._file.name} holds other results, and is left as it is: "
                f"expected {quoted(start)}, found {quoted(line.decode(errors='replace'))}"
            )
        if is_whole:
            return line.decode(errors="replace").rstrip()
        self._file.seek(-len(line), os.SEEK_CUR)  # a run was killed in the middle of this line
        self._file.truncate()
        self._is_resuming = False
        return None

    def add(self, line: str) -> None:
        if self._file:
            self._file.write(f"{line}\n".encode())
            self._file.flush()
        else:
            print(line, flush=True)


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
