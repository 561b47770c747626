"""Where files live: each system's own convention, or under FOURFALL_HOME when that is set."""

import os
from pathlib import Path
from typing import Literal


def folder(kind: Literal["config", "data", "cache"]) -> Path:
    """The folder for settings, for saved games or for compiled code. It may not exist yet."""
    if home := os.environ.get("FOURFALL_HOME"):
        root = Path(home).expanduser()
        return root / "cache" if kind == "cache" else root

    from platformdirs import PlatformDirs

    system = PlatformDirs("fourfall", appauthor=False)
    if kind == "config":
        return system.user_config_path
    return system.user_data_path if kind == "data" else system.user_cache_path
