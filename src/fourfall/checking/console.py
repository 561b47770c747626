"""Plays a student's console program. Its wording is free, so only what it does is judged."""

import re
from collections.abc import Sequence

from fourfall.checking.positions import Play, filled, read_picture
from fourfall.checking.requirements import SkippedError
from fourfall.checking.session import CheckError, Reply, Session, shown_text

INPUT_MARK = "\0"  # The host prints this wherever a line is read.
RUN_SECONDS, QUOTED_LINES = 2, 10
SIDE = 4
HOSTED = Play(6, 7)
X_WINS, O_WINS = "0 1 0 1 0 1 0", "0 1 0 1 0 1 2 1"
WIN_WORDS = r"\bwins?\b|\bwon\b|winner|congrat|victor"
UNFAMILIAR = "The console program does not follow the sample run's questions, so it was not played."
START = ["10", "28", "2003"]
MENU_TRIALS = (
    (["2"], "the next day, 10/29/2003", r"10/29/2003"),
    (["3"], "the day before, 10/27/2003", r"10/27/2003"),
    (["6"], "the weekday, Tuesday", r"Tuesday"),
    (["4", "12", "25", "2003"], "the difference, 58 days", r"\b58\b"),
    (["5", "12", "25", "2003"], "the days in between, such as 11/15/2003", r"11/15/2003"),
    (["0", "11", "14", "2001"], "the new date, 11/14/2001", r"11/14/2001"),
)


def dates_in(text: str) -> list[tuple[int, ...]]:
    return [
        tuple(map(int, each)) for each in re.findall(r"(\d\d?) ?/ ?(\d\d?) ?/ ?(\d{1,6})", text)
    ]


def _play(
    session: Session, typed: Sequence[str], start: Sequence[str] = ("main -",)
) -> tuple[Reply, list[str]]:
    """What was printed at the start, and after each line that was read."""
    words = [line.replace(" ", "_") for line in typed]
    reply = session.run([[*start[:-1], " ".join([start[-1], *words])]], RUN_SECONDS)[0][-1]
    return reply, shown_text(reply).split(INPUT_MARK)


def _opening(session: Session) -> str:
    sources = "".join(session.submission.sources.values())
    if re.search(r"\binput\b|stdin|System\.in|\bH\.n", sources):
        reply, screens = _play(session, [])
        if reply.stop == "input":
            return screens[0]
    raise SkippedError("There is no console program.")


def _failure(
    session: Session, typed: Sequence[str], expected: str, reply: Reply, run: str = "the program"
) -> CheckError:
    lines = shown_text(reply).replace(INPUT_MARK, "\n").strip().splitlines()[-QUOTED_LINES:]
    got = "this, at the end:" + "".join(f"\n  {line[:100]}" for line in lines)
    if reply.stop not in ("", "input", "exit"):
        got = session.explain(reply)
    return CheckError(f"Run {run}, and type: {', '.join(typed)}\nExpected: {expected}\nGot: {got}")


def _size_lines(session: Session) -> int:
    """Whether the size is typed on one line or on two."""
    if re.search("row|height|width|size", _opening(session), re.I):
        for count in (2, 1):
            reply, screens = _play(session, _size(SIDE, SIDE, count))
            is_drawn = read_picture(screens[-1], "XO") == Play(SIDE, SIDE).picture("XO")
            if is_drawn and reply.stop == "input":
                return count
    raise SkippedError(UNFAMILIAR)


def _size(first: int, second: int, lines: int) -> list[str]:
    return [str(first), str(second)] if lines == 2 else [f"{first} {second}"]


