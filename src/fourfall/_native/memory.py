"""Raw memory for kernels. They take pointers, because arrays cost reference counts at each call.

Each running kernel has a control block. Its first words count the nodes, and let it be stopped.
"""

import mmap
import sys
from contextlib import suppress
from typing import Any, Protocol

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types

from fourfall._native.compiler import inlined, intrinsic
from fourfall._native.lanes import LANES, Bits, Lanes
from fourfall._native.wide import INDEX, WORD, join, split

WORD_BYTES = 8
VECTOR_BYTES = LANES * WORD_BYTES
MEGABYTE = 1 << 20

NODES, LIMIT, WORDS = 0, 1, 2


class Words(Protocol):
    """A pointer to 64-bit integers. Nothing checks its bounds."""

    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...


class MemoryBlock:
    """Zeroed words, aligned to a cache line. Keep the block alive while a kernel uses it."""

    def __init__(self, count: int) -> None:
        try:
            pages = mmap.mmap(-1, count * WORD_BYTES, access=mmap.ACCESS_COPY)
        except (OSError, OverflowError):
            megabytes = count * WORD_BYTES // MEGABYTE
            raise MemoryError(f"this machine cannot give {megabytes:,} MB of memory") from None
        if sys.platform == "linux":
            # Huge pages spare a large table most of its address-translation misses.
            with suppress(OSError):
                pages.madvise(mmap.MADV_HUGEPAGE)
        self.array = np.frombuffer(pages, dtype=np.int64)
        self.words = memoryview(pages).cast("q")  # quicker than the array, one word at a time
        self.address: int = self.array.ctypes.data


@intrinsic(types.CPointer(types.int64), lambda builder, at: builder.inttoptr(at, WORD.as_pointer()))
def words_at(address: int) -> Words:
    """A pointer to the words at an address."""
    raise NotImplementedError("only compiled code has pointers")


def _emit_read_shared(builder: Any, address: Any) -> Any:
    pointer = builder.inttoptr(address, WORD.as_pointer())
    return builder.load_atomic(pointer, "monotonic", WORD_BYTES)


@intrinsic(types.int64, _emit_read_shared)
def read_shared(address: int) -> int:
    """Read, whole and exactly once, a word that another thread may be writing."""
    raise NotImplementedError("only compiled code has pointers")


def _places(builder: Any, address: Any, like: Any) -> list[Any]:
    """A pointer for each word of a value. A high word lies one vector beyond its low word."""
    starts = (builder.add(address, WORD(index * VECTOR_BYTES)) for index in range(2))
    words = split(builder, like)
    return [builder.inttoptr(at, w.type.as_pointer()) for w, at in zip(words, starts, strict=False)]


def _emit_write_lanes(builder: Any, address: Any, value: Any) -> None:
    for word, place in zip(split(builder, value), _places(builder, address, value), strict=True):
        builder.store(word, place, align=WORD_BYTES)


@intrinsic(types.none, _emit_write_lanes)
def write_lanes(address: int, value: Lanes) -> None:
    """Store a vector. A wide one takes the room of two."""
    raise NotImplementedError("only compiled code has pointers")


def _emit_read_like(builder: Any, address: Any, like: Any) -> Any:
    places = _places(builder, address, like)
    return join(builder, [builder.load(place, align=WORD_BYTES) for place in places])


@intrinsic(1, _emit_read_like)
def read_like(address: int, like: Bits) -> Bits:
    """What `write_lanes` stored: the vector, or one lane of it if `like` is a single number."""
    raise NotImplementedError("only compiled code has pointers")


def _emit_prefetch(builder: Any, addresses: Any) -> None:
    pointer = ir.IntType(8).as_pointer()
    kind = ir.FunctionType(ir.VoidType(), [pointer, INDEX, INDEX, INDEX])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    to_read, into_nearest_cache, as_data = INDEX(0), INDEX(3), INDEX(1)
    for index in range(LANES):
        place = builder.inttoptr(builder.extract_element(addresses, INDEX(index)), pointer)
        builder.call(function, [place, to_read, into_nearest_cache, as_data])


@intrinsic(types.none, _emit_prefetch)
def prefetch(addresses: Lanes) -> None:
    """Start to fetch the memory at each address, without waiting for it."""
    raise NotImplementedError("only compiled code has pointers")


def _emit_gather_pairs(builder: Any, addresses: Any) -> Any:
    count, pair = addresses.type.count, ir.VectorType(WORD, 2)

    def shuffled(two: list[Any], picks: range) -> Any:
        return builder.shuffle_vector(*two, ir.VectorType(INDEX, len(picks))(list(picks)))

    places = (builder.extract_element(addresses, INDEX(index)) for index in range(count))
    runs = [builder.load(builder.inttoptr(at, pair.as_pointer()), align=16) for at in places]
    while len(runs) > 2:
        whole = range(2 * runs[0].type.count)
        runs = [shuffled(runs[first : first + 2], whole) for first in range(0, len(runs), 2)]
    return cgutils.pack_array(builder, [shuffled(runs, range(k, 2 * count, 2)) for k in (0, 1)])


@intrinsic(lambda addresses: types.UniTuple(addresses, 2), _emit_gather_pairs)
def gather_pairs(addresses: Lanes) -> tuple[Lanes, Lanes]:
    """The two words at each address, which must be a multiple of 16."""
    raise NotImplementedError("only compiled code has pointers")


class ControlBlock(MemoryBlock):
    """A block that one thread's kernel takes the address of."""

    def allow(self, nodes: int) -> None:
        """Start the count again, up to a limit."""
        self.words[NODES], self.words[LIMIT] = 0, nodes

    def halt(self) -> None:
        """Make the kernel give up at its next node. Any thread may call this."""
        self.words[LIMIT] = 0

    @property
    def nodes(self) -> int:
        return self.words[NODES]


@inlined
def nodes(control: int) -> int:
    return words_at(control)[NODES]


@inlined
def count_node(control: int) -> bool:
    """Count one more node, or return False if the kernel must give up."""
    if nodes(control) >= read_shared(control + LIMIT * WORD_BYTES):
        return False
    words_at(control)[NODES] += 1
    return True
