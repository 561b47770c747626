"""Stands between the referee and a program, and ends the program with all that it has started.

It is a process of its own, so it still acts when the referee is killed or the program is stuck.
The program inherits its pipes. The last thing on standard output is a marker and an `ExitReport`.
"""

import ctypes
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

POLL_SECONDS = 0.02
# Between looks at every process of the system, which are costly. Memory is read at each poll.
SURVEY_SECONDS, LIMITED_SURVEY_SECONDS = 0.5, 0.2
MEGABYTE = 1 << 20
PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER = 1, 36
JOB_EXTENDED_LIMITS, JOB_KILL_ON_CLOSE = 9, 0x2000


class SupervisorSettings(NamedTuple):
    referee: int
    marker: str
    command: list[str]
    folder: str | None
    seconds: float | None
    memory_mb: int | None


class ExitReport(NamedTuple):
    """There is a `status` only if the program ended by itself."""

    cause: str
    status: int | None = None


class _JobLimits(ctypes.Structure):
    """Windows' JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_set", ctypes.c_size_t * 2),
        ("process_limit", ctypes.c_uint32),
        ("affinity", ctypes.c_size_t),
        ("priorities", ctypes.c_uint32 * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory_limits", ctypes.c_size_t * 4),
    )


def _adopt_descendants() -> None:
    """So that a process cannot get away by outliving its parent."""
    if sys.platform == "win32":
        # This process holds the job's only handle, so its end is the end of all in the job.
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = _JobLimits(flags=JOB_KILL_ON_CLOSE)
        if not (
            kernel.SetInformationJobObject(
                job, JOB_EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            and kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))
        ):
            raise ctypes.WinError(ctypes.get_last_error())
    elif sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _die_with_parent() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    return False


class Supervisor:
    def __init__(self, orders: SupervisorSettings) -> None:
        self._orders, self._referee = orders, psutil.Process(orders.referee)
        self._descendants: set[psutil.Process] = set()
        self._is_dismissed = False

    def run(self) -> ExitReport:
        signal.signal(signal.SIGTERM, self._dismiss)
        try:
            _adopt_descendants()
            program = self._start()
        except OSError as error:
            return ExitReport(f"could not be started: {error.strerror}")
        try:
            return self._watch(program)
        finally:
            self._kill_all(program)

    def _dismiss(self, *_signal: object) -> None:
        self._is_dismissed = True

    def _start(self) -> subprocess.Popen[bytes]:
        command, folder = self._orders.command, self._orders.folder
        if sys.platform == "win32":  # Only handles that are named are inherited.
            return subprocess.Popen(command, cwd=folder, stdin=0, stdout=1, stderr=2)
        return subprocess.Popen(command, cwd=folder, process_group=0, preexec_fn=_die_with_parent)

    def _watch(self, program: subprocess.Popen[bytes]) -> ExitReport:
        seconds, memory_mb = self._orders.seconds, self._orders.memory_mb
        interval = SURVEY_SECONDS if memory_mb is None else LIMITED_SURVEY_SECONDS
        started = surveyed = time.monotonic()
        with suppress(psutil.Error):
            self._descendants.add(psutil.Process(program.pid))
        while (status := program.poll()) is None:
            now = time.monotonic()
            if self._is_dismissed or not _is_alive(self._referee):
                return ExitReport("was stopped")
            if seconds is not None and now - started > seconds:
                return ExitReport(f"ran for more than {seconds:g} s")
            if now - surveyed > interval:
                surveyed = now
                self._survey()
            if memory_mb is not None and self._memory() > memory_mb * MEGABYTE:
                return ExitReport(f"used more than {memory_mb:,} MB of memory")
            time.sleep(POLL_SECONDS)
        cause = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
        return ExitReport(cause, status)

    def _survey(self) -> set[psutil.Process]:
        """Those seen before are remembered, since macOS hands an orphan to the system."""
        known = self._descendants.union(psutil.Process().children(recursive=True))
        self._descendants = set(filter(_is_alive, known))
        return self._descendants

    def _memory(self) -> int:
        """Resident bytes. macOS ignores limits on address space, and threads inflate that."""
        total = 0
        for process in self._descendants:
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total

    def _kill_all(self, program: subprocess.Popen[bytes]) -> None:
        self._survey()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(program.pid, signal.SIGKILL)
        killed: set[psutil.Process] = set()
        while left := self._survey() - killed:  # One may have started another meanwhile.
            for process in left:
                with suppress(psutil.Error):
                    process.kill()
            killed |= left
        program.wait()


if __name__ == "__main__":
    given = SupervisorSettings(*json.loads(sys.argv[1]))
    with suppress(psutil.NoSuchProcess, OSError):  # The referee has gone.
        os.write(1, f"{given.marker}{json.dumps(Supervisor(given).run())}\n".encode())
