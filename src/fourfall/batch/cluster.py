"""A Dask cluster as a standard `Executor`. Its workers need fourfall installed."""

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib import import_module

CONNECT_SECONDS = 10


@contextmanager
def executor_at(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise ValueError(
            '--cluster needs Dask. In fourfall\'s folder, run: pip install ".[cluster]"'
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it logs tracebacks
    with distributed.Client(address, timeout=CONNECT_SECONDS) as client:
        yield client.get_executor(pure=False)
