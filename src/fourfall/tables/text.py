"""Read text whatever its encoding and line ends, a piece at a time."""

import codecs
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple, cast

STANDARD_INPUT = "-"
MAX_LINE = 1 << 20
LINE_TOO_LONG = "the line is longer than the limit of 1 MB"
_READ_BYTES = 1 << 18
SNIFF_BYTES = 512

# UTF-32 comes first, because one of its marks begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_GZIP = b"\x1f\x8b"
_BINARY_KINDS = {
    b"PK\x03\x04": "a spreadsheet or a zip archive",
    b"\xd0\xcf\x11\xe0": "a spreadsheet",
    _GZIP: "compressed twice",
    b"%PDF-": "a PDF",
}


class Encoding(NamedTuple):
    name: str
    mark: bytes


class Line(NamedTuple):
    number: int
    text: str | None  # None if it is over the limit


@contextmanager
def open_bytes(name: str) -> Iterator[io.BufferedReader]:
    """What is compressed with gzip is unpacked as it is read."""
    with _open_raw(name) as stream:
        if not stream.peek(len(_GZIP)).startswith(_GZIP):
            yield stream
            return
        import gzip

        try:
            with gzip.GzipFile(fileobj=stream) as unpacked:
                yield cast(io.BufferedReader, unpacked)
        except (gzip.BadGzipFile, zlib.error, EOFError) as error:
            raise ValueError(f"the gzip file is damaged or cut short: {error}") from None


def _open_raw(name: str) -> AbstractContextManager[io.BufferedReader]:
    if name != STANDARD_INPUT:
        return Path(name).open("rb")
    if sys.stdin is None:
        raise ValueError("standard input is closed")
    return nullcontext(cast(io.BufferedReader, sys.stdin.buffer))


def marked_encoding(head: bytes) -> Encoding | None:
    """The encoding that a byte-order mark at the start of `head` names."""
    return next((Encoding(name, mark) for mark, name in _MARKS if head.startswith(mark)), None)


def sniff(head: bytes) -> Encoding:
    """The encoding of a file that starts with `head`. Any one-byte encoding passes for UTF-8."""
    for start, kind in _BINARY_KINDS.items():
        if head.startswith(start):
            raise ValueError(f"the file is {kind}, not text; save it as CSV")
    if encoding := marked_encoding(head):
        return encoding
    head = head[:SNIFF_BYTES]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if abs(even - odd) > len(head) // 4:
        return Encoding("utf-16-le" if odd > even else "utf-16-be", b"")
    if even + odd > 1:
        raise ValueError("the file holds binary data, not text")
    return Encoding("utf-8", b"")


def line_groups(stream: io.BufferedReader) -> Iterator[list[Line]]:
    """Lines, in groups as they arrive, so that a program can send one and wait for its answer."""
    number, unfinished = 0, ""
    for text in _pieces(stream):
        *finished, unfinished = (unfinished + text).split("\n")
        unfinished = unfinished[: MAX_LINE + 1]
        yield [_line(number + offset, line) for offset, line in enumerate(finished, start=1)]
        number += len(finished)
    if unfinished:
        yield [_line(number + 1, unfinished)]


def _line(number: int, text: str) -> Line:
    return Line(number, text if len(text) <= MAX_LINE else None)


def _pieces(stream: io.BufferedReader) -> Iterator[str]:
    data = stream.read1(_READ_BYTES)
    encoding = sniff(data)
    characters = codecs.getincrementaldecoder(encoding.name)(errors="replace")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    yield decoder.decode(data.removeprefix(encoding.mark))
    while data := stream.read1(_READ_BYTES):
        yield decoder.decode(data)
    yield decoder.decode(b"", final=True)
