"""What the environments share: how they render, and what an illegal action costs."""

import io
from collections.abc import Mapping
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from fourfall._support.checks import quoted
from fourfall._support.pygame_check import require_pygame_ce

Action = int | np.int64
Array = NDArray[np.int8]
Frame = str | NDArray[np.uint8] | None

ILLEGAL_REWARD = -1.0
RENDER_MODES = ["ansi", "rgb_array", "human"]
METADATA = {"render_modes": RENDER_MODES, "render_fps": 2}
SEEDS = 1 << 32


class RenderMixin(Protocol):
    def _repr_svg_(self) -> str: ...


def checked_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise ValueError(
            f"render_mode must be one of {', '.join(RENDER_MODES)}; not {quoted(mode)}"
        )
    return mode


def checked_options(options: object, *known: str) -> Mapping[str, object]:
    """The options of a `reset`."""
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise ValueError(f"options must be a dict, not {quoted(options)}")
    for name in options:
        if name not in known:
            takes = ", ".join(known) or "none"
            raise ValueError(f"reset has no option {quoted(name)}; it takes {takes}")
    return options


def render(mode: str | None, text: str, subject: RenderMixin) -> Frame:
    """None of the modes needs a display: "human" prints the text."""
    if mode == "human":
        print(text, end="\n\n")
    if mode != "rgb_array":
        return text if mode == "ansi" else None
    require_pygame_ce()
    import pygame

    surface = pygame.image.load(io.BytesIO(subject._repr_svg_().encode()), "picture.svg")
    pixels = np.frombuffer(pygame.image.tobytes(surface, "RGB"), np.uint8)
    return pixels.reshape(surface.height, surface.width, -1).copy()
