"""Short lessons that are played on the board, and the help that links to them."""

from functools import partial
from typing import NamedTuple
from uuid import uuid4

from msgspec import Struct

from fourfall.connect4 import Position
from fourfall.connect4.coaching.reasons import proof_in
from fourfall.connect4.game.rules import Cell
from fourfall.screens.commands import Command, Place
from fourfall.screens.connect4 import wording
from fourfall.screens.connect4.board import BoardPage, keys_command
from fourfall.screens.connect4.exercise import GAMEPAD, ExercisePage
from fourfall.screens.connect4.scene import Note, Scene
from fourfall.screens.pages import Stage
from fourfall.screens.palette import DISC_COLOURS, GOOD, Colour
from fourfall.screens.profile import Profile
from fourfall.storage.game_store import Shelf


class LessonStep(NamedTuple):
    """`nudge` answers a wrong move. With no `praise`, one reply leads into the next step.

    The first player is Red, and columns count from 1. The task speaks of the `ringed` cells.
    """

    moves: str
    right: tuple[int, ...]
    task: str
    nudge: str
    praise: str = ""
    ringed: tuple[Cell, ...] = ()

    @property
    def position(self) -> Position:
        return Position.parse(self.moves)


class Lesson(NamedTuple):
    id: str  # It is stored, so it never changes.
    title: str
    steps: tuple[LessonStep, ...]
    shows_threats: bool = False


class FinishedLesson(Struct, frozen=True):
    lesson: str


FINISHED_LESSONS = Shelf("connect4/lessons", FinishedLesson)

