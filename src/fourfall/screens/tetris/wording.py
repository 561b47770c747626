"""How every front end puts a Tetris game into words."""

from collections.abc import Sequence
from typing import NamedTuple

from fourfall._support.levels import HUMAN
from fourfall.screens.names import YOU
from fourfall.tetris import Action, Ending, Game, Mode
from fourfall.tetris.bot.solo import SoloResult
from fourfall.tetris.game.replay import GameTotals
from fourfall.tetris.rules.modes import LINES_PER_LEVEL, MODES, Ranking

HOW_TO_PLAY = (
    "Fill a row from wall to wall to clear it. Four rows at once, and turning a T into a tight "
    "slot, score the most. The game ends when the stack reaches the top."
)
HOW_TO_PLAY_VERSUS = (
    "Clear two or more rows at once to send garbage to the other well. The meter beside your own "
    "well shows the garbage that waits, and your clears cancel it. To top out is to lose."
)
HOW_TO_PRACTISE = (
    "Click or drag in the well to paint blocks, and again to rub them out. A restart goes back to "
    "what you last set up. A finesse fault is a press of a key that the placement did not need."
)
AGAINST_BEST = "Against best"
SHORT = {"Keys/piece": "Keys/pc", "Finesse faults": "Faults", "Attack/min": "Att/min"}
SHORT_ACTIONS = {
    Action.LEFT: "←",
    Action.RIGHT: "→",
    Action.SOFT_DROP: "↓",
    Action.HARD_DROP: "Drop",
    Action.TURN_CCW: "−90°",
    Action.TURN_CW: "+90°",
    Action.TURN_HALF: "180°",
    Action.HOLD: "Hold",
}
MINUTE_MS = 60_000
GAMEPAD = (
    "On a gamepad the D-pad moves and drops, A, B and X turn, the shoulder buttons hold, Y hints "
    "and Start pauses. Keys can be changed in Settings."
)
_ENDINGS = {Ending.GOAL: "You made it", Ending.TIME_UP: "Time is up"}


class Figure(NamedTuple):
    caption: str
    value: str


class PanelFigures(NamedTuple):
    """The figures beside a well. `lead` is the largest, and `share` fills a bar, if any."""

    lead: Figure
    second: Figure
    clock: Figure
    lines: Figure
    pace: Figure
    to_go: str
    share: float | None


def mode_name(mode: Mode, goal: int | None) -> str:
    """The mode, with its length if that is not the usual one."""
    return mode.title() + ("" if goal in (None, MODES[mode].goal_lines) else f" {goal}")


def game_name(game: Game) -> str:
    return mode_name(game.mode, game.engine.setup.goal)


def opponent_name(opponent: str) -> str:
    return "Person" if opponent == HUMAN else opponent.title()


def match_score(wins: Sequence[int]) -> str:
    return " – ".join(map(str, wins))


def match_result(names: Sequence[str], wins: Sequence[int]) -> str:
    if min(wins) == max(wins):
        return "It is a draw"
    winner = names[wins.index(max(wins))]
    return f"{winner} win" if winner == YOU else f"{winner} wins"


def suggestion(rank: int, kind: str, holds: bool, perfect_in: int) -> str:
    move = f"Hold, then the {kind}" if holds else f"The {kind}"
    return f"{rank}. Perfect clear in {perfect_in}. {move}" if perfect_in else f"{rank}. {move}"


def press(action: Action, to_the_wall: bool) -> str:
    turns = {Action.TURN_CW: "Turn right", Action.TURN_CCW: "Turn left"}
    return turns.get(action) or ("Hold to the wall" if to_the_wall else f"Tap {action}")


def waiting_rows(game: Game) -> list[tuple[int, bool]]:
    """For the meter: each attack that waits, the oldest first, and whether it can rise yet."""
    engine = game.engine
    return [(attack.rows, attack.due <= engine.now) for attack in engine.snapshot.waiting]


