"""The colours of the boards and their pieces, wherever they are drawn."""

PANEL, WELL = "#1a1e28", "#0b0d12"
RED, YELLOW, BOARD = "#f0565c", "#f7c548", "#2f55b8"
BLOCKS = {
    "I": "#45cfe6",
    "O": "#f5cf4e",
    "T": "#b07af0",
    "S": "#62d27f",
    "Z": "#f0626e",
    "J": "#5585f2",
    "L": "#f59b4a",
    "#": "#6b7488",
}
