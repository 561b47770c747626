"""NumPy's `.npy` files: boards are read from them, and scores are written to them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from fourfall._support.files import atomic_write
from fourfall.connect4 import Position, Rules
from fourfall.connect4.game.arrays import batch_of
from fourfall.tables.positions.lines import BadEntry, Group, PositionEntry

SUFFIX, MAGIC = ".npy", b"\x93NUMPY"
GROUP_BOARDS = 10_000


def read_boards(name: str, rules: Rules) -> Iterator[Group]:
    """They are numbered from 0, as NumPy does."""
    import numpy as np

    try:
        # Mapping checks the file's length against its header, and never unpickles.
        stored = np.load(name, mmap_mode="r")
    except (ValueError, OSError) as error:
        raise ValueError(f"{name} is not a whole .npy file of numbers: {error}") from None
    found, boards = batch_of(stored, None if stored.ndim > 2 else rules)
    if (found.columns, found.rows) != (rules.columns, rules.rows):
        raise ValueError(
            f"the boards have {found.columns} columns and {found.rows} rows; "
            "pass --columns and --rows"
        )

    def entry(index: int) -> PositionEntry | BadEntry:
        try:
            return PositionEntry(f"board {index}", Position.from_array(boards[index], rules))
        except ValueError as error:
            return BadEntry(f"board {index}", str(error))

    indexes = range(len(boards))
    return ([*map(entry, indexes[at : at + GROUP_BOARDS])] for at in indexes[::GROUP_BOARDS])


def write_scores(path: Path, rows: Sequence[Sequence[int | None]], shape: tuple[int, ...]) -> None:
    """As floats, so that a missing score is NaN and cannot pass for a real one."""
    import numpy as np

    with atomic_write(path) as file:
        np.save(file, np.array(rows, np.float32).reshape(len(rows), *shape))
