"""Loads a student's Python file and reports what it does. `session.py` describes the protocol."""

import _thread
import ast
import builtins
import inspect
import io
import json
import os
import signal
import sys
import threading
import time
import traceback
import types
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

KEPT_CHARACTERS, MOST_CHARACTERS = 60_000, 20_000_000
LONGEST_VALUE, LONGEST_LIST, DEEPEST_LIST, DEEPEST_CALLS = 4000, 40, 2, 5000
LOAD_SECONDS, WATCH_SECONDS = 0.7, 0.05
INPUT_MARK = "\0"
FOLDER = str(Path.cwd())


class Stopped(BaseException):
    pass


class Console(io.TextIOBase):
    """The student's keyboard and screen, for one step."""

    encoding = "utf-8"

    def reset(self, typed: list[str]) -> None:
        self.typed, self.text, self.size, self.stop = typed, "", 0, ""

    def write(self, text: str) -> int:
        if self.size < KEPT_CHARACTERS:
            self.text += text[:KEPT_CHARACTERS]
        self.size += len(text)
        if self.size > MOST_CHARACTERS:
            self.stop = "output"
            raise Stopped
        return len(text)

    def readline(self, _size: int = -1) -> str:  # type: ignore[override]
        if not self.typed:
            self.stop = "input"
            raise Stopped
        self.write(INPUT_MARK)
        return self.typed.pop(0) + "\n"

    read = readline  # type: ignore[assignment]

    def reconfigure(self, **_settings: object) -> None:
        pass

    def keep_stopping(self) -> None:
        if self.stop:
            raise Stopped


console = Console()
deadline = float("inf")
objects: dict[str, Any] = {}


def watch(sleep: Callable[[float], None]) -> None:
    """Counts processor time, so that a busy machine fails nobody."""
    global deadline
    while True:
        sleep(WATCH_SECONDS)
        if os.times().user > deadline:
            console.stop, deadline = "time", float("inf")
            _thread.interrupt_main()


def peak_megabytes() -> int:
    """Windows does not say, so there only the limit on memory finds what eats it."""
    if sys.platform == "win32":
        return 0
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak >> (20 if sys.platform == "darwin" else 10)


def plain(value: Any, depth: int = 0) -> Any:
    value = value.tolist() if hasattr(value, "tolist") else value
    if value is None or isinstance(value, bool | int | float):
        return value
    if isinstance(value, str):
        return value[:LONGEST_VALUE]
    if isinstance(value, list | tuple) and depth < DEEPEST_LIST:
        return [plain(each, depth + 1) for each in value[:LONGEST_LIST]]
    return f"<{type(value).__name__}>"


def attempt(seconds: float, action: Callable[..., Any], *arguments: Any) -> dict[str, Any]:
    global deadline
    console.reset([])
    reply: dict[str, Any] = {}
    try:
        try:
            deadline = os.times().user + seconds
            reply["value"] = action(*arguments)
        finally:
            deadline = float("inf")
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [(each.filename, each.lineno) for each in frames if each.filename.startswith(FOLDER)]
        if isinstance(error, SyntaxError) and error.filename:
            own.append((error.filename, error.lineno))
        reply["stop"] = console.stop or ("exit" if isinstance(error, SystemExit) else "error")
        reply["megabytes"] = peak_megabytes()
        reply["error"] = f"{type(error).__name__}: {error}"[:LONGEST_VALUE]
        reply["lines"] = [(Path(file).name, line) for file, line in own[-LONGEST_LIST:]]
    if console.text:
        reply["printed"] = console.text
    return reply


def parse(file: str) -> list[ast.stmt]:
    """A bare `except:` round `input()` must not swallow the order to stop."""
    tree = ast.parse(Path(file).read_bytes().decode("utf-8-sig", "replace"), f"{FOLDER}/{file}")
    for node in ast.walk(tree):
        if isinstance(node, ast.ExceptHandler):
            call = ast.Call(ast.Name("__keep_stopping__", ast.Load()), [], [])
            node.body.insert(0, ast.copy_location(ast.Expr(call), node))
    return ast.fix_missing_locations(tree).body


