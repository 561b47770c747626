"""The pygame front end. It draws what `play` holds, and passes on input."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
for _system in ("X11", "WAYLAND"):  # desktops name and group windows by this
    os.environ.setdefault(f"SDL_VIDEO_{_system}_WMCLASS", "fourfall")
