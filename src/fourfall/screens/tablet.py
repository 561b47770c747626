"""A QR code that leads a phone or a tablet to the web page, for as long as it is on view."""

from fourfall.screens.online import LinkPage, local_server
from fourfall.screens.pages import Stage

ABOUT = (
    "Point a phone or a tablet on the same network at this code, to play the computer and solve "
    "the daily puzzle in its browser."
)
LISTENING = "This computer listens on your local network only while this screen is open."


class TabletPage(LinkPage):
    title, way_out = "On a tablet", "Stop"

    def __init__(self, stage: Stage) -> None:
        from fourfall.net.server.background import BackgroundServer

        super().__init__(stage)
        self._server = BackgroundServer(local_server(self.profile))

    @property
    def link(self) -> str:
        return self._server.link

    @property
    def heading(self) -> str:
        if self._server.trouble:
            return "That did not work"
        return "Scan to play Connect Four" if self.link else "Starting…"

    def text(self) -> list[str]:
        if self._server.trouble:
            return [self._server.trouble]
        return [ABOUT, LISTENING] if self.link else []

    def closing(self) -> None:
        self._server.close()
