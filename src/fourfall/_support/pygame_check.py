"""pygame and pygame-ce install into the same folder, so one can overwrite the other."""

import os

REPAIR = "pip uninstall -y pygame pygame-ce, and then: pip install pygame-ce"


def require_pygame_ce() -> None:
    """Raise an `ImportError` that says how to repair the installation, unless it is sound."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        import pygame
    except (ImportError, AttributeError) as error:
        cause = f"pygame-ce cannot be loaded ({error})"
    else:
        if getattr(pygame, "IS_CE", False):
            return
        cause = "pygame has been installed over pygame-ce, as kaggle-environments does"
    raise ImportError(f"{cause}.\nTo repair it, run: {REPAIR}", name="pygame")
