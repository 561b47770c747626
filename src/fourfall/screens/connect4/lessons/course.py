"""What the lessons say. The first player is Red, and columns count from 1."""

from typing import NamedTuple

from fourfall.connect4 import Position


class Step(NamedTuple):
    """`nudge` answers a wrong move. With no `praise`, the next step follows on, one reply later."""

    moves: str
    right: tuple[int, ...]
    task: str
    nudge: str
    praise: str = ""

    @property
    def position(self) -> Position:
        return Position.parse(self.moves)


class Lesson(NamedTuple):
    title: str
    steps: tuple[Step, ...]
    shows_threats: bool = False


FOUR_IN_A_ROW = (
    Step(
        "445566",
        (3, 7),
        "Four in a row wins. Drop a disc to make four red discs across.",
        "Look at the bottom row. Your three discs need one more, at either end.",
        "Four across. You win!",
    ),
    Step(
        "454546",
        (4,),
        "A line can go straight up, too. Make four.",
        "Look for your tower of three discs, and put one on top.",
        "Four straight up. You win!",
    ),
    Step(
        "1223343447",
        (4,),
        "Slanting lines are the hardest to see. Can you finish yours?",
        "Start at the bottom left corner, and climb your discs like stairs.",
        "Across, up or slanting: any four in a row wins.",
    ),
)
BLOCKING = (
    Step(
        "454515",
        (5,),
        "Yellow has three in a row. Put your disc where the fourth would go.",
        "That happens to everyone. Put your disc on top of Yellow's tower.",
        "Blocked! Yellow cannot use that line.",
    ),
    Step(
        "121375",
        (4,),
        "A line can have a gap in it. Find Yellow's, and fill the gap.",
        "Gaps are easy to miss. Look along the bottom row.",
        "Well spotted. Yellow needed just that cell.",
    ),
    Step(
        "2132344347",
        (4,),
        "Yellow is about to win again. Where?",
        "That one is hard to see. Yellow's line slants up from the bottom left corner.",
        "Before every move, ask: can I win now? If not, can they?",
    ),
)
TWO_THREATS = (
    Step(
        "4455",
        (3, 6),
        "A threat is an empty cell that would give you four. Make two threats with one disc.",
        "That does not make two threats yet. Try three in a row, with room at both ends.",
        "You threaten both ends, and Yellow can block only one.",
    ),
    Step(
        "454445645567376664762132",
        (3,),
        "One threat can sit on top of another. You have one in column 3: make a second beneath it.",
        "Look at your two discs in column 3. What would a third one threaten?",
    ),
    Step(
        "45444564556737666476213233",
        (3,),
        "Yellow has to block, and that lifts your next disc to the right height. Win!",
        "Play on top of the disc that Yellow has just dropped.",
        "Side by side or one above the other, two threats beat one block.",
    ),
)
ODD_AND_EVEN = (
    Step(
        "344443233435436666622262",
        (2,),
        "Rows 1, 3 and 5 are odd, and they suit Red, who starts. "
        "Make a threat in row 3 of column 5.",
        "Look at the top of column 2. A line can slant down from there.",
    ),
    Step(
        "34444323343543666662226221",
        (1, 7),
        "Now wait. Play anywhere but beneath your threat.",
        "That lets Yellow block on top of your disc. Leave column 5 to Yellow.",
        "Keep waiting like that, and Yellow will run out of other moves first.",
    ),
    Step(
        "344443233435436666622262211111177777",
        (7,),
        "A few moves later, the board is nearly full. Take the last safe cell.",
        "That lets Yellow block on top of your disc. Fill the other column.",
    ),
    Step(
        "34444323343543666662226221111117777775",
        (5,),
        "Yellow has to play beneath your threat. Win!",
        "Play on top of the disc that Yellow has just dropped.",
        "As the board fills, odd threats help the first player, and even ones help the second.",
    ),
)
FOLLOWING = (
    Step(
        "554344564654665543662",
        (2,),
        "This time you play second, and you have an even threat. "
        "Follow Red: play on top of the disc that Red has just dropped.",
        "Red has just played in column 2. Play there too.",
    ),
    Step(
        "55434456465466554366222",
        (2,),
        "Following gets you the cells in the even rows: 2, 4 and 6. Do it again.",
        "That gives up an even cell. Play on top of Red's new disc.",
        "Wherever Red goes, you can follow. Red will run out of other moves first.",
    ),
    Step(
        "5543445646546655436622222211111177777",
        (7,),
        "A few moves later, the board is nearly full. Follow once more.",
        "That lets Red block on top of your disc. Follow in column 7.",
    ),
    Step(
        "554344564654665543662222221111117777773",
        (3,),
        "Red has to play beneath your threat. Follow, and win!",
        "Play on top of the disc that Red has just dropped.",
        "That was the last lesson. You are ready for the puzzles.",
    ),
)
LESSONS = (
    Lesson("Four in a row", FOUR_IN_A_ROW),
    Lesson("Blocking", BLOCKING),
    Lesson("Two threats", TWO_THREATS, shows_threats=True),
    Lesson("Odd and even", ODD_AND_EVEN, shows_threats=True),
    Lesson("Following", FOLLOWING, shows_threats=True),
)
