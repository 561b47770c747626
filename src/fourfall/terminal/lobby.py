"""The view of an invitation: its link and, where there is room, the link's QR code."""

from fourfall.net import qr
from fourfall.play.inputs import Input
from fourfall.play.online.lobby import LobbyPage
from fourfall.play.palette import ACCENT, MUTED
from fourfall.terminal.ui.sheet import Sheet
from fourfall.terminal.ui.view import View

WIDTH, TOP, GAP = 78, 4, 3
# By whether the upper and the lower module are dark. The ink is the light part.
HALVES = {(False, False): "█", (False, True): "▀", (True, False): "▄", (True, True): " "}


class LobbyView(View[LobbyPage]):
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
