"""The disk cache of compiled kernels.

Numba's own cache will not do. It notices changes only in the file of the cached function, not in
the helpers that it inlines; it prefers the install folder; and two processes that compile at once
can mix up its index. This one keeps one file for each kernel, named by all that shaped its code.
"""

import hashlib
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.serialize import dumps

from fourfall._support.files import atomic_write
from fourfall._support.folders import folder

_CHECKSUM_BYTES = hashlib.sha256().digest_size
_NAME_DIGITS = 24
_NATIVE = Path(__file__).parent


def _library_of(source: Path) -> Path:
    """The folder, such as `tetris`, that holds a kernel and the rules whose values it inlines."""
    return next((path for path in source.parents if path.parent == _NATIVE.parent), source.parent)


@cache
def _sources_digest(library: Path) -> str:
    """A hash of every source file that the layers of the package let `library` import."""
    digest = hashlib.sha256()
    for sources in (library.rglob("*.py"), _NATIVE.glob("*.py"), _NATIVE.parent.glob("*.py")):
        for source in sorted(filter(Path.is_file, sources)):
            digest.update(source.read_bytes())
    return digest.hexdigest()


class DiskCache(NullCache):
    """A cache that is damaged, full or read-only costs a compile, and never raises."""

    def __init__(self, function: Callable[..., object]) -> None:
        self._name = function.__name__
        # Read on import: an upgrade while the program runs must not give its name to older code.
        self._sources = _sources_digest(_library_of(Path(function.__code__.co_filename)))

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
        root = Path(os.environ.get("NUMBA_CACHE_DIR") or folder("cache"))
        return root / f"{self._name}-{digest}.kernel"
