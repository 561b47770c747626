"""What each feature of a move is worth, in the order of `ordering._features`.

Of a feature's eight weights, four are for an even number of empty cells and four for an odd one.
Each four are for these aims: to lose slowly, to draw, to win, and to win quickly.
scripts/fit_move_order.py fits them.
"""

FLAT_ROWS = 5
Weights = dict[str, tuple[int, ...]]

USUAL: Weights = {
    "threats in our rows": (82, 82, 49, 49, 50, 50, 155, 155),
    "threats in their rows": (48, 48, 113, 113, 49, 49, 4, 4),
    "threats that are playable": (60, 60, 61, 61, 37, 37, 5, 5),
    "threats one move from playable": (144, 144, 114, 114, 109, 109, 140, 140),
    "threats on top of each other": (115, 115, 121, 121, 147, 147, 136, 136),
    "safe replies": (-43, -43, -38, -38, -51, -51, -58, -58),
    "the disc is in our rows": (-9, -9, -29, -29, 14, 14, 41, 41),
    "centrality": (24, 24, -2, -2, 22, 22, 7, 7),
    "our lines through the disc": (17, 17, 12, 12, 15, 15, 17, 17),
    "those that hold a second disc": (18, 18, 20, 20, 15, 15, 21, 21),
    "our lines with only playable gaps": (-23, -23, -90, -90, -22, -22, -51, -51),
    "their lines that the disc blocks": (32, 32, 10, 10, 37, 37, 21, 21),
    "those that held two discs": (32, 32, 15, 15, 20, 20, -1, -1),
}
FLAT: Weights = {
    "threats in our rows": (104, 80, 74, 36, 50, 53, 145, 132),
    "threats in their rows": (49, 41, 88, 100, 56, 49, 0, -1),
    "threats that are playable": (58, 64, 55, 87, 6, 44, 6, 17),
    "threats one move from playable": (152, 150, 116, 143, 81, 134, 139, 149),
    "threats on top of each other": (111, 106, 95, 155, 145, 131, 140, 155),
    "safe replies": (-61, -36, -56, -32, -62, -61, -55, -46),
    "the disc is in our rows": (4, 3, -17, -13, 5, 3, 44, 33),
    "centrality": (26, 29, 1, 1, 26, 20, 9, 5),
    "our lines through the disc": (16, 12, 16, 14, 10, 23, 21, 21),
    "those that hold a second disc": (25, 24, 24, 27, 18, 21, 13, 34),
    "our lines with only playable gaps": (-9, -6, -66, -80, -14, -18, -48, -60),
    "their lines that the disc blocks": (41, 16, 28, 13, 48, 45, 36, 21),
    "those that held two discs": (36, 30, 26, 18, 27, 25, -4, 6),
}
FEATURES, AIMS = len(USUAL), 4
SITUATIONS = 2 * AIMS


def weights_for(columns: int, rows: int) -> Weights:
    return FLAT if rows <= FLAT_ROWS < columns else USUAL