FOUR_IN_A_ROW = (
    LessonStep(
        "445566",
        (3, 7),
        "Four in a row wins. Drop a disc to make four red discs across.",
        "Look at the bottom row. Your three discs need one more, at either end.",
        "Four across. You win!",
    ),
    LessonStep(
        "454546",
        (4,),
        "A line can go straight up, too. Make four.",
        "Look for your tower of three discs, and put one on top.",
        "Four straight up. You win!",
    ),
    LessonStep(
        "1223343447",
        (4,),
        "Slanting lines are the hardest to see. Can you finish yours?",
        "Start at the bottom left corner, and climb your discs like stairs.",
        "Across, up or slanting: any four in a row wins.",
    ),
)
BLOCKING = (
    LessonStep(
        "454515",
        (5,),
        "Yellow has three in a row. Put your disc where the fourth would go.",
        "That happens to everyone. Put your disc on top of Yellow's tower.",
        "Blocked! Yellow cannot use that line.",
    ),
    LessonStep(
        "121375",
        (4,),
        "A line can have a gap in it. Find Yellow's, and fill the gap.",
        "Gaps are easy to miss. Look along the bottom row.",
        "Well spotted. Yellow needed just that cell.",
    ),
    LessonStep(
        "2132344347",
        (4,),
        "Yellow is about to win again. Where?",
        "That one is hard to see. Yellow's line slants up from the bottom left corner.",
        "Before every move, ask: can I win now? If not, can they?",
    ),
)
THE_MIDDLE = (
    LessonStep(
        "",
        (4,),
        "Some cells are part of more lines of four than others. Start in the best column.",
        "Lines can run both ways from the middle. Try the middle column.",
        "That cell is part of 7 lines, and a corner of only 3. "
        "It is the only start that wins against perfect play.",
    ),
    LessonStep(
        "44",
        (4,),
        "Yellow wants the middle too. Which free cell is part of the most lines now?",
        "That lets Yellow take the best cell. Stay in the middle column.",
        "That cell is part of 13 lines, and no cell has more. "
        "When nothing is urgent, look at the middle first.",
    ),
)
TWO_THREATS = (
    LessonStep(
        "4455",
        (3, 6),
        "A threat is an empty cell that would give you four. Make two threats with one disc.",
        "That does not make two threats yet. Try three in a row, with room at both ends.",
        "You threaten both ends, and Yellow can block only one.",
    ),
    LessonStep(
        "454445645567376664762132",
        (3,),
        "One threat can sit on top of another. You have one in column 3: make a second beneath it.",
        "Look at your two discs in column 3. What would a third one threaten?",
    ),
    LessonStep(
        "45444564556737666476213233",
        (3,),
        "Yellow has to block, and that lifts your next disc to the right height. Win!",
        "Play on top of the disc that Yellow has just dropped.",
        "Side by side or one above the other, two threats beat one block.",
    ),
)
OPEN_TWO = (
    LessonStep(
        "443",
        (2, 5),
        "Two discs side by side, with room at both ends, are an open two. "
        "Red has one. Stop it now!",
        "Now Red can make three with both ends free, and you can block only one. "
        "Play right beside Red's two discs.",
        "One end is closed, so Red cannot make two threats there.",
        ringed=((2, 0), (3, 0)),
    ),
    LessonStep(
        "442",
        (1, 3, 5),
        "An open two can have a gap in it. Stop this one.",
        "Now Red can fill the gap, and threaten both ends. Fill the gap yourself.",
        "Well spotted. Filling the gap works, and so does closing an end.",
        ringed=((1, 0), (3, 0)),
    ),
    LessonStep(
        "4452",
        (6,),
        "Yellow has missed your open two. Make three, with a free cell at each end.",
        "That does not make two threats. Yellow's disc is in the way on the left, so look right.",
    ),
    LessonStep(
        "445263",
        (7,),
        "Yellow can block only one end. Win at the other!",
        "Look at the right end of your three discs.",
        "The open two is a very common trap. Look for it before every move.",
    ),
)
ODD_AND_EVEN = (
    LessonStep(
        "344443233435436666622262",
        (2,),
        "Count up from the bottom: odd, even, odd. The ringed cell is odd, which suits Red, "
        "who starts. Find the move that turns it into a threat.",
        "Play in column 2. A line slants down from its top to the ringed cell.",
        ringed=((4, 2),),
    ),
    LessonStep(
        "34444323343543666662226221",
        (1, 7),
        "Now wait. Play anywhere but beneath your threat.",
        "That lets Yellow block on top of your disc. Leave column 5 to Yellow.",
        "Keep waiting like that, and Yellow will run out of other moves first.",
    ),
    LessonStep(
        "344443233435436666622262211111177777",
        (7,),
        "A few moves later, the board is nearly full. Take the last safe cell.",
        "That lets Yellow block on top of your disc. Fill the other column.",
    ),
    LessonStep(
        "34444323343543666662226221111117777775",
        (5,),
        "Yellow has to play beneath your threat. Win!",
        "Play on top of the disc that Yellow has just dropped.",
        "As the board fills, odd threats help the first player, and even ones help the second.",
    ),
)
FOLLOWING = (
    LessonStep(
        "554344564654665543662",
        (2,),
        "This time you play second, and you have an even threat. "
        "Follow Red: play on top of the disc that Red has just dropped.",
        "Red has just played in column 2. Play there too.",
    ),
    LessonStep(
        "55434456465466554366222",
        (2,),
        "Following gets you every second cell of a column: the even ones. Do it again.",
        "That gives up an even cell. Play on top of Red's new disc.",
        "Wherever Red goes, you can follow. Red will run out of other moves first.",
    ),
    LessonStep(
        "5543445646546655436622222211111177777",
        (7,),
        "A few moves later, the board is nearly full. Follow once more.",
        "That lets Red block on top of your disc. Follow in column 7.",
    ),
    LessonStep(
        "554344564654665543662222221111117777773",
        (3,),
        "Red has to play beneath your threat. Follow, and win!",
        "Play on top of the disc that Red has just dropped.",
        "Following kept every even cell for you, until one of them won.",
    ),
)
LESSONS = (
    Lesson("four", "Four in a row", FOUR_IN_A_ROW),
    Lesson("blocking", "Blocking", BLOCKING),
    Lesson("middle", "Start in the middle", THE_MIDDLE),
    Lesson("two_threats", "Two threats", TWO_THREATS, shows_threats=True),
    Lesson("open_two", "The open two", OPEN_TWO, shows_threats=True),
    Lesson("odd_even", "Odd and even", ODD_AND_EVEN, shows_threats=True),
    Lesson("following", "Following", FOLLOWING, shows_threats=True),
)


