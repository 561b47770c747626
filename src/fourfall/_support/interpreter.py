"""The one way to start another Python process.

In the download, `sys.executable` is fourfall itself and there is no other Python. So that program
answers to the two command lines that `python_command` makes, by calling `run_as_python`.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

_MODULE_OPTIONS = ("-P", "-m")
_SCRIPT_OPTIONS = ("-I", "-B", "-X", "utf8")  # The download is built to run like this always.


def python_command(program: str | Path, *arguments: str) -> list[str]:
    """Runs one of our modules by its name, or a script by its path.

    No file in the working folder can stand in for a module. A script also ignores the user's
    Python settings and writes no bytecode, so it cannot count on importing fourfall.
    """
    options = _SCRIPT_OPTIONS if isinstance(program, Path) else _MODULE_OPTIONS
    return [sys.executable, *options, str(program), *arguments]


def run_as_python(arguments: Sequence[str]) -> None:
    """If these are the arguments of a `python_command`, run it and exit."""
    import runpy
    import site

    for options, run in ((_MODULE_OPTIONS, runpy.run_module), (_SCRIPT_OPTIONS, runpy.run_path)):
        given, rest = arguments[: len(options)], arguments[len(options) :]
        if tuple(given) == options and rest:
            # A frozen Python has no `exit`, `quit` or `help`, and students' programs use them.
            site.setquit()
            site.sethelper()
            sys.argv = list(rest)
            run(rest[0], run_name="__main__")
            sys.exit()
