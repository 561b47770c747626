"""The processes that think for browsers, and the order in which they take their jobs."""

import asyncio
import multiprocessing
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Protocol

import msgspec

from fourfall._support.processes import LOWEST_NICENESS, enter_background, hold_back_interrupts
from fourfall._support.searching import StopSignal, usable_cores
from fourfall.net.server.log import Throttle
from fourfall.net.server_messages import RefusedError

NICENESS = 5  # moves between people come first
CORES_PER_WORKER, MOST_WORKERS = 4, 2  # in each lane
# An address may be a whole class, so its share is large. It still cannot fill a lane.
MOST_JOBS, MOST_FROM_ADDRESS = 512, 128
WAITING_SECONDS, POLL_SECONDS = 20, 0.05
STUCK_SECONDS = 180  # A job keeps to its own limit, but the first one may have to compile.
# Over time, an address gets half of a worker for long jobs. It may run this far ahead of that.
LONG_JOB_SHARE, CREDIT_SECONDS = 0.5, 30

BUSY, OVER_SHARE = "busy", "limit"


class Lane(Enum):
    """Each has its own workers, so a job never waits for one of a slower kind."""

    QUICK = auto()  # the levels below Best
    EXACT = auto()  # Best, hints and puzzles on 7x6
    TIMED = auto()  # Best and hints on other boards, which use all their time
    REVIEW = auto()


class Job(Protocol):
    """A picklable value. A `RefusedError` from `run` reaches the client."""

    @property
    def lane(self) -> Lane: ...

    @property
    def is_long(self) -> bool: ...

    def run(self, stop: StopSignal) -> object: ...


class _Interruption:
    """Anything that arrives during a job means that nobody wants its answer."""

    def __init__(self, pipe: Connection) -> None:
        self.is_set = pipe.poll


def _work(pipe: Connection, niceness: int) -> None:
    enter_background(niceness)
    with suppress(EOFError, OSError):
        while True:
            if job := pipe.recv():
                pipe.send(_outcome(job, _Interruption(pipe)))


def _outcome(job: Job, stop: StopSignal) -> bytes | tuple[str, str]:
    """The answer as JSON, or a refusal's code and reason."""
    try:
        return msgspec.json.encode(job.run(stop))
    except RefusedError as error:
        return error.refusal.code, error.refusal.reason
    except Exception as error:
        return "failed", f"The computer could not work that out ({type(error).__name__})."


class _Worker:
    """One process, started when it is first needed. `run` blocks, so it is called in a thread."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: BaseProcess | None = None
        self._lock, self.is_closed = threading.Lock(), False

    def run(self, job: Job, unwanted: threading.Event) -> bytes | tuple[str, str] | None:
        """None if the process died or stuck. The next job gets a new one."""
        with suppress(EOFError, OSError):
            process, deadline, is_told = self._started(), time.monotonic() + STUCK_SECONDS, False
            self._pipe.send(job)
            while process.is_alive() and time.monotonic() < deadline:
                if self._pipe.poll(POLL_SECONDS):
                    outcome: bytes | tuple[str, str] = self._pipe.recv()
                    return outcome
                if unwanted.is_set() and not is_told:
                    self._pipe.send(None)
                    is_told = True
        self._end()
        return None

    def close(self) -> None:
        self.is_closed = True
        self._end()

    def _started(self) -> BaseProcess:
        with self._lock:
            if self.is_closed:
                raise EOFError
            if not (self._process and self._process.is_alive()):
                context = multiprocessing.get_context("spawn")
                self._pipe, theirs = context.Pipe()
                process = context.Process(target=_work, args=(theirs, self._niceness), daemon=True)
                hold_back_interrupts()
                with theirs:
                    process.start()
                self._process = process
            return self._process

    def _end(self) -> None:
        with self._lock:
            if self._process:
                self._process.kill()
                self._process.join()
            self._process = None


@dataclass(eq=False)
class _Ticket:
    job: Job
    worker: "asyncio.Future[_Worker]"
    unwanted: threading.Event = field(default_factory=threading.Event)


class _Queue:
    """Addresses take turns. Each one's jobs go in order, with the long ones last."""

    def __init__(self, workers: list[_Worker]) -> None:
        self._idle = list(workers)
        self._waiting: dict[str, list[_Ticket]] = {}
        self.held = Counter[str]()  # the jobs of each address, waiting or running

    def add(self, address: str, ticket: _Ticket) -> None:
        self.held[address] += 1
        self._waiting.setdefault(address, []).append(ticket)
        self._hand_out()

    def remove(self, address: str, ticket: _Ticket) -> None:
        self.held -= Counter([address])
        if ticket.worker.done():
            self._idle.append(ticket.worker.result())
            if address in self._waiting:  # It has just had its turn.
                self._waiting[address] = self._waiting.pop(address)
            self._hand_out()
        else:
            self._waiting[address].remove(ticket)
            if not self._waiting[address]:
                del self._waiting[address]

    def _hand_out(self) -> None:
        while self._idle and self._waiting:
            tickets = self._waiting.pop(address := next(iter(self._waiting)))
            tickets.remove(first := min(tickets, key=lambda ticket: ticket.job.is_long))
            first.worker.set_result(self._idle.pop())
            if tickets:
                self._waiting[address] = tickets


