"""Steer the window from a script."""

from fourfall.window.app import App

FRAME_MS = 10


def wait(app: App, milliseconds: int) -> None:
    for _ in range(milliseconds // FRAME_MS):
        app.stage.advance(FRAME_MS)
    app.draw()


def press(app: App, *names: str) -> None:
    for name in names:
        app.draw()
        if name in app.form.widgets:
            app.form.widgets[name].activate()
        else:  # It is behind the menu.
            app.stage.run(next(each for each in app.stage.page.commands() if each.name == name))
    app.draw()


def think(app: App) -> None:
    wait(app, FRAME_MS)
    while app.stage.profile.worker.is_busy:
        wait(app, FRAME_MS)
