"""Ask questions at a console until they get a usable answer."""

import io
import json
import re
import sys
from collections.abc import Callable
from functools import lru_cache
from typing import TextIO, TypeVar

from fourfall._support.checks import quoted
from fourfall.tables.text import LINE_TOO_LONG, MAX_LINE

Answer = TypeVar("Answer")

_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")


def ask(prompt: str, read: Callable[[str], Answer]) -> Answer:
    """Ask until `read` accepts the answer. The ValueError that it raises is the reason shown."""
    while True:
        try:
            return read(_answer(prompt))
        except ValueError as error:
            reason = str(error)
            print(f"{reason[0].upper()}{reason[1:]}.")


def number_in(text: str, what: str) -> int:
    if not _WHOLE_NUMBER.fullmatch(text):
        found = f"{quoted(text)} is not a whole number" if text else "nothing was typed"
        raise ValueError(f"{found}; please enter {what}")
    return int(text)


@lru_cache(maxsize=1)  # a stream's encoding can be set only before its first line is read
def _obey_byte_order_mark(stream: TextIO | None) -> None:
    """Windows reads a pipe in its local code page, even if a mark names another encoding."""
    if not isinstance(stream, io.TextIOWrapper) or stream.isatty():
        return
    head = stream.buffer.peek() if isinstance(stream.buffer, io.BufferedReader) else b""
    if (encoding := json.detect_encoding(head)) != "utf-8":
        stream.reconfigure(encoding=encoding, errors="replace")


def _answer(prompt: str) -> str:
    """One line. Piped input is echoed, so that the output reads like a typed run."""
    print(prompt, end="", flush=True)
    _obey_byte_order_mark(sys.stdin)
    line = sys.stdin.readline(MAX_LINE + 1) if sys.stdin else ""
    if not line:
        print()
        raise EOFError("the input ended while an answer was expected")
    if len(line) > MAX_LINE:
        while line and not line.endswith("\n"):
            line = sys.stdin.readline(MAX_LINE)
        print()
        raise ValueError(LINE_TOO_LONG)
    answer = line.replace("\ufeff", "").strip()
    if not sys.stdin.isatty():
        print(answer)
    return answer
