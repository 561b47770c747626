"""Ways through the Tetris screens. Each yields a name wherever there is something to photograph."""

import random
from collections.abc import Callable, Iterator

from touring import FRAME_MS, press, think, wait

from fourfall.screens.inputs import Input, Stroke
from fourfall.screens.tetris.game import TetrisPage
from fourfall.screens.tetris.new_game import NewGame
from fourfall.screens.tetris.practice_editor import SetUp
from fourfall.screens.tetris.versus import VersusPage
from fourfall.screens.tetris_well.effects import is_in_danger
from fourfall.tetris import Bot, Game, Mode
from fourfall.tetris.game.practice import PracticePosition
from fourfall.window.app import App

T_SPIN_SET_UP = ["###.....##", "##...#####", "###.######", "####.#####"]


def play_tetris(app: App, until: Callable[[Game], object]) -> None:
    game, bot = app.stage.page.game, Bot()
    while not until(game):
        app.stage.advance(250)
        app.stage.advance(210)
        for action in bot.plan(game):
            game.tap(action)
    wait(app, FRAME_MS)


def has_just_spun(game: Game) -> bool:
    clears = [event.clear for event in game.engine.events if event.clear]
    return bool(
        clears
        and clears[-1].spin != "none"
        and clears[-1].back_to_back
        and len(game.stack) > 4
        and game.lines > 20
    )


def tetris_tour(app: App) -> Iterator[str]:
    press(app, "Tetris", "Sprint", "Play")
    yield "tetris-countdown"
    wait(app, 1500)
    play_tetris(app, lambda game: game.lines > 15)
    yield "tetris-sprint"
    play_tetris(app, lambda game: game.over)
    wait(app, 1100)
    yield "tetris-results"
    press(app, "Replay")
    wait(app, 6000)
    yield "tetris-replay"
    press(app, "Back", "Leave", "Your games")
    app.stage.page.options()[0].cycle()
    yield "tetris-records"
    press(app, "Back")
    app.stage.open(TetrisPage(app.stage, NewGame(seed=3)))
    wait(app, 1500)
    play_tetris(app, has_just_spun)
    wait(app, 60)
    yield "tetris-clear"
    wait(app, 1000)
    yield "tetris"
    press(app, "Pause")
    wait(app, FRAME_MS)
    yield "tetris-pause"
    press(app, "How to play")
    yield "tetris-help"
    press(app, "Got it", "Save and leave")
    press(app, "Marathon")
    yield "tetris-menu"
    press(app, "Your games", "Delete")
    yield "tetris-delete"


def play_carelessly(app: App, seed: int) -> None:
    game, bot, chance = app.stage.page.game, Bot(), random.Random(seed)
    while not game.over:
        for _ in range(chance.randint(2, 3)):
            app.stage.advance(chance.randint(150, 250))
        if ranked := bot.rank(game) if game.time >= 0 else []:
            game.place(ranked[chance.randrange(8) if chance.random() < 0.1 else 0][0])


def fight(app: App, until: Callable[[], object]) -> None:
    """The left well is played at a person's pace, against the bot in the right one."""
    page, bot, frames = app.stage.page, Bot(nodes=2_000), 0
    while not until():
        while app.stage.profile.worker.is_busy:
            app.stage.profile.worker.poll()
        app.stage.advance(FRAME_MS)
        frames += 1
        if frames % 60 == 0 and page.round.is_live and page.game.time >= 0:
            page.game.place(bot.rank(page.game)[0][0])


def versus_tour(app: App) -> Iterator[str]:
    press(app, "Tetris", "Versus")
    yield "versus-menu"
    wanted = NewGame(mode=Mode.VERSUS, opponent="expert", first_to=3, seed=4)
    app.stage.open(page := VersusPage(app.stage, wanted))
    yield "versus-countdown"

    def flights() -> list[int]:
        return [
            flight.rows for side in page.round.sides for flight in side.effects.flying_attacks()
        ]

    fight(app, lambda: page.game.time > 20_000 and max(flights(), default=0) >= 4)
    for name in ("versus-attack-early", "versus", "versus-attack-late"):
        wait(app, 120)
        yield name
    app.stage.profile.change(live_statistics=True)
    fight(app, lambda: is_in_danger(page.game) or page.round.has_ended)
    yield "versus-danger"
    fight(app, lambda: page.round.has_ended)
    wait(app, 400)
    yield "versus-round"
    fight(app, lambda: page.dialog_title)
    yield "versus-results"
    press(app, "Replay")
    while app.stage.page.title != "Replay":
        wait(app, FRAME_MS)
    app.stage.page.seek(22_000)
    wait(app, 100)
    yield "versus-replay"
    press(app, "Review")
    think(app)
    yield "versus-review"
    app.stage.close(page)
    app.stage.profile.change(tetris_opponent="human", live_statistics=False)
    yield "versus-menu-friend"
    press(app, "Play")
    wait(app, 1600)
    yield "versus-friend"


def practice_tour(app: App) -> Iterator[str]:
    press(app, "Tetris", "Dig")
    app.stage.profile.change(live_statistics=True)
    for seed in range(7):
        press(app, "Play again" if seed else "Play")
        play_carelessly(app, seed)
        wait(app, 300)
        yield from ["dig-won"] * (not seed)
        wait(app, 1000)
    press(app, "Review")
    think(app)
    yield "tetris-review"
    press(app, "Back", "Play again")
    wait(app, 600)
    play_tetris(app, lambda game: game.lines > 3)
    yield "dig"
    while not app.stage.page.game.over:
        app.stage.handle(Input("space", Stroke.TAP))
    wait(app, 350)
    yield "dig-lost"
    press(app, "Back", "Your games")
    yield "tetris-past"
    press(app, "Statistics")
    yield "tetris-statistics"
    press(app, "Close", "Back", "Practice", "Play")
    app.stage.page.editor.edit(
        SetUp(PracticePosition.of(Game(stack=T_SPIN_SET_UP, queue="TLOISZJ")))
    )
    press(app, "Best placements")
    think(app)
    yield "practice"
    press(app, "Best placements", "Redo finesse faults")
    for key in ("x", "left", "left", "left", "left", "space"):
        app.stage.handle(Input(key, Stroke.TAP))
    wait(app, 400)
    yield "practice-fault"
    press(app, "How to play")
    yield "practice-help"