class Pool:
    """It costs nothing until its first job. Cancelling `run` drops the job, or stops it."""

    def __init__(self) -> None:
        size = min(max(usable_cores() // CORES_PER_WORKER, 1), MOST_WORKERS)
        self._workers: list[_Worker] = []
        self._queues: dict[Lane, _Queue] = {}
        for lane in Lane:
            niceness = LOWEST_NICENESS if lane is Lane.REVIEW else NICENESS
            self._workers += (workers := [_Worker(niceness) for _ in range(size)])
            self._queues[lane] = _Queue(workers)
        self._threads = ThreadPoolExecutor(len(self._workers))
        self._with_long_job: set[str] = set()
        self._in_debt_until: dict[str, float] = {}
        self._trouble = Throttle()

    async def run(self, job: Job, address: str) -> bytes:
        """The answer, as JSON."""
        loop, queue = asyncio.get_running_loop(), self._queues[job.lane]
        self._admit(job, address)
        queue.add(address, ticket := _Ticket(job, loop.create_future()))
        try:
            if not (await asyncio.wait([ticket.worker], timeout=WAITING_SECONDS))[0]:
                raise _busy()
            worker, started = ticket.worker.result(), time.monotonic()
            running = loop.run_in_executor(self._threads, worker.run, job, ticket.unwanted)
        except BaseException:
            self._release(ticket, address, time.monotonic())
            raise
        # The worker is not free until it has stopped, even if the client has gone by then.
        running.add_done_callback(lambda _: self._release(ticket, address, started))
        try:
            outcome = await asyncio.shield(running)
        finally:
            ticket.unwanted.set()
        if outcome is None:
            if not worker.is_closed:
                self._trouble.warn("A thinking process has stopped. Another takes its place.")
            raise _busy()
        if isinstance(outcome, tuple):
            raise RefusedError(*outcome)
        return outcome

    def close(self) -> None:
        for worker in self._workers:
            worker.close()

    def _admit(self, job: Job, address: str) -> None:
        held = self._queues[job.lane].held
        is_in_debt = self._in_debt_until.get(address, 0) > time.monotonic() + CREDIT_SECONDS
        has_had_enough = job.is_long and (is_in_debt or address in self._with_long_job)
        if has_had_enough or held[address] >= MOST_FROM_ADDRESS:
            raise RefusedError(OVER_SHARE, "Your network has asked for a lot. Try again shortly.")
        if held.total() >= MOST_JOBS:
            raise _busy()
        if job.is_long:
            self._with_long_job.add(address)

    def _release(self, ticket: _Ticket, address: str, started: float) -> None:
        self._queues[ticket.job.lane].remove(address, ticket)
        if ticket.job.is_long:
            self._with_long_job.remove(address)
            now, debts = time.monotonic(), self._in_debt_until
            debts[address] = max(debts.get(address, 0), started) + (now - started) / LONG_JOB_SHARE
            self._in_debt_until = {each: until for each, until in debts.items() if until > now}


def _busy() -> RefusedError:
    return RefusedError(BUSY, "The computer is busy with other players. Try again shortly.")