def new_module(name: str, file: str) -> types.ModuleType:
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = f"{FOLDER}/{file}"
    return module


def execute(statements: list[ast.stmt], module: types.ModuleType) -> None:
    exec(compile(ast.Module(statements, []), str(module.__file__), "exec"), vars(module))


def describe(owner: type) -> dict[str, Any]:
    methods = {}
    for name, method in inspect.getmembers(owner, inspect.isfunction):
        given = list(inspect.signature(method).parameters.values())[1:]
        given = [each for each in given if each.kind <= each.POSITIONAL_OR_KEYWORD]
        required = sum(each.default is each.empty for each in given)
        methods[name] = [{"names": [each.name for each in given], "required": required}]
    return methods


def load(file: str) -> dict[str, Any]:
    """One statement at a time, so that a game or a test at the top level hides no class."""
    statements: list[ast.stmt] = []
    if "stop" in (reply := attempt(float("inf"), lambda: statements.extend(parse(file)))):
        return {"classes": {}, "problems": [reply]}
    module, seconds = new_module("submission", file), LOAD_SECONDS
    problems: list[dict[str, Any]] = []
    futures = [each for each in statements if getattr(each, "module", "") == "__future__"]
    for statement in statements:
        is_import = isinstance(statement, ast.Import | ast.ImportFrom)
        reply = attempt(seconds * (1 + 2 * is_import), execute, [*futures, statement], module)
        if "stop" in reply and len(problems) < LONGEST_LIST:
            problems.append(reply | {"printed": reply.get("printed", "")[:LONGEST_VALUE]})
            seconds = WATCH_SECONDS if reply["stop"] == "time" else seconds
    classes = {name: each for name, each in vars(module).items() if isinstance(each, type)}
    objects.update(classes)
    return {"classes": {name: describe(classes[name]) for name in classes}, "problems": problems}


def argument(word: str) -> Any:
    if word[0] in "@'":
        return objects[word] if word[0] == "@" else word[1:]
    return word == "true" if word in ("true", "false") else int(word)


def fields(owner: object) -> dict[str, Any]:
    found = {}
    for name in [*getattr(owner, "__dict__", ()), *getattr(owner, "__slots__", ())]:
        with suppress(AttributeError):
            found[name] = plain(getattr(owner, name))
    return found


def perform(verb: str, target: str, *words: str) -> Any:
    if verb == "call":
        return plain(getattr(objects[target], words[0])(*map(argument, words[1:])))
    if verb == "fields":
        return fields(objects[target])
    if verb == "new":
        objects[target] = objects[words[0]](*map(argument, words[1:]))
    elif verb == "play":
        console.typed = list(words[1:])
        getattr(objects[target], words[0])()
    elif verb == "set":
        row, column, disc = map(argument, words[1:])
        getattr(objects[target], words[0])[row][column] = disc
    else:
        console.typed = [word.replace("_", " ") for word in words]
        execute(parse(sys.argv[2]), new_module("__main__", sys.argv[2]))
    return None


def serve() -> None:
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    # What goes round `sys.stdin` and `sys.stdout` must not mix with the protocol.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdin = sys.stdout = sys.stderr = console
    vars(builtins)["__keep_stopping__"] = console.keep_stopping
    threading.Thread(target=watch, args=[time.sleep], daemon=True).start()
    vars(time)["sleep"] = lambda _seconds: None  # Nobody is watching an animation.
    sys.setrecursionlimit(DEEPEST_CALLS)
    sys.path.insert(0, FOLDER)
    print(json.dumps(load(sys.argv[1])), file=replies, flush=True)
    for request in requests:
        seconds, *cases = request.strip().split("|")
        for case in cases:
            results = []
            for step in case.split(";"):
                results.append(attempt(float(seconds), perform, *step.split()))
                if "stop" in results[-1]:
                    break
            print(json.dumps(results), file=replies)
            if "stop" in results[-1]:
                break
        replies.flush()
    os._exit(0)


if __name__ == "__main__":
    # A background job starts with this signal ignored, and the watchdog stops a loop with it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    serve()
