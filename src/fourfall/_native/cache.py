"""The disk cache of compiled kernels.

Numba's own cache will not do. It notices changes only in the file of the cached function, not in
the helpers that it inlines; it prefers the install folder; and two processes that compile at once
can mix up its index. This one keeps one file for each kernel, named by a hash of its
module, of the modules which that imports, and of the machine and versions that it was compiled for.
"""

import ast
import hashlib
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.serialize import dumps

from fourfall._support.files import atomic_write
from fourfall._support.folders import compiled_code_folder

_CHECKSUM_BYTES = hashlib.sha256().digest_size
_NAME_DIGITS = 24
_PACKAGE = "fourfall"
# Sources are found from here, since a frozen program's code objects hold no real paths.
_INSTALL_FOLDER = Path(__file__).parents[2]


def _source_of(module: str) -> Path | None:
    path = _INSTALL_FOLDER.joinpath(*module.split("."))
    return next(filter(Path.is_file, (path / "__init__.py", path.with_suffix(".py"))), None)


def _imported_modules(source: bytes) -> Iterator[str]:
    """The package's modules that a file imports, outside its functions and classes."""
    statements = ast.parse(source).body
    others = (each for each in statements if not isinstance(each, ast.FunctionDef | ast.ClassDef))
    for node in chain.from_iterable(map(ast.walk, others)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name.startswith(_PACKAGE))
        elif isinstance(node, ast.ImportFrom) and (node.module or "").startswith(_PACKAGE):
            for alias in node.names:
                # A kernel's imports have already run, so `sys.modules` tells a module from a name.
                submodule = f"{node.module}.{alias.name}"
                yield submodule if submodule in sys.modules else str(node.module)


@cache
def _read_module(module: str) -> tuple[str, frozenset[str]]:
    """A hash of its source, and the modules that it imports."""
    if not (path := _source_of(module)):
        raise ImportError(f"the source of {module} is needed to compile it, and is not installed")
    source = path.read_bytes()
    return hashlib.sha256(source).hexdigest(), frozenset(_imported_modules(source))


def _source_hashes(module: str) -> list[tuple[str, str]]:
    """Of a module and all that it imports, directly or not. A kernel can inline nothing else."""
    hashes: dict[str, str] = {}
    waiting = {module}
    while waiting:
        name = waiting.pop()
        hashes[name], imported = _read_module(name)
        waiting |= imported - hashes.keys()
    return sorted(hashes.items())


class DiskCache(NullCache):
    """A cache that is damaged, full or read-only costs a compile, and never raises."""

    def __init__(self, function: Callable[..., object]) -> None:
        self._name = function.__name__
        # Read on import: an upgrade while the program runs must not give its name to older code.
        self._sources = _source_hashes(function.__module__)

    def holds(self, argument_types: Any) -> bool:
        return self._read(argument_types) is not None

    def load_overload(self, argument_types: Any, context: Any) -> Any:
        payload = self._read(argument_types)
        if payload is None:
            return None
        context.refresh()
        return CompileResult._rebuild(context, *pickle.loads(payload))

    def save_overload(self, argument_types: Any, result: Any) -> None:
        payload = dumps(result._reduce())
        with suppress(OSError), atomic_write(self._path(argument_types)) as file:
            file.write(hashlib.sha256(payload).digest() + payload)

    def _read(self, argument_types: Any) -> bytes | None:
        try:
            stored = self._path(argument_types).read_bytes()
        except OSError:
            return None
        checksum, payload = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        return payload if hashlib.sha256(payload).digest() == checksum else None

    def _path(self, argument_types: Any) -> Path:
        identity = (
            self._sources,
            [str(argument) for argument in argument_types],
            cpu_target.target_context.codegen().magic_tuple(),  # the CPU and its features
            numba.__version__,
            sys.version,
        )
        digest = hashlib.sha256(repr(identity).encode()).hexdigest()[:_NAME_DIGITS]
        return compiled_code_folder() / f"{self._name}-{digest}.kernel"
