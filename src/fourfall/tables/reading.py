"""The rows of a CSV or TSV file or a plain list, each kept exactly as it was written."""

import csv
import io
import os
import shutil
import stat
import tempfile
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO

from fourfall.tables.text import LINE_TOO_LONG, MAX_LINE, SNIFF_BYTES, open_bytes, sniff

Row = tuple[str, str, list[str]]
"""A row's text, its line end, and its cells."""

GROUP_CHARACTERS = 1 << 13

# Other programs go by these endings, and could not open delimited text that had one.
OTHER_FORMATS = {
    ".xlsb", ".xls", ".xltx", ".xltm", ".ods", ".numbers",
    ".pdf", ".doc", ".docx", ".odt", ".pages", ".pptx", ".png", ".jpg", ".jpeg",
    ".zip", ".gz", ".bz2", ".xz", ".zst", ".7z", ".tar", ".tgz",
    ".parquet", ".feather", ".arrow", ".pkl", ".npy", ".h5", ".sqlite", ".db", ".mdb", ".accdb",
    ".json", ".jsonl", ".xml", ".html", ".ics",
}  # fmt: skip


class TableFile:
    """It can be read many times. Bytes that are not UTF-8 pass through unchanged."""

    def __init__(self, stream: IO[bytes], delimiter: str | None = None) -> None:
        """The `delimiter` is given only if it is known for certain."""
        self._start, self.delimiter = stream.tell(), delimiter
        self.encoding = sniff(stream.read(SNIFF_BYTES))
        self.errors = "surrogateescape" if self.encoding.name == "utf-8" else "surrogatepass"
        self._stream = stream

    def rows(self, delimiter: str | None) -> Generator[Row, None, None]:
        with closing(self.row_groups(delimiter)) as groups:
            for rows in groups:
                yield from rows

    def row_groups(self, delimiter: str | None) -> Generator[list[Row], None, None]:
        """Many rows at a time. With no delimiter, each line is one cell."""
        self._stream.seek(self._start + len(self.encoding.mark))
        file = io.TextIOWrapper(self._stream, self.encoding.name, self.errors, newline="")
        later_lines, number = iter(partial(file.readline, MAX_LINE + 1), ""), 1
        try:
            while piece := file.read(GROUP_CHARACTERS) + next(later_lines, ""):
                lines = io.StringIO(piece, newline="").readlines()
                if len(piece) > MAX_LINE or (delimiter and '"' in piece):
                    groups = _with_care(number, iter(lines), later_lines, delimiter)
                else:
                    groups = iter([_plain_rows(lines, delimiter)])
                for rows in groups:
                    number += len(rows)
                    yield rows
        except UnicodeDecodeError:
            raise ValueError(f"the file is cut short, or is not {self.encoding.name}") from None
        finally:
            with suppress(ValueError):  # the stream may be closed by now
                file.detach()


@contextmanager
def open_table(name: str) -> Iterator[TableFile]:
    with open_seekable(name) as stream:
        yield TableFile(stream)


@contextmanager
def open_seekable(name: str) -> Iterator[IO[bytes]]:
    """What cannot be read twice, such as a pipe, is first copied to a temporary file."""
    with open_bytes(name) as stream:
        if _is_regular_file(stream):
            yield stream
            return
        with tempfile.TemporaryFile() as spool:
            shutil.copyfileobj(stream, spool)
            spool.seek(0)
            yield spool


def refuse_other_formats(output: Path | None) -> None:
    if output and output.suffix.lower() in OTHER_FORMATS:
        raise ValueError(
            f"a table cannot be written as {output.suffix}; "
            "end the output's name in .csv, .tsv, .txt or .xlsx"
        )


def readable(text: str) -> str:
    """Text whose bytes were not UTF-8, read as Windows-1252."""
    try:
        text.encode()
    except UnicodeEncodeError:
        with suppress(UnicodeEncodeError):
            return text.encode(errors="surrogateescape").decode("cp1252", errors="replace")
        return text.encode(errors="replace").decode()
    return text


def encoded_like(row: str, text: str) -> str:
    """Undo `readable`, for text that joins a row whose bytes were not UTF-8."""
    if readable(row) == row:
        return text
    return text.encode("cp1252", errors="replace").decode(errors="surrogateescape")


def _is_regular_file(stream: IO[bytes]) -> bool:
    """`seekable` cannot tell, because on Windows a pipe claims to be."""
    try:
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except OSError:  # it has no descriptor
        return False


def _plain_rows(lines: list[str], delimiter: str | None) -> list[Row]:
    return [
        (
            text := line.rstrip("\r\n"),
            line[len(text) :],
            text.split(delimiter) if delimiter else [text],
        )
        for line in lines
    ]


def _with_care(
    first: int, lines: Iterator[str], later: Iterator[str], delimiter: str | None
) -> Iterator[list[Row]]:
    """For quotes and long lines. The rows before a fault are given before it is raised."""
    rows: list[Row] = []
    try:
        for number, line in enumerate(lines, first):
            if len(line) > MAX_LINE:
                raise ValueError(f"row {number}: {LINE_TOO_LONG}")
            if delimiter and '"' in line:
                rows.append(_quoted_row(number, line, chain(lines, later), delimiter))
            else:
                rows += _plain_rows([line], delimiter)
    except ValueError:
        yield rows
        raise
    yield rows


def _quoted_row(number: int, first: str, more: Iterator[str], delimiter: str) -> Row:
    """A quoted cell can hold line ends, so the row may take more lines."""
    taken = [first]

    def lines() -> Iterator[str]:
        yield first
        length = len(first)
        for line in more:
            if (length := length + len(line)) > MAX_LINE:
                break
            taken.append(line)
            yield line
        raise ValueError(f"row {number}: a quotation mark is never closed")

    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    cells = next(csv.reader(lines(), delimiter=delimiter, skipinitialspace=True))
    whole = "".join(taken)
    text = whole.rstrip("\r\n")
    return text, whole[len(text) :], cells
