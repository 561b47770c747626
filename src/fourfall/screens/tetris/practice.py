"""The Practice page: any stack and queue, undo, the bot's best placements and a finesse drill."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from fourfall._support.checks import quoted
from fourfall._support.tasks import TaskSlot
from fourfall.screens.clipboard import position_commands
from fourfall.screens.commands import (
    HELP_KEYS,
    REDO_KEYS,
    UNDO_KEYS,
    Command,
    KeyHint,
    Option,
    Place,
)
from fourfall.screens.dialogs import HelpPage, PromptPage
from fourfall.screens.inputs import Input
from fourfall.screens.pages import Page, Stage
from fourfall.screens.settings import settings_command
from fourfall.screens.tetris import records, wording
from fourfall.screens.tetris.bot import BotPlan, SuggestJob
from fourfall.screens.tetris_well import keymap
from fourfall.screens.tetris_well.keymap import Shortcut
from fourfall.screens.tetris_well.round import RoundSide
from fourfall.screens.tetris_well.sources import HumanInput
from fourfall.screens.text_editor import TextEditor
from fourfall.tetris import Action, Game
from fourfall.tetris.bot.visible_state import VisibleState
from fourfall.tetris.game.game import set_gravity
from fourfall.tetris.game.practice import PracticePosition
from fourfall.tetris.moves.finesse import Presses
from fourfall.tetris.rules.pieces import KINDS, Cell
from fourfall.tetris.rules.stack import EMPTY, GARBAGE, SPAWN_ROWS

MOST_EDITS = 200
BRUSHES = (GARBAGE, *KINDS)
GRAVITY, SUGGEST, DRILL = "Gravity", "Best placements", "Redo finesse faults"
SWITCH_KEYS = {GRAVITY: "g", SUGGEST: "h", DRILL: "f"}
LONGEST_FUMEN = 2_000  # to type; the clipboard takes longer ones


class PracticeEditor:
    """The game of Practice, in which every edit and placement can be undone.

    `set_up` is the position after the last edit, which a restart goes back to.
    """

    def __init__(self, layout: PracticePosition, seed: int | None = None) -> None:
        self.set_up, self._seed = layout, seed
        self.game, self.brush = layout.start(seed), BRUSHES[0]
        self._before_edits: deque[tuple[Game, PracticePosition]] = deque(maxlen=MOST_EDITS)
        self._undone: list[tuple[Game, PracticePosition]] = []
        self._ink = ""

    @property
    def can_undo(self) -> bool:
        return self.game.can_undo or bool(self._before_edits)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        self._undone.append((self.game.copy(), self.set_up))
        if self.game.can_undo:
            self.game.undo()
        else:
            self.game, self.set_up = self._before_edits.pop()

    def redo(self) -> None:
        game, set_up = self._undone.pop()
        if not game.can_undo:  # It was an edit.
            self._before_edits.append((self.game, self.set_up))
        self.game, self.set_up = game, set_up

    def forget_undone(self) -> None:
        self._undone.clear()

    def edit(self, layout: PracticePosition) -> None:
        game = layout.start(self._seed)  # first, so that a bad one changes nothing
        self._before_edits.append((self.game, self.set_up))
        self.game, self.set_up, self._ink = game, layout, ""
        self.forget_undone()

    def start_stroke(self, cell: Cell) -> None:
        """A stroke that starts on the brush's own colour rubs out. It is one step to undo."""
        if self._is_in_field(cell):
            self.edit(layout := PracticePosition.of(self.game))
            self._ink = EMPTY if layout.at(cell) == self.brush else self.brush
            self.paint(cell)

    def paint(self, cell: Cell) -> None:
        if self._ink and self._is_in_field(cell) and not self.game.pieces and not self._undone:
            self.set_up = self.set_up.painted(cell, self._ink)
            self.game = self.set_up.start(self._seed)

    def set_queue(self, text: str) -> None:
        self.edit(PracticePosition.of(self.game)._replace(queue=_pieces_in(text)))

    def set_held(self, text: str) -> None:
        if len(held := _pieces_in(text)) > 1:
            raise ValueError("the hold takes one piece, or none")
        self.edit(PracticePosition.of(self.game)._replace(held=held or None))

    def clear(self) -> None:
        self.edit(PracticePosition(self.game.rows, self.game.columns))

    def _is_in_field(self, cell: Cell) -> bool:
        x, y = cell
        return x in range(self.game.columns) and y in range(self.game.rows - SPAWN_ROWS)


