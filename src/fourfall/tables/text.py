"""Turn a user's file into text, whatever its encoding and line ends."""

import codecs
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple, cast

from fourfall._support.checks import quoted

STANDARD_INPUT = "-"
MAX_LINE = 1 << 20
LINE_TOO_LONG = "the line is longer than the limit of 1 MB"
BYTE_ORDER_MARK = "\ufeff"
UTF_8 = "utf-8"
# What spreadsheets and Windows write. Fewer candidates make short files easier to tell apart.
ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256",
    "cp932", "cp949", "cp950", "gb18030", "mac-roman",
)  # fmt: skip
_READ_BYTES = 1 << 18
_GZIP = b"\x1f\x8b"


class TextLine(NamedTuple):
    number: int
    text: str | None  # None if it is over the limit


class Encoding(NamedTuple):
    """It reads a byte-order mark as a character, and writes back even bytes that make no sense."""

    name: str = UTF_8

    @classmethod
    def of(cls, sample: bytes, named: str | None = None) -> "Encoding":
        """The `sample` is the start of a file, or its first part that is not plain ASCII."""
        try:
            name = codecs.lookup(named or _detected(sample)).name.removesuffix("-sig")
            "".encode(name)
        except LookupError:
            raise ValueError(
                f"{quoted(named)} is not an encoding; write such as utf-8, cp1252 or utf-16"
            ) from None
        if name in ("utf-16", "utf-32"):  # These would write the mark in this machine's order.
            name += "-le" if sample.startswith(codecs.BOM_LE) else "-be"
        return cls(name)

    @property
    def errors(self) -> str:
        return "surrogatepass" if self.name.startswith(("utf-16", "utf-32")) else "surrogateescape"

    def encode(self, text: str) -> bytes:
        try:
            return text.encode(self.name, self.errors)
        except UnicodeEncodeError as error:
            character = quoted(text[error.start])
            raise ValueError(f"{character} cannot be written in {self.name}") from None


def _is_plain(data: bytes) -> bool:
    return data.isascii() and b"\0" not in data


def _detected(sample: bytes) -> str:
    if _is_plain(sample):
        return UTF_8
    import chardet

    found = chardet.detect(sample, include_encodings=ENCODINGS, compat_names=False)
    if not found["encoding"]:
        raise ValueError("the file is neither text nor a workbook; if it is text, pass --encoding")
    return found["encoding"]


def telling_sample(file: IO[bytes]) -> bytes:
    """The first part of a file that says anything about its encoding."""
    parts = iter(partial(file.read, _READ_BYTES), b"")
    return next((part for part in parts if not _is_plain(part)), b"")


def decode(data: bytes, encoding: str | None = None) -> str:
    """For text that is only read. A byte that makes no sense becomes a replacement character."""
    name = Encoding.of(telling_sample(io.BytesIO(data)), encoding).name
    return data.decode(name, errors="replace").removeprefix(BYTE_ORDER_MARK)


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
                yield io.BufferedReader(cast(io.RawIOBase, unpacked))
        except (gzip.BadGzipFile, zlib.error, EOFError) as error:
            raise ValueError(f"the gzip file is damaged or cut short: {error}") from None


def _open_raw(name: str) -> AbstractContextManager[io.BufferedReader]:
    if name != STANDARD_INPUT:
        return Path(name).open("rb")
    if sys.stdin is None:
        raise ValueError("standard input is closed")
    return nullcontext(cast(io.BufferedReader, sys.stdin.buffer))


def line_groups(stream: io.BufferedReader, encoding: str | None = None) -> Iterator[list[TextLine]]:
    """Lines, in groups as they arrive, so that a program can send one and wait for its answer."""
    number, unfinished = 0, ""
    for text in _pieces(stream, encoding):
        *finished, unfinished = (unfinished + text).split("\n")
        unfinished = unfinished[: MAX_LINE + 1]
        yield [_line(number + offset, line) for offset, line in enumerate(finished, start=1)]
        number += len(finished)
    if unfinished:
        yield [_line(number + 1, unfinished)]


def _line(number: int, text: str) -> TextLine:
    return TextLine(number, text.replace(BYTE_ORDER_MARK, "") if len(text) <= MAX_LINE else None)


def _pieces(stream: io.BufferedReader, encoding: str | None) -> Iterator[str]:
    data = stream.read1(_READ_BYTES)
    characters = codecs.getincrementaldecoder(Encoding.of(data, encoding).name)(errors="replace")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    while data:
        yield decoder.decode(data)
        data = stream.read1(_READ_BYTES)
    yield decoder.decode(b"", final=True)
