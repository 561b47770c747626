from fourfall.play.tetris.replay import ReplayPage
from fourfall.tetris import Game, Replay
from fourfall.tetris.replay import Playback


def test_a_practice_game_with_garbage_can_be_watched(screen):
    game = Game(mode="practice", seed=1)
    while not game.over:
        game.receive(8, delay=0)
        game.advance(100)
        game.place(game.placements()[0])
    page = ReplayPage(screen.stage, [Playback(Replay.of(game))])
    screen.stage.open(page)
    screen.wait_until(lambda: page.game.over, seconds=10)
    assert page.game.stack == game.stack
    assert "Practice" in screen.text
