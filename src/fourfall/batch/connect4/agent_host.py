"""Runs an agent's file, in a process of its own. Each line in gets one line out, in JSON.

A request is `{"seed": N}` to load the file afresh, or holds an observation and a configuration.
"""

import json
import os
import queue
import random
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from operator import index
from pathlib import Path
from types import ModuleType
from typing import SupportsIndex, TextIO

from fourfall._checks import quoted

LONGEST_FAULT = 300


class Struct(dict[str, object]):
    """Its keys are also its attributes."""

    def __init__(self, **values: object) -> None:
        super().__init__(values)
        self.__dict__ = self


def load(path: Path) -> Callable[..., object] | None:
    """As on Kaggle, the agent is the last thing in the file that can be called."""
    sys.modules["fourfall_agent"] = module = ModuleType("fourfall_agent")
    module.__file__ = str(path)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return next(filter(callable, reversed(vars(module).values())), None)


def ask(agent: Callable[..., object], request: dict[str, dict[str, object]]) -> dict[str, object]:
    arguments = [Struct(**request[name]) for name in ("observation", "configuration")]
    code = getattr(agent, "__code__", None)
    wanted = code.co_argcount if code else 0  # It may leave out the configuration.
    column = agent(*arguments[: wanted or len(arguments)])
    if isinstance(column, SupportsIndex) and not isinstance(column, bool):
        return {"column": index(column)}
    last = getattr(agent, "__name__", "its last function")
    return {"fault": f"returned {quoted(column)}, which is not a whole number, from {last}"}


def described(error: BaseException, path: Path) -> str:
    lines = [
        at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == str(path)
    ]
    place = f" at line {lines[-1]}" if lines else ""
    return f"raised {type(error).__name__}{place}: {error}".removesuffix(": ")[:LONGEST_FAULT]


def listen(stream: TextIO, requests: "queue.SimpleQueue[str]") -> None:
    """When the referee has gone, so does this process, even if the agent is stuck."""
    for line in stream:
        requests.put(line)
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)


def main(path: Path) -> None:
    # The agent gets neither pipe. It has no input, and what it prints goes to standard error.
    incoming, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.path.insert(0, str(path.resolve().parent))
    requests: queue.SimpleQueue[str] = queue.SimpleQueue()
    threading.Thread(target=listen, args=[incoming, requests], daemon=True).start()
    agent = None
    while request := json.loads(requests.get()):
        try:
            if agent and "observation" in request:
                reply = ask(agent, request)
            else:
                random.seed(request["seed"])
                reply = {} if (agent := load(path)) else {"fault": "has no function in it"}
        except (Exception, SystemExit) as error:
            reply = {"fault": described(error, path)}
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