def check_game(session: Session) -> None:
    lines = _size_lines(session)
    size = _size(SIDE, SIDE, lines)
    _, screens = _play(session, [*size, "0"])
    if read_picture(screens[-1], "XO")[-1:] not in (["X..."], ["O..."]):
        raise SkippedError(UNFAMILIAR)
    for first, second in ((3, 5), (5, 3), (16, 5), (5, 16)):
        reply, screens = _play(session, typed := _size(first, second, lines))
        if (
            len(read_picture(screens[-1], "XO")) == first
            and "| |" in screens[-1]
            and len(screens) > lines
        ):
            raise _failure(session, typed, "a size outside 4 to 15 is refused", reply)
    for moves, winner, expected in (
        (X_WINS, "X", "X wins with the last move"),
        (O_WINS, "O", "O wins with the last move"),
        (f"9 -1 {X_WINS}", "X", "9 and -1 are refused, X is asked again, and X wins"),
        (f"3 3 3 3 3 {X_WINS}", "X", "the fifth move in column 3 is refused, and X wins"),
    ):
        reply, screens = _play(session, typed := [*size, *moves.split()])
        said = " ".join(x for x in screens[-1].split("\n") if re.search(WIN_WORDS, x, re.I))
        is_other = set(re.findall(r"\b[XO]\b", said)) == set("XO") - {winner}
        is_over = bool(said) or reply.stop in ("", "exit")
        if len(screens) <= len(typed) or not is_over or is_other:
            raise _failure(session, typed, expected, reply)
    typed = [*size, *map(str, _drawn_game())]
    reply, screens = _play(session, typed)
    is_said = bool(re.search("draw|tie|full|again", screens[-1], re.I))
    is_over = is_said or reply.stop in ("", "exit")
    if len(screens) <= len(typed) or not is_over:
        raise _failure(session, typed, "the board is full, and the game ends in a draw", reply)


def check_hosted_game(session: Session, new_board: str, method: str) -> None:
    """Later editions have no sample run here, so only what is wrong in any game fails."""
    unplayed = SkippedError(f"{method} was not played: it is not a game that the checker knows.")
    if session.is_java or not session.takes(method, 0):
        raise unplayed
    start = (new_board, f"play @b {method}")
    # One disc after one line shows that two people play, and that columns count from 0.
    reply, screens = _play(session, ["0"], start)
    seen = read_picture(screens[-1], "XO")
    if reply.stop != "input" or seen != HOSTED._replace(moves=((0, 0),)).picture("XO"):
        raise unplayed
    for moves, winner in ((X_WINS, "X"), (O_WINS, "O")):
        reply, screens = _play(session, typed := moves.split(), start)
        is_early = len(screens) <= len(typed)
        prompts = [screen.strip().split("\n")[-1] for screen in screens]
        goes_on = reply.stop == "input" and prompts[-1] in prompts[:-1]
        if is_early or (goes_on and not re.search(WIN_WORDS, screens[-1], re.I)):
            expected = f"the game lasts until the last move, with which {winner} wins"
            raise _failure(session, typed, expected, reply, f"{method}() on 7 columns and 6 rows")
        if reply.stop not in ("", "exit", "input"):
            raise SkippedError(f"{method} was not played to its end: {session.explain(reply)}")


def _drawn_game() -> list[int]:
    """Each row of the filled board holds two discs of each side, which are played in turn."""
    moves = filled(SIDE, SIDE, [SIDE] * SIDE).moves
    first, second = ([column for column, each in moves if each == side] for side in (0, 1))
    return [column for pair in zip(first, second, strict=True) for column in pair]


def check_calculator(session: Session) -> None:
    _opening(session)
    reply, screens = _play(session, START)
    if reply.stop != "input" or not all(re.search(rf"\b{n}\b", screens[-1]) for n in "0234569"):
        raise SkippedError(UNFAMILIAR)
    for keys, expected, pattern in MENU_TRIALS:
        reply, screens = _play(session, typed := [*START, *keys, "1"])
        if not re.search(pattern, "".join(screens[len(START) + len(keys) :])):
            raise _failure(session, typed, expected, reply)
    reply, _ = _play(session, typed := [*START, "9"])
    if reply.stop not in ("", "exit"):
        raise _failure(session, typed, "the program ends", reply)
