"""Run the real program on a pseudo-terminal, and read its screen as an emulator shows it."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time

import pyte
from support import COMMAND

PATIENCE = 60


class Session:
    def __init__(self, *arguments, size=(80, 23), kitty=False, **environment):
        self.kitty, self.output = kitty, b""
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.master, self.slave = pty.openpty()
        self.modes_before = termios.tcgetattr(self.slave)
        self.resize(*size)
        settings = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], self.slave)
        self.process = subprocess.Popen(
            [*COMMAND, *arguments],
            env=os.environ | settings | environment,
            process_group=0,
            **streams,
        )

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def send(self, text):
        os.write(self.master, text.encode())

    def read(self, seconds=0.05):
        deadline = time.monotonic() + seconds
        while select.select([self.master], [], [], max(deadline - time.monotonic(), 0))[0]:
            data = os.read(self.master, 1 << 16)
            self.output += data
            if self.kitty and b"\x1b[?u" in data:
                self.send("\x1b[?15u")
            # pyte knows neither kitty's sequences nor device control strings.
            self._stream.feed(re.sub(rb"\x1b\[[<>?][0-9]*u|\x1bP.*?\x1b\\", b"", data))

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (condition in self.text if isinstance(condition, str) else condition()):
            assert time.monotonic() < deadline, self.text
            self.read()

    def is_restored(self):
        last_switch = re.findall(rb"\x1b\[\?(?:1049|25)[hl]", self.output)[-2:]
        is_cooked = termios.tcgetattr(self.slave) == self.modes_before
        return is_cooked and last_switch == [b"\x1b[?25h", b"\x1b[?1049l"]

    def status(self):
        self.until(lambda: self.process.poll() is not None)
        self.read()
        return self.process.returncode

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)
