"""Where a batch's results go. A file of them can be resumed, with no line lost or doubled."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from fourfall._support.checks import quoted
from fourfall._support.files import try_to_lock
from fourfall.tables.text import MAX_LINE, Encoding
from fourfall.tables.writing import show

NOTHING = re.compile("")


class Results:
    """Lines in the order of the input. Without a file, they go to standard output.

    With no `encoding`, a file is UTF-8 and standard output has its own.
    """

    def __init__(
        self, file: BinaryIO | None, encoding: Encoding | None, *, resume: bool = False
    ) -> None:
        self._file, self._has_encoding = file, encoding is not None
        self._encoding = encoding or Encoding()
        self.is_resuming = resume

    def earlier(self, start: str, end: str, rest: re.Pattern[str] = NOTHING) -> str | None:
        """What stands between `start` and `end` in an earlier run's next line, or None at its end.

        `rest` matches what may stand there, whole or cut short. A table's `start` may span lines.
        """
        if not (self._file and self.is_resuming):
            return None
        expected, ending = map(self._encoding.encode, (start, end))
        head = self._file.read(len(expected))
        tail = _read_through(self._file, ending) if head == expected else b""
        found = tail.decode(self._encoding.name, "ignore").rstrip("\r\n")
        if not (expected.startswith(head) and rest.fullmatch(found)):
            held = (head + tail).decode(self._encoding.name, "replace")
            raise ValueError(
                f"{self._file.name} holds other results, and is left as it is: "
                f"expected {quoted(start)}, found {quoted(held)}"
            )
        if head == expected and tail.endswith(ending):
            return found
        self._file.seek(-len(head + tail), os.SEEK_CUR)  # A run was killed within this line.
        self._file.truncate()
        self.is_resuming = False
        return None

    def add(self, text: str) -> None:
        if self._file:
            self._file.write(self._encoding.encode(text))
        elif self._has_encoding:
            show(text, self._encoding)
        else:
            print(text, end="")
        (self._file or sys.stdout).flush()


def _read_through(file: BinaryIO, ending: bytes) -> bytes:
    if ending in (b"\n", b"\r\n"):
        return file.readline(MAX_LINE)
    data = bytearray()
    while not data.endswith(ending) and len(data) < MAX_LINE and (byte := file.read(1)):
        data += byte
    return bytes(data)


@contextmanager
def results_to(path: Path | None, encoding: Encoding | None) -> Iterator[Results]:
    if path is None:
        yield Results(None, encoding)
        return
    if path.exists() and not path.is_file():  # a device or a pipe has nothing to resume
        with path.open("wb") as stream:
            yield Results(stream, encoding)
        return
    with path.open("a+b") as file:
        if not try_to_lock(file):
            raise ValueError(f"another run is writing to {path}; wait for it, or use another file")
        file.seek(0)
        yield Results(file, encoding, resume=True)
        if file.read(1):
            raise ValueError(f"{path} holds more results than there are positions; it is unchanged")


def refuse_overwriting(file: str, output: Path | None) -> None:
    with suppress(OSError):  # a file that is not there yet, or a stream that is no file
        source = os.fstat(sys.stdin.fileno()) if file == "-" else Path(file).stat()
        target = output.stat() if output else os.fstat(sys.stdout.fileno())
        if os.path.samestat(source, target) and source.st_size:
            raise ValueError("the output is the input file, which is never overwritten")
