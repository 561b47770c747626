"""The download's program. It is also the Python of every process that fourfall starts."""

import multiprocessing
import os
import sys

from fourfall._support.interpreter import run_as_python

DETACHED = "--detached"  # marks the copy that a double click starts on Windows


def restore_environment() -> None:
    """Other people's programs, such as Java or a bot, must load the system's libraries."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
    # Our own children then find the bundled libraries for themselves.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def was_double_clicked() -> bool:
    """Windows then makes a console for this process alone. One from a shell is shared."""
    if sys.platform != "win32" or sys.argv[1:]:
        return False
    import ctypes

    return ctypes.windll.kernel32.GetConsoleProcessList((ctypes.c_uint32 * 1)(), 1) == 1


def restart_without_console() -> None:
    """Windows Terminal cannot be hidden, and after `FreeConsole` the worker would open another."""
    import subprocess

    subprocess.Popen([sys.executable, DETACHED], creationflags=subprocess.CREATE_NO_WINDOW)


def launch() -> None:
    restore_environment()
    multiprocessing.freeze_support()
    run_as_python(sys.argv[1:])
    if was_double_clicked():
        restart_without_console()
        return
    if sys.argv[1:] == [DETACHED]:
        sys.argv.pop()
    from fourfall.cli import main

    main()


if __name__ == "__main__":
    launch()
