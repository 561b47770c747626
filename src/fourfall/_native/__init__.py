"""Numba plumbing that the engines share. No game logic lives here."""

import os

# Where colorama is installed, as is usual on Windows, Numba swaps sys.stdout and sys.stderr many
# times in a compile, to colour its messages. From our compiling thread, that would undo the
# program's own redirections. Numba reads this variable when it is first imported.
os.environ.setdefault("NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING", "1")
