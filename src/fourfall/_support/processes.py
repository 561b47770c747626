"""What every process that thinks in the background does first."""

import multiprocessing
import os
import signal
import sys
import threading

LOWEST_NICENESS = 19
_BELOW_NORMAL, _IDLE, _THIS_PROCESS = 0x4000, 0x40, -1  # Windows' names for these


def enter_background(niceness: int) -> None:
    """Give way to the parent, leave Ctrl-C to it, and end when it does, however that happens."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        import ctypes

        priority = _IDLE if niceness == LOWEST_NICENESS else _BELOW_NORMAL
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(_THIS_PROCESS), priority)
    else:
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def hold_back_interrupts() -> None:
    """From this thread and the processes that it starts, which Ctrl-C could catch importing."""
    if sys.platform != "win32":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # Starting it would undo the block.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
