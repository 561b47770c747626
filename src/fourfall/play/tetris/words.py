"""How every front end puts a Tetris game into words."""

from typing import NamedTuple

from fourfall.tetris import Clear, Ending, Game, Mode, Spin
from fourfall.tetris.bot.trial import Achieved
from fourfall.tetris.replay import Tally
from fourfall.tetris.setup import GOAL_LINES, LINES_PER_LEVEL, ULTRA_MS

MODES = {
    Mode.MARATHON: "Clear 150 lines as the pieces speed up.",
    Mode.SPRINT: "Clear 40 lines as fast as you can.",
    Mode.ULTRA: "Score all you can in two minutes.",
    Mode.ZEN: "No clock and no end, with undo.",
}
HOW_TO_PLAY = (
    "Fill a row from wall to wall to clear it. Four rows at once, and turning a T into a tight "
    "slot, score the most. The game ends when the stack reaches the top."
)
_ROW_WORDS = ("", "single", "double", "triple", "Tetris")
_SPIN_WORDS = {Spin.NONE: "", Spin.MINI: "Mini T-spin", Spin.FULL: "T-spin"}
_ENDINGS = {Ending.GOAL: "You made it", Ending.TIME_UP: "Time is up"}


class CallOut(NamedTuple):
    """Each part may be empty."""

    chains: list[str]
    spin: str
    rows: str
    points: str


def call_out(clear: Clear) -> CallOut | None:
    if not clear.points:
        return None
    chains = ["Perfect clear"] if clear.perfect else []
    chains += [f"Back-to-back ×{clear.back_to_back}"] if clear.back_to_back else []
    chains += [f"Combo ×{clear.combo}"] if clear.combo else []
    spin, rows = _SPIN_WORDS[clear.spin], _ROW_WORDS[min(len(clear.rows), len(_ROW_WORDS) - 1)]
    return CallOut(chains, spin, rows if spin else rows.capitalize(), f"+{clear.points:,}")


def clock(milliseconds: int) -> str:
    seconds, hundredths = divmod(max(milliseconds, 0) // 10, 100)
    return f"{seconds // 60}:{seconds % 60:02}.{hundredths:02}"


def game_clock(game: Game) -> str:
    """The time played or, in Ultra, the time left."""
    return clock(ULTRA_MS - max(game.time, 0) if game.mode is Mode.ULTRA else game.time)


def pace(game: Game | Tally) -> str:
    """Pieces per second."""
    return f"{game.pieces * 1000 / game.time:.2f}" if game.time > 0 else "0.00"


def headline(mode: Mode, tally: Tally) -> str:
    """The figure that a mode is ranked by."""
    is_timed = mode is Mode.SPRINT and tally.ending is Ending.GOAL
    return clock(tally.time) if is_timed else f"{tally.score:,}"


def ending(tally: Tally) -> str:
    return _ENDINGS.get(tally.ending, "Game over") if tally.ending else "Unfinished"


def figures(tally: Tally) -> dict[str, str]:
    return {
        "Score": f"{tally.score:,}",
        "Lines": f"{tally.lines:,}",
        "Time": clock(tally.time),
        "Pieces/s": pace(tally),
    }


def summary(mode: Mode, tally: Tally) -> str:
    return (
        f"{mode.title()}: {tally.score:,} points and {tally.lines:,} lines in {clock(tally.time)}"
    )


def achieved(trial: Achieved) -> str:
    share = trial.difficult_lines / max(trial.lines, 1)
    return (
        f"{trial.pieces:,} pieces, {trial.lines:,} lines, {trial.score:,} points, "
        f"{trial.top_outs} top-outs.\n"
        f"Four-line clears ({trial.tetrises:,}) and T-spins ({trial.t_spins:,}) "
        f"made {share:.0%} of the lines."
    )


def progress(game: Game) -> tuple[str, float]:
    """What is left of the level or the goal, and the share of it that is done."""
    if game.mode is Mode.ZEN:
        return f"{game.pieces:,} placed", 0.0
    if game.mode is Mode.ULTRA:
        return "", max(game.time, 0) / ULTRA_MS
    target = GOAL_LINES[Mode.SPRINT] if game.mode is Mode.SPRINT else game.level * LINES_PER_LEVEL
    if game.lines < GOAL_LINES[Mode.MARATHON]:
        target = min(target, GOAL_LINES[Mode.MARATHON])
    left = max(target - game.lines, 0)
    span = target if game.mode is Mode.SPRINT or left > LINES_PER_LEVEL else LINES_PER_LEVEL
    return f"{left} line{'' if left == 1 else 's'} to go", 1 - left / span
