"""The pygame front end. It draws what `screens` holds, and passes on input."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# On Windows, allow_high_dpi does nothing without these, and a scaled display is blurred.
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
for _system in ("X11", "WAYLAND"):  # desktops name and group windows by this
    os.environ.setdefault(f"SDL_VIDEO_{_system}_WMCLASS", "fourfall")
