"""A Linux input device: a pipe of the kernel's events, and its entry in sysfs."""

import errno
import fcntl
import os
import shutil
import struct

EVIOCGRAB = 0x40044590
LEFT_SHIFT = 42
ROWS = {2: "1234567890-=", 15: "\tqwertyuiop[]\r", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./"}
SHIFTED_ROWS = {2: "!@#$%^&*()_+", 16: "QWERTYUIOP{}", 30: 'ASDFGHJKL:"~', 43: "|ZXCVBNM<>?"}


def key_events(character):
    """Type, code and value, as a keyboard's driver reports a keystroke."""
    for rows, shift in ((ROWS, []), (SHIFTED_ROWS, [LEFT_SHIFT])):
        for first, row in rows.items():
            if character in row:
                keys = [*shift, first + row.index(character)]
                strokes = [(key, 1) for key in keys] + [(key, 0) for key in reversed(keys)]
                return [e for key, down in strokes for e in ((4, 4, 0), (1, key, down), (0, 0, 0))]
    raise ValueError(character)


def with_grabs(ioctl):
    """The kernel lets one reader at a time grab a device. Here a lock stands for that."""

    def simulated(descriptor, request, *arguments):
        if request != EVIOCGRAB:
            return ioctl(descriptor, request, *arguments)
        try:
            return fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise OSError(errno.EBUSY, "Device or resource busy") from None

    return simulated


class KeyboardBoard:
    def __init__(self, home, name="DARTSLIVE-200S", address=""):
        self._home, self._name, self._address = home, name, address
        self._pipe = None

    def plug(self, number=3):
        self.path = self._home / "input" / f"event{number}"
        self._entry = self._home / "sys" / self.path.name
        self.path.parent.mkdir(exist_ok=True)
        os.mkfifo(self.path)
        self._pipe = os.open(self.path, os.O_RDWR)
        (self._entry / "device/capabilities").mkdir(parents=True)
        files = {"name": self._name, "uniq": self._address, "capabilities/key": "7 fffffffe"}
        for file, text in files.items():
            (self._entry / "device" / file).write_text(f"{text}\n")
        return self

    def unplug(self):
        if self._pipe is not None:
            shutil.rmtree(self._entry)
            self.path.unlink()
            os.close(self._pipe)
            self._pipe = None

    def send(self, events):
        for byte in b"".join(struct.pack("llHHi", 1, 2, *event) for event in events):
            os.write(self._pipe, bytes([byte]))

    def type(self, text):
        self.send(event for character in text for event in key_events(character))

    def is_grabbed(self):
        with self.path.open("rb") as other:
            try:
                fcntl.flock(other, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
        return False