def per_minute(count: int, milliseconds: int) -> float:
    return count * MINUTE_MS / milliseconds if milliseconds > 0 else 0


def clock(milliseconds: int) -> str:
    seconds, hundredths = divmod(max(milliseconds, 0) // 10, 100)
    return f"{seconds // 60}:{seconds % 60:02}.{hundredths:02}"


def pace(game: Game | GameTotals) -> str:
    """Pieces per second."""
    return f"{game.pieces * 1000 / game.time:.2f}" if game.time > 0 else "0.00"


def headline(mode: Mode, tally: GameTotals) -> str:
    """The figure that a mode is ranked by."""
    is_timed = MODES[mode].ranking is Ranking.TIME and tally.ending is Ending.GOAL
    return clock(tally.time) if is_timed else f"{tally.score:,}"


def margin(mode: Mode, tally: GameTotals, beaten: GameTotals) -> str:
    if MODES[mode].ranking is Ranking.TIME:
        return f"{(beaten.time - tally.time) / 1000:.3f}".removesuffix("0") + " s"
    return f"{tally.score - beaten.score:,}"


def ranked_by(mode: Mode) -> str:
    """The name, among the `figures`, of the one that a mode is ranked by."""
    return "Time" if MODES[mode].ranking is Ranking.TIME else "Score"


def ending(tally: GameTotals) -> str:
    return _ENDINGS.get(tally.ending, "Game over") if tally.ending else "Unfinished"


def figures(tally: GameTotals) -> dict[str, str]:
    return {
        "Score": f"{tally.score:,}",
        "Lines": f"{tally.lines:,}",
        "Time": clock(tally.time),
        "Pieces/s": pace(tally),
    }


def achievement(tally: GameTotals) -> str:
    return f"{tally.score:,} points and {tally.lines:,} lines in {clock(tally.time)}"


def summary(mode: Mode, tally: GameTotals, goal: int | None = None) -> str:
    return f"{mode_name(mode, goal)}: {achievement(tally)}"


def solo_result(trial: SoloResult) -> str:
    share = trial.difficult_lines / max(trial.lines, 1)
    return (
        f"{trial.pieces:,} pieces, {trial.lines:,} lines, {trial.score:,} points, "
        f"{trial.top_outs} top-outs.\n"
        f"Four-line clears ({trial.tetrises:,}) and T-spins ({trial.t_spins:,}) "
        f"made {share:.0%} of the lines."
    )


def panel_figures(game: Game) -> PanelFigures:
    rules, played = MODES[game.mode], max(game.time, 0)
    score, pieces = Figure("Score", f"{game.score:,}"), Figure("Pieces", f"{game.pieces:,}")
    time, lines = Figure("Time", clock(played)), Figure("Lines", str(game.lines))
    usual = PanelFigures(score, pieces, time, lines, Figure("Pieces/s", pace(game)), "", None)
    if rules.has_levels:
        left, span = _to_next_level(game)
        level, share = Figure("Level", str(game.level)), 1 - left / span
        return usual._replace(second=level, to_go=f"{left} to go", share=share)
    if goal := game.engine.goal:
        left = game.lines_left or 0
        lead, share = Figure("Lines left", str(left)), 1 - left / goal
        return usual._replace(lead=lead, second=score, lines=pieces, share=share)
    if rules.deadline_ms:
        time_left = Figure("Time left", clock(rules.deadline_ms - played))
        return usual._replace(clock=time_left, share=played / rules.deadline_ms)
    return usual


def _to_next_level(game: Game) -> tuple[int, int]:
    """The lines left to the next level or to the goal, and how many there were."""
    target, goal = game.level * LINES_PER_LEVEL, MODES[game.mode].goal_lines
    if goal and game.lines < goal:
        target = min(target, goal)
    left = max(target - game.lines, 0)
    return left, target if game.level == game.engine.setup.level else LINES_PER_LEVEL
