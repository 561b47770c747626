"""The `fourfall` command. Each module here parses arguments, calls the library and prints."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

import click

from fourfall import __version__
from fourfall.cli import screens
from fourfall.cli.output import complain
from fourfall.cli.usage import LazyGroup, refuse_options_before_subcommand

FAILED, INTERRUPTED, PIPE_CLOSED = 1, 130, 141
COMPLETION_VARIABLE = "_FOURFALL_COMPLETE"
# Each is the name of a module here, which is imported only when it is called for.
COMMANDS = ("connect4", "tetris", "date", "check", "join", "serve", "demo")


@click.group(
    cls=LazyGroup,
    package=__name__,
    places={name: f"{name}:command" for name in COMMANDS},
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="%(prog)s %(version)s")
@screens.terminal_option
@click.pass_context
def fourfall(context: click.Context, terminal: bool) -> None:
    """Connect Four, Tetris and a date calculator. On its own, it opens the home screen."""
    if context.invoked_subcommand:
        refuse_options_before_subcommand(context)
    elif name := screens.show_home(terminal):
        context.invoke(import_module(f"{__name__}.{name}").command)


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if instruction := os.environ.get(COMPLETION_VARIABLE):
        from click.shell_completion import shell_complete

        sys.exit(shell_complete(fourfall, {}, "fourfall", COMPLETION_VARIABLE, instruction))
    status = run(sys.argv[1:])
    if status:
        # A normal exit would wait for a compile in progress, and flush a closed pipe again.
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError, AttributeError):
                stream.flush()
        os._exit(status)
    gc.freeze()  # A last search for garbage would take a tenth of a quick command's time.


def run(arguments: Sequence[str]) -> int:
    """Run a command line, and return its exit status. No error becomes a traceback."""
    try:
        with fourfall.make_context("fourfall", list(arguments)) as context:
            fourfall.invoke(context)
        print(end="", flush=True)
    except click.exceptions.Exit as done:
        return done.exit_code
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
    except Exception as error:
        if _is_closed_pipe(error):
            return PIPE_CLOSED
        if os.environ.get("FOURFALL_DEBUG"):
            raise
        complain(_explain(error))
        return error.exit_code if isinstance(error, click.ClickException) else FAILED
    return 0


def _is_closed_pipe(error: Exception) -> bool:
    codes = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
    return isinstance(error, OSError) and error.errno in codes and not error.filename


def _explain(error: Exception) -> str:
    if isinstance(error, click.UsageError) and error.ctx:
        return f"{error.format_message()}\nSee '{error.ctx.command_path} --help'."
    if isinstance(error, click.ClickException):
        return error.format_message()
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, ValueError | EOFError | OSError | MemoryError):
        return str(error) or "out of memory"
    return f"unexpected {type(error).__name__}: {error}\nSet FOURFALL_DEBUG=1 to see where."
