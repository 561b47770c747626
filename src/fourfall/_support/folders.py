"""Where files live: each system's own convention, or under FOURFALL_HOME when that is set."""

import os
from pathlib import Path
from typing import Literal

FONTS = Path(__file__).parent / "fonts"  # for the window and the web page


def folder(kind: Literal["config", "data", "cache", "exports"]) -> Path:
    """The folder for settings, games, compiled code or exported files. It may not exist yet."""
    if home := os.environ.get("FOURFALL_HOME"):
        root = Path(home).expanduser()
        return root if kind in ("config", "data") else root / kind

    from platformdirs import PlatformDirs

    system = PlatformDirs("fourfall", appauthor=False)
    if kind == "config":
        return system.user_config_path
    if kind == "exports":
        return system.user_documents_path
    return system.user_data_path if kind == "data" else system.user_cache_path


def compiled_code_folder() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or folder("cache"))


def settings_path() -> Path:
    return folder("config") / "settings.toml"
