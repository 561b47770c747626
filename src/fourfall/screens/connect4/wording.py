"""How every front end puts a Connect Four game into words."""

from dataclasses import replace

from fourfall._support.levels import HUMAN, Controller
from fourfall.connect4 import Judgement, Player, Rules, Verdict
from fourfall.connect4.coaching import remarks
from fourfall.connect4.coaching.advice import Advice
from fourfall.connect4.coaching.sentences import in_a_row
from fourfall.connect4.solving.verdict import RESULT_WORDS, SLIGHT_EDGE, winners_moves
from fourfall.screens.commands import Command
from fourfall.screens.connect4.match import Lineup
from fourfall.screens.connect4.saved import SavedGame
from fourfall.screens.connect4.scene import Note
from fourfall.screens.connect4.session import Session, TurnPhase
from fourfall.screens.names import YOU
from fourfall.screens.palette import Colour

DISCS = {Colour.RED: "Red rings", Colour.YELLOW: "Yellow diamonds"}
GAMEPAD = (
    "On a gamepad the D-pad chooses and A drops, X hints, Y shows the analysis and Back undoes."
)


def how_to_play(rules: Rules) -> str:
    return f"Take turns to drop a disc, and get {in_a_row(rules)} first: across, up or slanting."


def seat(kind: Controller) -> str:
    return "Person" if kind == HUMAN else kind.title()


def card_name(lineup: Lineup, colour: Colour) -> str:
    """The computer goes by its level."""
    kind = lineup.seats[colour]
    return lineup.names[colour] if kind == HUMAN else seat(kind)


def result(lineup: Lineup, winner: Player | None) -> str:
    return _does(lineup, lineup.colour_of(winner), "win") if winner else "It is a draw"


def who_starts(lineup: Lineup) -> str:
    return f"{_does(lineup, lineup.starter, 'start')} this time"


def _does(lineup: Lineup, colour: Colour, verb: str) -> str:
    # Two computers may have one level, so they go by their colours.
    name = card_name(lineup, colour) if lineup.people else lineup.names[colour]
    return f"{name} {verb}" if name == YOU else f"{name} {verb}s"


def resignation(lineup: Lineup, player: Player) -> str:
    return f"{lineup.names[lineup.colour_of(player)]} resigned"


def past_result(game: SavedGame) -> str:
    words = result(game.lineup, game.winner)
    return f"{words} by resignation" if game.resigned else words


def status(session: Session, colour: Colour) -> str:
    position, lineup = session.position, session.match.lineup
    if session.phase is TurnPhase.OVER:
        if not session.winner:
            return "Draw"
        return "Winner" if lineup.colour_of(session.winner) is colour else ""
    if lineup.colour_of(position.turn) is not colour:
        return ""
    return (
        session.activity if session.phase in (TurnPhase.CHOOSING, TurnPhase.WAITING) else "To move"
    )


def hint_note(advice: Advice, opponent: str, ask: Command, *, shows_column: bool) -> Note:
    """First the idea, with a link that asks again, and then the column."""
    heading, words = remarks.hint(advice, opponent, with_column=shows_column)
    return Note(heading, words, link=None if shows_column else replace(ask, name="Show me"))


def lead(verdict: Verdict, leader: str) -> str:
    if verdict.result is None:
        return "Looks even" if abs(verdict.estimate) < SLIGHT_EDGE else f"Looks better for {leader}"
    moves = _winners_moves(verdict)
    return f"{leader} can force a win" + (f" in {moves}" if moves else "")


def short_verdict(verdict: Verdict) -> tuple[str, str]:
    """In two parts, for a narrow column."""
    if verdict.result is None:
        return "", f"{verdict.estimate:+.1f}" if round(verdict.estimate, 1) else "0.0"
    return RESULT_WORDS[verdict.result], _winners_moves(verdict)


def shortest_verdict(verdict: Verdict) -> tuple[str, str]:
    """A letter or a sign, and then the figure."""
    if verdict.result is None:
        tenths = min(round(abs(verdict.estimate) * 10), 9)
        return ("+" if verdict.estimate > 0 else "-") if tenths else " ", f".{tenths}"
    return RESULT_WORDS[verdict.result][0], _winners_moves(verdict)


def _winners_moves(verdict: Verdict) -> str:
    return str(winners_moves(verdict) or "")


def move_name(judgement: Judgement, who: str) -> str:
    return f"move {judgement.ply // 2 + 1} by {who}, column {judgement.column + 1}"


def sides(lineup: Lineup) -> str:
    return " against ".join(card_name(lineup, colour) for colour in Colour)


def extent(game: SavedGame) -> str:
    return f"{game.start.rules} · {len(game.moves)} move{'' if len(game.moves) == 1 else 's'}"


def saved_game(game: SavedGame) -> str:
    return f"{sides(game.lineup)} · {extent(game)}"
