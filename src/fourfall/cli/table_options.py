"""The options of every command that reads a table."""

import click

from fourfall.cli.usage import bundled
from fourfall.tables import ReadOptions

DELIMITER_NAMES = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "space": " "}


def _delimiter(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text is None:
        return None
    delimiter = DELIMITER_NAMES.get(text.lower(), text)
    if len(delimiter) != 1 or delimiter.isalnum() or delimiter in '"\r\n':
        raise click.BadParameter("write one character such as ; or one of comma, tab and space")
    return delimiter


table_options = bundled(
    "source",
    ReadOptions,
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook.  [default: found]"),
    click.option(
        "--delimiter", metavar="X", callback=_delimiter, help="Such as ; or tab.  [default: found]"
    ),
    click.option("--encoding", metavar="NAME", help="Such as cp1252.  [default: found]"),
)
