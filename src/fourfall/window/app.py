"""The window: its stack of screens, and the loop that feeds them events and time."""

import time

import pygame

from fourfall.play.palette import BACKGROUND, LINE, TEXT
from fourfall.play.profile import Profile
from fourfall.play.screens import Stack, now_ms
from fourfall.window import artwork
from fourfall.window.ui import sprites
from fourfall.window.ui.canvas import CENTRE, Canvas, Point, around
from fourfall.window.ui.keys import Key, Keyboard
from fourfall.window.ui.screen import Screen
from fourfall.window.ui.sound import Speaker
from fourfall.window.ui.theme import BODY, LINE_SPACING, SMALLEST_SIZE, USUAL_SIZE

FRAME_MS = 7  # keeps up with a 144 Hz display
IDLE_SECONDS = 0.02
REPEAT_DELAY_MS, REPEAT_MS = 350, 45
TOAST_WIDTH = 720
DIMMED = 0.4
DESKTOP_SHARE = 0.9


class App(Stack[Screen]):
    def __init__(self, profile: Profile, size: tuple[int, int] | None = None) -> None:
        pygame.display.init()
        pygame.font.init()
        super().__init__(profile)
        self.window = pygame.Window(
            "fourfall", size or _first_size(), resizable=True, allow_high_dpi=True
        )
        self.window.minimum_size = SMALLEST_SIZE
        self.canvas = Canvas(self.window.get_surface())
        self.window.set_icon(artwork.window_icon())
        self.is_full_screen = False
        pygame.key.set_repeat(REPEAT_DELAY_MS, REPEAT_MS)
        self._keyboard, self._speaker = Keyboard(), Speaker()
        self._uses_keys = self._is_typing = False
        pygame.key.stop_text_input()

    def close(self, screen: Screen) -> None:
        super().close(screen)
        if self.screens:
            self.screen.form.move(None)
            self.screen.form.is_out_of_date = True

    def play(self, sound: str) -> None:
        self._speaker.play(sound, self.profile.settings.volume / 100)

    def set_full_screen(self, wanted: bool) -> None:
        self.is_full_screen = wanted
        self.window.set_fullscreen(desktop=True) if wanted else self.window.set_windowed()

    def run(self) -> None:
        clock = now_ms()
        while self.screens:
            events = self._wait_for_events(clock + FRAME_MS)
            before, clock = clock, now_ms()
            self.step(clock - before, events)

    def step(self, milliseconds: int, events: list[pygame.Event]) -> None:
        """One frame: time passes, then the events happen, and then all of it is shown."""
        self.pass_time(milliseconds)
        for event in events:
            if self.screens:
                self._handle(event)
        if self.screens and self.is_stale:
            self.draw()
            self.window.flip()
            self._speaker.open()
            self._allow_typing(self.screen.form.wants_text)

    def draw(self) -> None:
        self.canvas = canvas = Canvas(self.window.get_surface())
        canvas.surface.fill(BACKGROUND)
        for screen in self.visible:
            if screen.is_overlay:
                canvas.dim(DIMMED)
            screen.form.clear()
            screen.draw(canvas)
        self.screen.form.shows_focus = self._uses_keys
        self.screen.form.finish(canvas)
        if self.message:
            self._draw_toast(canvas)
        self.is_stale = False

    def shut_down(self) -> None:
        self.close_all()
        self._speaker.close()
        sprites.forget()
        self.window.destroy()
        pygame.quit()

    def _allow_typing(self, wanted: bool) -> None:
        """While text input is on, an input method such as Pinyin swallows the letter keys."""
        if wanted != self._is_typing:
            self._is_typing = wanted
            pygame.key.start_text_input() if wanted else pygame.key.stop_text_input()

    def _wait_for_events(self, next_frame: int) -> list[pygame.Event]:
        """An event ends the wait at once, so that a key shows with no delay."""
        if not self.screen.is_moving:
            time.sleep(IDLE_SECONDS)
        elif (wait := next_frame - now_ms()) > 0:
            first = pygame.event.wait(wait)
            return [first, *pygame.event.get()] if first else []
        return pygame.event.get()

    def _handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.close_all()
            return
        if self.screen.form.is_out_of_date:
            self.draw()
        keys = self._keyboard.translate(event)
        if event.type in (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED):
            keys = self._keyboard.release_all()
            self.screen.lost_focus()
        elif event.type == pygame.TEXTINPUT:
            self.screen.form.typed(event.text)
        else:
            self._handle_pointer(event)
        for key in keys:
            self._handle_key(key)
        self.redraw()

    def _handle_key(self, key: Key) -> None:
        self._uses_keys |= key.is_down
        if key.name == "f11" and key.is_down and not key.is_repeat:
            self.set_full_screen(not self.is_full_screen)
        elif self.screens:
            self.screen.key(key)

    def _handle_pointer(self, event: pygame.Event) -> None:
        form = self.screen.form
        if event.type == pygame.MOUSEMOTION:
            form.move(self._logical(event.pos))
        elif event.type == pygame.WINDOWLEAVE:
            form.move(None)
        elif event.type == pygame.MOUSEWHEEL:
            form.scroll(event.y)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._uses_keys = False
            form.press(self._logical(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            form.release(self._logical(event.pos))

    def _logical(self, position: tuple[int, int]) -> Point:
        units = self.canvas.area.w / self.window.size[0]
        return position[0] * units, position[1] * units

    def _draw_toast(self, canvas: Canvas) -> None:
        lines = canvas.wrap(self.message, BODY, TOAST_WIDTH)
        width = min(max(canvas.width_of(line, BODY) for line in lines), TOAST_WIDTH) + 1
        words = around(canvas.area.center, width, len(lines) * BODY.size * LINE_SPACING)
        words.top = 30
        canvas.box(words.inflate(40, 22), LINE, 12)
        canvas.paragraph(self.message, words, BODY, TEXT, CENTRE)


def _first_size() -> tuple[int, int]:
    desktop = pygame.display.get_desktop_sizes()[0]
    width, height = (
        max(least, min(usual, int(room * DESKTOP_SHARE)))
        for least, usual, room in zip(SMALLEST_SIZE, USUAL_SIZE, desktop, strict=True)
    )
    return width, height
