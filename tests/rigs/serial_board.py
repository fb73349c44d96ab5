"""The board's end of a serial cable: a pty, behind a name that comes and goes."""

import os
import select
import time
import tty


class SerialBoard:
    def __init__(self, path):
        self.path = path
        self._board_end = None
        self._heard = b""

    def plug(self):
        self._board_end, self._host_end = os.openpty()
        tty.setraw(self._host_end)
        self.path.symlink_to(os.ttyname(self._host_end))
        return self

    def unplug(self):
        if self._board_end is not None:
            self.path.unlink()
            os.close(self._board_end)
            os.close(self._host_end)
            self._board_end = None

    def send(self, data):
        os.write(self._board_end, data)

    def say(self, words):
        self.send(b"".join(word.encode() + b"\r\n" for word in words.split()))

    def heard(self):
        while select.select([self._board_end], [], [], 0)[0]:
            self._heard += os.read(self._board_end, 1024)
        return self._heard


def perform(cable, happenings):
    """Send signals at a person's pace, which is what the referee goes by. `+2` waits 2 s."""
    for word in happenings.split():
        time.sleep(float(word)) if word.startswith("+") else cable.say(word)
