"""The page that plays through the lessons."""

from functools import partial

from fourfall.connect4.coaching.reasons import proof_in
from fourfall.screens.commands import Command, Place
from fourfall.screens.connect4.exercise import GAMEPAD, ExercisePage
from fourfall.screens.connect4.keys import keys_command
from fourfall.screens.connect4.lessons.course import LESSONS, Lesson, Step
from fourfall.screens.connect4.scene import Note, Scene
from fourfall.screens.pages import Stage
from fourfall.screens.palette import GOOD, YELLOW


class LessonsPage(ExercisePage):
    title = "Lessons"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._go_to(0)

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self._lesson]

    @property
    def step(self) -> Step:
        return self.lesson.steps[self._step]

    @property
    def subtitle(self) -> str:
        return f"{self._lesson + 1} of {len(LESSONS)}: {self.lesson.title}"

    def is_right(self, column: int) -> bool:
        return column + 1 in self.step.right

    def succeed(self) -> None:
        """A step with no praise of its own leads straight into the next, by one reply."""
        if self.step.praise:
            self.is_done = True
        else:
            self._step += 1
            self.reply(int(self.step.moves[-1]) - 1)

    def note(self) -> Note:
        if self.slip:
            return Note("Not quite", self.step.nudge, YELLOW)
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
        if self.lesson.shows_threats:
            scene.show_threats(self.position)
        return scene

    def commands(self) -> list[Command]:
        earlier, later = (partial(self._go_to, self._lesson + by) for by in (-1, 1))
        return [
            Command("Previous lesson", earlier, ("p",), icon="back", place=Place.STEP).only_if(
                self._lesson > 0
            ),
            Command("Next lesson", later, ("l",), icon="forward", place=Place.STEP).only_if(
                not self._is_last_lesson
            ),
            self.retry_command() if self.slip else self._onward(),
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
