"""The full-screen terminal front end. It draws what `screens` holds, and passes on input."""

import os

# blessed reads this on import. A terminal that answers no queries must not hold up the start.
os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.03")
