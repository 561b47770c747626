from fourfall.connect4 import Computer, Grade, Player, Position, Rules, review


def test_a_missed_block_is_a_blunder_in_a_lost_position():
    reviewed = review(Position.parse("4141414"))
    assert [j.grade for j in reviewed.judgements[1::2]] == [Grade.GOOD, Grade.GOOD, Grade.BLUNDER]
    assert (reviewed.accuracy(Player.FIRST), reviewed.accuracy(Player.SECOND)) == (1, 0)
    assert reviewed.deciding_move is None


def test_a_missed_block_is_a_blunder_with_no_time_to_search():
    wide = Rules(columns=12, rows=10, connect=5)
    judgement = review(Position.parse("alalakaf", wide), seconds=0).judgements[-1]
    assert (judgement.grade, judgement.better) == (Grade.BLUNDER, (0,))


def test_a_move_is_left_out_when_every_column_loses_at_once():
    before, after = (review(Position.parse(moves)) for moves in ("44553", "445531"))
    assert after.judgements[-1].grade is Grade.BEST
    assert after.accuracy(Player.SECOND) == before.accuracy(Player.SECOND) < 1


def test_a_late_blunder_does_not_hide_the_move_that_lost_the_game():
    reviewed = review(Position.parse("3131313"))
    assert (reviewed.judgements[5].grade, reviewed.deciding_move.ply) == (Grade.BLUNDER, 3)


def test_perfect_play_gets_full_marks_whether_it_wins_or_loses():
    computer, position = Computer("best", seed=1), Position()
    while not position.outcome:
        position = position.play(computer.choose(position))
    reviewed = review(position)
    assert [reviewed.accuracy(player) for player in Player] == [1, 1]


def test_the_report_gives_accuracy(fourfall):
    assert "Accuracy: X 100%, O 0%." in fourfall("connect4", "review", "4141414").out
