"""The Practice page: any stack and queue, undo, the bot's best placements and a finesse drill."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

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
from fourfall.screens.tetris import keymap, records, wording
from fourfall.screens.tetris.bot import Plan, SuggestJob
from fourfall.screens.tetris.keymap import Shortcut
from fourfall.screens.tetris.round import Side
from fourfall.screens.tetris.sandbox import Sandbox
from fourfall.screens.tetris.sources import Keys
from fourfall.screens.text_editor import TextEditor
from fourfall.tetris import Action, Game
from fourfall.tetris.bot.visible_state import VisibleState
from fourfall.tetris.game.game import set_gravity
from fourfall.tetris.game.practice import PracticePosition
from fourfall.tetris.moves.finesse import Presses

GRAVITY, SUGGEST, DRILL = "Gravity", "Best placements", "Redo finesse faults"
SWITCH_KEYS = {GRAVITY: "g", SUGGEST: "h", DRILL: "f"}
LONGEST_FUMEN = 2_000  # to type; the clipboard takes longer ones


class PracticePage(Page):
    title = "Tetris"

    def __init__(self, stage: Stage, layout: PracticePosition, seed: int | None = None) -> None:
        super().__init__(stage)
        self.sandbox, self._opened_with = Sandbox(layout, seed), layout
        self._keys = Keys(lambda event: keymap.action_for(self.profile.settings, event))
        self.side = Side(self.sandbox.game, self._keys, stage.play_sound)
        self._is_on = dict.fromkeys(SWITCH_KEYS, False)
        self._pieces = 0
        self._fewer_presses: Presses | None = None
        self._suggesting: TaskSlot[list[Plan]] = self.task_slot()
        self._suggested_for: object = None

    @property
    def subtitle(self) -> str:
        return "Practice"

    @property
    def game(self) -> Game:
        return self.sandbox.game

    @property
    def is_moving(self) -> bool:
        return self._is_on[GRAVITY] or self._keys.is_held or self.side.effects.is_moving

    @property
    def suggestions(self) -> list[Plan]:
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
        """Those that would have made the placement that was taken back."""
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
        sandbox, tool = self.sandbox, partial(Command, place=Place.TOOL)
        step = partial(Command, place=Place.STEP, repeats=True)
        return [
            step("Undo", self._undo, UNDO_KEYS, icon="undo").only_if(sandbox.can_undo),
            step("Redo", self._redo, REDO_KEYS, icon="redo").only_if(sandbox.can_redo),
            step("Restart", self._restart, ("r",), icon="restart", repeats=False),
            step("Clear", sandbox.clear, ("delete",), icon="trash", repeats=False),
            Command("Queue", self._ask_for_queue, ("n",)),
            Command("Held piece", self._ask_for_held, ("m",)),
            Command("Fumen", self._ask_for_fumen, ("e",)),
            *(
                Command(o.name, o.cycle, (SWITCH_KEYS[o.name],), place=Place.KEY)
                for o in self.options()
            ),
            *position_commands(self, self.game.to_fumen, self._take_fumen),
            tool(HelpPage.title, self.opener(self._help), HELP_KEYS, icon="help"),
            settings_command(self),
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
            self._follow_the_sandbox()
        self.game.set_handling(self.profile.settings.handling)
        set_gravity(self.game, self._is_on[GRAVITY])
        self.side.advance(milliseconds)
        if self.game.pieces > self._pieces:
            self._judge_placement()
        self._pieces = self.game.pieces
        self._keep_suggesting()

    def interrupted(self) -> None:
        self._keys.let_go(self.game)

    def closing(self) -> None:
        if self.sandbox.set_up != self._opened_with:
            records.save_set_up(self.profile, self.sandbox.set_up)

    def _follow_the_sandbox(self) -> None:
        self.side = Side(self.game, self._keys, self.stage.play_sound)
        self._keys.let_go(self.game)
        self._pieces, self._fewer_presses = self.game.pieces, None

    def _judge_placement(self) -> None:
        self.sandbox.forget_undone()
        turn = self.game.engine.last_turn
        self._fewer_presses = turn.fewer_presses() if self._is_on[DRILL] else None
        if self._fewer_presses is not None:
            self.game.undo()
            self._keys.let_go(self.game)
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
        self.sandbox.undo()
        self._follow_the_sandbox()

    def _redo(self) -> None:
        self.sandbox.redo()
        self._follow_the_sandbox()

    def _restart(self) -> None:
        self.sandbox.edit(self.sandbox.set_up)

    def _ask(
        self, title: str, about: str, editor: TextEditor, take: Callable[[str], object]
    ) -> None:
        self.stage.open(PromptPage(self.stage, title, about, editor, take))

    def _ask_for_queue(self) -> None:
        about = "Type the pieces' letters, starting with the falling one. Random ones follow."
        shown = TextEditor(self.game.piece.kind + "".join(self.game.queue))
        self._ask("Queue", about, shown, self.sandbox.set_queue)

    def _ask_for_held(self) -> None:
        about = "Type the letter of the held piece, or nothing for an empty hold."
        self._ask("Held piece", about, TextEditor(self.game.held or ""), self.sandbox.set_held)

    def _ask_for_fumen(self) -> None:
        editor = TextEditor(longest=LONGEST_FUMEN)
        self._ask("Fumen", "Paste a fumen, or a link to one.", editor, self._take_fumen)

    def _take_fumen(self, text: str) -> None:
        self.sandbox.edit(PracticePosition.from_fumen(text))

    def _help(self, stage: Stage) -> Page:
        own = [command.hint for command in self.commands() if command.place is not Place.TOOL]
        keys = [*keymap.legend(self.profile.settings), *own]
        return HelpPage(stage, wording.HOW_TO_PRACTISE, keys, wording.GAMEPAD)
