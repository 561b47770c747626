"""The view of a dialog that asks for one line of text."""

from wcwidth import clip, ljust, width

from fourfall.play.inputs import Input
from fourfall.play.palette import ACCENT, BACKGROUND, TEXT, WELL
from fourfall.play.prompt import PromptPage
from fourfall.terminal.ui.menu import FRAME_WIDTH, Menu
from fourfall.terminal.ui.sheet import Sheet


class PromptView(Menu[PromptPage]):
    width = 52  # narrower than a menu, so that it is seen to lie over one

    def text(self) -> list[str]:
        return [*self.page.text(), "", ""]  # the field goes on the last of these lines

    def handle(self, event: Input) -> bool:
        if event.text:
            self.page.editor.type(event.text)
            return True
        return self.page.editor.handle(event) or super().handle(event)

    def draw(self, sheet: Sheet) -> None:
        super().draw(sheet)
        editor, inside = self.page.editor, self.width - FRAME_WIDTH
        x, y = (sheet.width - inside) // 2, min(self._rows) - 2
        start, end = (
            (0, len(editor.text)) if editor.selected else (editor.cursor, editor.cursor + 1)
        )
        before = width(editor.text[:start])
        scroll = max(before + 2 - inside, 0)  # so that even a wide character at the cursor is seen
        sheet.put(x, y, ljust(clip(editor.text, scroll, scroll + inside), inside), TEXT, WELL)
        marked = clip(editor.text[start:end] or " ", 0, inside)
        sheet.put(x + before - scroll, y, marked, BACKGROUND, ACCENT, marked=True)
