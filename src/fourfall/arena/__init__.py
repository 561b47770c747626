"""Other people's programs: one runner, one clock, one series and one report.

`kaggle` and `tbp` are the two dialects, and `connect4` and `tetris` referee a game of each.
"""
