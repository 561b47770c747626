"""The first words of a kernel's control block: they count its nodes, and let it be stopped."""

from fourfall._native.compiler import inlined
from fourfall._native.memory import WORD_BYTES, MemoryBlock, read_shared, words_at

NODES, LIMIT, WORDS = 0, 1, 2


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
