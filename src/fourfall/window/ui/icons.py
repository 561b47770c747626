"""Line icons, as SVG paths in a box of 24 units."""

SIZE = 24
PATHS = {
    "back": "M15 5 8 12l7 7",
    "forward": "M9 5l7 7-7 7",
    "far back": "M12 5l-7 7 7 7M19 5l-7 7 7 7",
    "far forward": "M5 5l7 7-7 7M12 5l7 7-7 7",
    "close": "M6 6l12 12M18 6 6 18",
    "tick": "M5 13l5 5 9-11",
    "minus": "M5 12h14",
    "plus": "M12 5v14M5 12h14",
    "pause": "M9 5v14M15 5v14",
    "play": "M8 5l11 7-11 7z",
    "settings": "M4 8h16M4 16h16M15 5v6M9 13v6",
    "help": "M12 3a9 9 0 1 0 .01 0M9.5 9.6a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 16.8v.1",
    "undo": "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11H9",
    "redo": "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h5",
    "restart": "M4 4v5h5M4.5 9A8 8 0 1 1 4.3 14",
    "hint": "M9.5 21h5M9.5 17.5h5v-2.5a6.2 6.2 0 1 0-5 0z",
    "copy": "M9 9h11v11H9zM5 15H4V4h11v1",
    "paste": "M9 3h6v4H9zM9 5H5v16h14V5h-4",
    "export": "M12 15V4M8 8l4-4 4 4M5 14v6h14v-6",
    "trophy": "M8 4h8v6a4 4 0 0 1-8 0zM8 6H4q0 5 4 5M16 6h4q0 5-4 5M12 14v6M8 20h8",
    "history": "M12 3a9 9 0 1 0 .01 0M12 7v5l3 3",
    "chart": "M4 4v16h16M8 15l3.5-5 3 3L19 6",
    "branch": "M7 4v16M7 14q0-4 5-4t5-4V4M4.5 17.5 7 20l2.5-2.5",
    "target": "M12 4a8 8 0 1 0 .01 0M12 9a3 3 0 1 0 .01 0",
    "edit": "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
    "promote": "M12 20V8M7 13l5-5 5 5M6 4h12",
    "trash": "M5 7h14M10 4h4M7 7l1 13h8l1-13",
    "swap": "M5 8h14M15 4l4 4-4 4M19 16H5M9 12l-4 4 4 4",
    "book": "M12 7q-3-2.5-8-2v13q5-.5 8 2 3-2.5 8-2V5q-5-.5-8 2v13",
    "flag": "M6 21V4M6 5h12l-3 4 3 4H6",
    "link": "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
    "person": "M12 4a4 4 0 1 0 .01 0M5 20q1-5 7-5t7 5",
    "bot": "M5 8h14v11H5zM12 8V4M9.5 12.5v1.5M14.5 12.5v1.5",
}


def markup(name: str, colour: str) -> str:
    stroke = f'stroke="{colour}" stroke-width="1.9" stroke-linecap="round" stroke-linejoin="round"'
    return f'<path d="{PATHS[name]}" fill="none" {stroke}/>'