def _pieces_in(text: str) -> str:
    pieces = "".join(text.replace(",", " ").split()).upper()
    if strangers := [letter for letter in pieces if letter not in KINDS]:
        raise ValueError(f"{quoted(strangers[0])} is not a piece; they are {', '.join(KINDS)}")
    return pieces


class PracticePage(Page):
    title = "Tetris"

    def __init__(self, stage: Stage, layout: PracticePosition, seed: int | None = None) -> None:
        super().__init__(stage)
        self.editor, self._opened_with = PracticeEditor(layout, seed), layout
        self._keys = HumanInput(lambda event: keymap.action_for(self.profile.settings, event))
        self.side = RoundSide(self.editor.game, self._keys, stage.play_sound)
        self._is_on = dict.fromkeys(SWITCH_KEYS, False)
        self._pieces = 0
        self._fewer_presses: Presses | None = None
        self._suggesting: TaskSlot[list[BotPlan]] = self.task_slot()
        self._suggested_for: object = None

    @property
    def subtitle(self) -> str:
        return "Practice"

    @property
    def game(self) -> Game:
        return self.editor.game

    @property
    def is_moving(self) -> bool:
        return self._is_on[GRAVITY] or self._keys.is_held or self.side.effects.is_moving

    @property
    def suggestions(self) -> list[BotPlan]:
        return self._suggesting.answer or []

    def text(self) -> list[str]:
        if self.game.over:
            return ["Topped out. Undo it, or restart."]
        if self._fewer_presses is not None:
            return ["That was a finesse fault. These keys do it:"]
        if self._suggesting.is_waiting:
            return ["The bot is thinking…"]
        return [
            wording.suggestion(rank, plan.piece.kind, Action.HOLD in plan.taps)
            for rank, plan in enumerate(self.suggestions, 1)
        ]

    def better_keys(self) -> list[KeyHint]:
        """After a finesse fault, the fewest keys that make the same placement."""
        if self._fewer_presses is None:
            return []
        steps = [
            (action, wording.press(action, is_held)) for action, is_held in self._fewer_presses
        ]
        steps.append((Action.HARD_DROP, keymap.LABELS[Action.HARD_DROP]))
        return [KeyHint(keymap.key_caps(self.profile.settings, a)[:1], words) for a, words in steps]

    def legend(self) -> list[KeyHint]:
        return keymap.legend(self.profile.settings, Shortcut.UNDO, Shortcut.RESTART)

    def options(self) -> list[Option]:
        return [
            Option.switch(name, is_on, partial(self._set, name))
            for name, is_on in self._is_on.items()
        ]

    def commands(self) -> list[Command]:
        editor, tool = self.editor, partial(Command, place=Place.TOOL)
        step = partial(Command, place=Place.STEP, repeats=True)
        return [
            step("Undo", self._undo, UNDO_KEYS, icon="undo").only_if(editor.can_undo),
            step("Redo", self._redo, REDO_KEYS, icon="redo").only_if(editor.can_redo),
            step("Restart", self._restart, ("r",), icon="restart", repeats=False),
            step("Clear", editor.clear, ("delete",), icon="trash", repeats=False),
            Command("Queue", self._ask_for_queue, ("n",)),
            Command("Held piece", self._ask_for_held, ("m",)),
            Command("Fumen", self._ask_for_fumen, ("e",)),
            *(
                Command(o.name, o.cycle, (SWITCH_KEYS[o.name],), place=Place.KEY)
                for o in self.options()
            ),
            *position_commands(self, self.game.to_fumen, self._take_fumen),
            tool(HelpPage.title, self.opener(self._help), HELP_KEYS, icon="help"),
            settings_command(self, has_tetris=True),
            replace(self.back(), keys=(*self.back().keys, "pad start")),
        ]

    def claims(self, event: Input) -> bool:
        return True

    def handle(self, event: Input) -> bool:
        control = (
            None
            if event.ctrl and len(event.name) == 1
            else keymap.control_for(self.profile.settings, event)
        )
        shortcuts: dict[object, str] = {
            Shortcut.UNDO: "Undo",
            Shortcut.RESTART: "Restart",
            Shortcut.HINT: SUGGEST,
        }
        if event.is_release or isinstance(control, Action):
            self._keys.handle(self.game, event, is_frozen=False)
        elif event.is_press and (name := shortcuts.get(control)):
            self.stage.run(next(each for each in self.commands() if each.name == name))
        elif not super().handle(event):
            return False
        if self in self.stage.pages:
            self.advance(0)
        return True

    def advance(self, milliseconds: int) -> None:
        if self.side.game is not self.game:
            self._follow_the_editor()
        self.game.set_handling(self.profile.settings.handling)
        set_gravity(self.game, self._is_on[GRAVITY])
        self.side.advance(milliseconds)
        if self.game.pieces > self._pieces:
            self._judge_placement()
        self._pieces = self.game.pieces
        self._keep_suggesting()

    def interrupted(self) -> None:
        self._keys.release_keys(self.game)

    def closing(self) -> None:
        if self.editor.set_up != self._opened_with:
            records.save_set_up(self.profile, self.editor.set_up)

    def _follow_the_editor(self) -> None:
        self.side = RoundSide(self.game, self._keys, self.stage.play_sound)
        self._keys.release_keys(self.game)
        self._pieces, self._fewer_presses = self.game.pieces, None

    def _judge_placement(self) -> None:
        self.editor.forget_undone()
        turn = self.game.engine.last_turn
        self._fewer_presses = turn.fewer_presses() if self._is_on[DRILL] else None
        if self._fewer_presses is not None:
            self.game.undo()
            self._keys.release_keys(self.game)
            self.stage.play_sound("refuse")

    def _keep_suggesting(self) -> None:
        game = self.game
        is_wanted = self._is_on[SUGGEST] and not game.over
        turn = (game, game.pieces, game.can_hold) if is_wanted else None
        if turn != self._suggested_for:
            self._suggesting.cancel()
            self._suggested_for = turn
            if is_wanted:
                self._suggesting.start(
                    self.profile.worker.submit(SuggestJob(VisibleState.of(game)))
                )

    def _set(self, switch: str, is_on: bool) -> None:
        self._is_on[switch], self._fewer_presses = is_on, None
        self._keep_suggesting()

    def _undo(self) -> None:
        self.editor.undo()
        self._follow_the_editor()

    def _redo(self) -> None:
        self.editor.redo()
        self._follow_the_editor()

    def _restart(self) -> None:
        self.editor.edit(self.editor.set_up)

    def _ask(
        self, title: str, about: str, editor: TextEditor, take: Callable[[str], object]
    ) -> None:
        self.stage.open(PromptPage(self.stage, title, about, editor, take))

    def _ask_for_queue(self) -> None:
        about = "Type the pieces' letters, starting with the falling one. Random ones follow."
        shown = TextEditor(self.game.piece.kind + "".join(self.game.queue))
        self._ask("Queue", about, shown, self.editor.set_queue)

    def _ask_for_held(self) -> None:
        about = "Type the letter of the held piece, or nothing for an empty hold."
        self._ask("Held piece", about, TextEditor(self.game.held or ""), self.editor.set_held)

    def _ask_for_fumen(self) -> None:
        editor = TextEditor(longest=LONGEST_FUMEN)
        self._ask("Fumen", "Paste a fumen, or a link to one.", editor, self._take_fumen)

    def _take_fumen(self, text: str) -> None:
        self.editor.edit(PracticePosition.from_fumen(text))

    def _help(self, stage: Stage) -> Page:
        own = [command.hint for command in self.commands() if command.place is not Place.TOOL]
        keys = [*keymap.legend(self.profile.settings), *own]
        return HelpPage(stage, wording.HOW_TO_PRACTISE, keys, wording.GAMEPAD)
