from fourfall.screens.dialogs import LoadingPage
from fourfall.screens.tetris.replay import load_replay_page
from fourfall.tetris import Game, Replay


def test_a_practice_game_with_garbage_can_be_watched(screen):
    game = Game(mode="practice", seed=1)
    while not game.over:
        game.receive(8, delay=0)
        game.advance(100)
        game.place(game.placements()[0])
    screen.stage.open(LoadingPage(screen.stage, load_replay_page(screen.stage, Replay.of(game))))
    screen.wait_until(lambda: screen.page.title == "Replay")
    page = screen.page
    screen.wait_until(lambda: page.game.over, seconds=10)
    assert page.game.stack == game.stack
    assert "Practice" in screen.text
