import pytest

from fourfall._support.score import Score
from fourfall.arena.connect4 import FunctionAgent, play_games
from fourfall.connect4 import (
    Computer,
    Grade,
    IllegalMoveError,
    Level,
    Player,
    Position,
    Rules,
    review,
)

WIDE = Rules(columns=12, rows=10, connect=5)


def game_between(level, seed):
    computer, position = Computer(level, seed=seed), Position()
    while not position.outcome:
        position = position.play(computer.choose(position))
    return str(position)


@pytest.mark.parametrize("level", Level)
def test_every_level_takes_a_win_and_moves_when_all_is_lost(level):
    computer = Computer(level, seed=1)
    assert computer.choose(Position.parse("171717")) == 0
    assert computer.choose(Position.parse("alalalal", WIDE)) == 0
    assert computer.choose(Position.parse("44553")) in range(7)
    with pytest.raises(IllegalMoveError, match="already over"):
        computer.choose(Position.parse("1212121"))


@pytest.mark.parametrize("level", list(Level)[1:])
def test_all_but_the_beginner_block(level):
    assert Computer(level).choose(Position.parse("17171")) == 0


@pytest.mark.parametrize("level", list(Level)[:-1])
def test_a_seed_repeats_a_game_and_games_vary(level):
    assert game_between(level, 1) == game_between(level, 1) != game_between(level, 2)
    assert {Computer(level, seed=seed).choose(Position()) for seed in range(8)} <= {1, 2, 3, 4, 5}


def blocks_in_100(moves, column):
    position = Position.parse(moves)
    return sum(Computer("novice", seed=seed).choose(position) == column for seed in range(100))


def test_the_novice_blocks_across_and_down_but_misses_many_diagonals():
    assert blocks_in_100("17171", 0) == blocks_in_100("22334", 0) == 100
    assert 30 < blocks_in_100("45566767317", 6) < 70


@pytest.mark.parametrize(("higher", "lower"), [("novice", "beginner"), ("casual", "novice")])
def test_the_novice_stands_between_its_neighbours(higher, lower):
    one, other = Computer(higher, seed=1), Computer(lower, seed=2)
    games = play_games([FunctionAgent(one.choose), FunctionAgent(other.choose)], Rules(), 200)
    assert 0.65 <= Score.of([game.points(0) for game in games]).share <= 0.9


def test_best_wins_as_fast_and_loses_as_slowly_as_it_can():
    assert len(game_between("best", 1)) == 41


def test_review_names_the_lessons_and_the_deciding_move():
    reviewed = review(Position.parse("414142554"))
    missed_block, missed_win = reviewed.judgements[5:7]
    assert (missed_block.lesson, missed_block.better) == ("Missed a block in column 4.", (3,))
    assert (missed_win.lesson, missed_win.cells) == (
        "Missed a win in column 4.",
        {(3, row) for row in range(4)},
    )
    assert (reviewed.judgements[0].grade, reviewed.judgements[-1].grade) == (Grade.BEST, Grade.BEST)
    assert all(judgement.exact for judgement in reviewed.judgements)


@pytest.mark.parametrize(
    ("moves", "grade"), [("4", "best"), ("3", "mistake"), ("1", "blunder"), ("41", "good")]
)
def test_grades(moves, grade):
    reviewed = review(Position.parse(moves))
    is_error = grade in ("mistake", "blunder")
    assert reviewed.judgements[-1].grade == grade
    assert (reviewed.deciding_move is not None, reviewed.accuracy(Player.FIRST)) == (
        is_error,
        1 - is_error,
    )


def test_a_judgement_without_a_proof_says_so():
    assert not review(Position.parse("ff", WIDE), seconds=0.01).judgements[0].exact
