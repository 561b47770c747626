"""The views of a dialog that asks for text, and of an invitation."""

from wcwidth import clip, ljust, width

from fourfall.net import qr
from fourfall.screens.dialogs import PromptPage
from fourfall.screens.inputs import Input
from fourfall.screens.online import LinkPage
from fourfall.screens.palette import ACCENT, BACKGROUND, MUTED, TEXT, WELL
from fourfall.terminal.ui.menu import FRAME_WIDTH, Menu
from fourfall.terminal.ui.sheet import Sheet
from fourfall.terminal.ui.view import View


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


WIDTH, TOP, GAP = 78, 4, 3
# By whether the upper and the lower module are dark. The ink is the light part.
HALVES = {(False, False): "█", (False, True): "▀", (True, False): "▄", (True, True): " "}


class LinkView(View[LinkPage]):
    def handle(self, event: Input) -> bool:
        return event.meaning == "return" and self.page.handle(event._replace(name="escape"))

    def draw(self, sheet: Sheet) -> None:
        page, left = self.page, max((sheet.width - WIDTH) // 2, 1)
        sheet.put(left, 0, page.title, bold=True)
        y = TOP - 1 + sheet.paragraph(left, 2, sheet.width - left, page.link, ACCENT)
        modules = qr.modules(page.link) if page.link and sheet.is_unicode else []
        if modules and len(modules) <= 2 * (sheet.height - y) and len(modules) <= WIDTH // 2:
            for line, upper in enumerate(modules[::2]):
                lower = modules[2 * line + 1] if modules[2 * line + 1 :] else [True] * len(upper)
                text = "".join(HALVES[halves] for halves in zip(upper, lower, strict=True))
                sheet.put(left, y + line, text, "#ffffff", "#000000")
            left += len(modules) + GAP
        width = min(sheet.width - left - 1, WIDTH)
        y += sheet.paragraph(left, y, width, page.heading) + 1
        for text in [*page.text(), "Esc cancels."]:
            y += sheet.paragraph(left, y, width, text, MUTED) + 1
