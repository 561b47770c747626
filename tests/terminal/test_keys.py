import sys
from collections import deque
from types import SimpleNamespace

import pytest

from fourfall.terminal.ui.device import Device


@pytest.mark.parametrize(
    ("sequence", "name"),
    [
        ("\x1b[57400u", "[1]"),
        ("\x1b[57413;129u", "[+]"),
        ("\x1b[57414u", "return"),
        ("\x1b[57417u", "left"),
        ("\x1b[57421u", "page up"),
        ("\x1b[5~", "page up"),
        ("\x1b[57442;5u", "ctrl"),
        ("\x1b[1103::122u", "z"),
        ("\x1b[1089::99;5u", "ctrl c"),
        ("\x1b[38::49u", "1"),
        ("\x1b[97::113u", "a"),
        ("\x1b[61:43;2u", "="),
        ("\x1b[32u", "space"),
        ("\x1b[13u", "return"),
    ],
)
def test_keys_have_the_names_that_the_window_gives_them(sequence, name, monkeypatch):
    device = Device()
    monkeypatch.setattr(device._terminal, "kbhit", lambda timeout: False)  # There is no keyboard.
    device._terminal.ungetch(sequence)
    assert [key.meaning if key.ctrl else key.name for key in device.read(0)] == [name]


def test_shift_alone_is_not_taken_for_text_on_the_windows_console(monkeypatch):
    def key(character):
        pressed = SimpleNamespace(bKeyDown=1, uChar=character)
        return SimpleNamespace(EventType=1, Event=SimpleNamespace(KeyEvent=pressed))

    records = deque([key("\0")])
    console = SimpleNamespace(
        peek=lambda: records[0] if records else None, read=records.popleft, wait=lambda _: False
    )
    monkeypatch.setitem(
        sys.modules, "jinxed.win32", SimpleNamespace(ConsoleInput=lambda _: console)
    )
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(fileno=lambda: 0))
    monkeypatch.setattr(sys, "platform", "win32")
    terminal = Device()._terminal
    assert (terminal.kbhit(0), len(records)) == (False, 0)
    records.extend([key("\0"), key("x")])
    assert (terminal.kbhit(0), len(records)) == (True, 1)