def finished_lessons(profile: Profile) -> list[Lesson]:
    ids = {stored.summary.lesson for stored in profile.games.read(FINISHED_LESSONS)}
    return [lesson for lesson in LESSONS if lesson.id in ids]


class LessonsPage(ExercisePage):
    title = "Lessons"

    def __init__(self, stage: Stage, lesson: Lesson = LESSONS[0]) -> None:
        super().__init__(stage)
        self._go_to(LESSONS.index(lesson))

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self._lesson]

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self._step]

    @property
    def subtitle(self) -> str:
        return f"{self._lesson + 1} of {len(LESSONS)}: {self.lesson.title}"

    def play(self, column: int) -> None:
        self._cursor = self._cursor.play(column)
        self.mark(is_right=column + 1 in self.step.right)

    def succeed(self) -> None:
        """A step with no praise of its own leads straight into the next, by one reply."""
        if self.step.praise:
            self.is_done = True
            if self._is_last_step and self.lesson not in finished_lessons(self.profile):
                finished = FinishedLesson(self.lesson.id)
                self.profile.games.save(FINISHED_LESSONS, uuid4().hex, finished)
        else:
            self._step += 1
            self.reply(int(self.step.moves[-1]) - 1)

    def note(self) -> Note:
        if self.wrong_move:
            return Note("Not quite", self.step.nudge)
        if self.is_done:
            return Note(
                "Lesson complete!" if self._is_last_step else "Yes!", self.step.praise, GOOD
            )
        heading = f"You are {self.name_of(self.player)}"
        return Note(f"{heading} · {self._step + 1} of {len(self.lesson.steps)}", self.step.task)

    def scene(self) -> Scene:
        scene = super().scene()
        if self.is_done and (proof := proof_in(self.position)) and proof.player is self.player:
            scene.show_proof(proof)
            scene.claims = {}  # a lesson speaks only of the line
        elif self.step.ringed and (self.takes_move or self.cursor is self.wrong_move):
            scene.rings = dict.fromkeys(self.step.ringed, DISC_COLOURS[Colour.YELLOW])
        if self.lesson.shows_threats:
            scene.show_threats(self.position)
        return scene

    def commands(self) -> list[Command]:
        earlier, later = (partial(self._go_to, self._lesson + by) for by in (-1, 1))
        return [
            Command("Previous lesson", earlier, ("p",), icon="back", place=Place.STEP).only_if(
                self._lesson > 0
            ),
            Command("Skip lesson", later, ("l",), icon="forward", place=Place.STEP).only_if(
                not self._is_last_lesson
            ),
            self.retry_command() if self.wrong_move else self._onward(),
            keys_command(self, GAMEPAD),
            self.back(),
        ]

    @property
    def _is_last_step(self) -> bool:
        return self.step is self.lesson.steps[-1]

    @property
    def _is_last_lesson(self) -> bool:
        return self.lesson is LESSONS[-1]

    def _onward(self) -> Command:
        keys = "n", "return", "space"
        if self._is_last_step and self._is_last_lesson:
            return Command("Finish", self.close, keys, place=Place.PRIMARY).only_if(self.is_done)
        place = (self._lesson + 1, 0) if self._is_last_step else (self._lesson, self._step + 1)
        onward = Command("Next", partial(self._go_to, *place), keys, place=Place.PRIMARY)
        return onward.only_if(self.is_done)

    def _go_to(self, lesson: int, step: int = 0) -> None:
        self._lesson, self._step = lesson, step
        self.set_up(self.step.position)


def help_command(page: BoardPage, gamepad: str = wording.GAMEPAD) -> Command:
    """The help for any other page with a board. It links to the lessons."""
    lessons = Command(LessonsPage.title, page.opener(LessonsPage), ("l",))
    return keys_command(page, gamepad, [lessons])
