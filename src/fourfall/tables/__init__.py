"""One reader and one writer of CSV files and workbooks, and the jobs that are done on them."""

from typing import NamedTuple


class ReadOptions(NamedTuple):
    """For what a file cannot settle by itself. It is here so that a quick command stays quick."""

    sheet: str | None = None
    delimiter: str | None = None
    encoding: str | None = None
