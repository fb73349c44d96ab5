"""Decoders for boards that present as a keyboard or a gamepad.

A key's code is the character that it types on a US layout, as `0x61` for `a`, however the board is
reached. A key that types none is `key` and its number.
"""

import re
import string
import struct

from boardd.drivers.codes import Read, hex_code, tidy_character
from boardd.drivers.framing import signals_of
from boardd.protocol.errors import quoted
from boardd.protocol.signals import Signal

_SHIFTED = str.maketrans(
    string.ascii_lowercase + "1234567890-=[]\\;'`,./",
    string.ascii_uppercase + '!@#$%^&*()_+{}|:"~<>?',
)

# These values come from the HID usage tables.
BOOT_REPORT_BYTES = 8
SHIFT_BITS = 0x22
TOO_MANY_KEYS = 0x01
FIRST_USAGE = 0x04
_BY_USAGE = dict(
    enumerate(string.ascii_lowercase + "1234567890\r\x1b\b\t -=[]\\\\;'`,./", FIRST_USAGE)
)

# These values come from Linux's input-event-codes.h.
KEY_EVENT = struct.Struct("<HHi")  # type, code and value, without the time
EV_SYN, EV_KEY = 0, 1
SYN_DROPPED = 3
RELEASED, PRESSED = 0, 1
SHIFT_KEYS = (42, 54)
_BY_KEY_CODE = {
    **dict(enumerate("\x1b1234567890-=\b\tqwertyuiop[]\r", 1)),
    **dict(enumerate("asdfghjkl;'`", 30)),
    **dict(enumerate("\\zxcvbnm,./", 43)),
    57: " ",
}


def tidy_key(typed: str) -> str:
    if re.fullmatch(r"key[0-9]{1,3}", typed.lower()):
        return f"key{int(typed[3:])}"
    return tidy_character(typed)


def tidy_button(typed: str) -> str:
    if not re.fullmatch(r"[0-9]{1,3}\.[0-7]", typed):
        raise ValueError(f"{quoted(typed)} is no button; write its byte and bit, such as 5.3")
    return typed.lstrip("0").rjust(3, "0")


def _key_code(key: int, layout: dict[int, str], shift: bool) -> str:
    if key not in layout:
        return f"key{key}"
    return hex_code(ord(layout[key].translate(_SHIFTED) if shift else layout[key]))


class KeyboardDecoder:
    """Decodes a keyboard's HID reports, each of which lists the keys that are held down."""

    def __init__(self, read: Read) -> None:
        self._read = read
        self._held = b""

    def feed(self, report: bytes) -> list[Signal]:
        # Some keyboards put a report id first. Shorter reports are media keys or a mouse.
        if len(report) == BOOT_REPORT_BYTES + 1:
            report = report[1:]
        if len(report) < BOOT_REPORT_BYTES or report[2] == TOO_MANY_KEYS:
            return []
        held, self._held = self._held, report[2:BOOT_REPORT_BYTES]
        pressed = [key for key in dict.fromkeys(self._held) if key >= FIRST_USAGE]
        shift = bool(report[0] & SHIFT_BITS)
        codes = (_key_code(key, _BY_USAGE, shift) for key in pressed if key not in held)
        return signals_of(codes, self._read)


class GamepadDecoder:
    """A code is a button's place in the HID report, as `5.3` for byte 5, bit 3, both from 0."""

    def __init__(self, read: Read) -> None:
        self._read = read
        self._held = 0

    def feed(self, report: bytes) -> list[Signal]:
        if not report:
            return []
        held, self._held = self._held, int.from_bytes(report, "little")
        pressed = self._held & ~held
        codes = (f"{n // 8}.{n % 8}" for n in range(pressed.bit_length()) if pressed >> n & 1)
        return signals_of(codes, self._read)


class KeyEventDecoder:
    """Decodes Linux input events. Only a key going down counts, and not its auto-repeat."""

    def __init__(self, read: Read) -> None:
        self._read = read
        self._shifts: set[int] = set()

    def feed(self, event: bytes) -> list[Signal]:
        if len(event) != KEY_EVENT.size:
            return []
        kind, key, value = KEY_EVENT.unpack(event)
        if (kind, key) == (EV_SYN, SYN_DROPPED):
            self._shifts.clear()
        elif kind == EV_KEY and key in SHIFT_KEYS:
            (self._shifts.discard if value == RELEASED else self._shifts.add)(key)
        elif kind == EV_KEY and value == PRESSED:
            return signals_of([_key_code(key, _BY_KEY_CODE, bool(self._shifts))], self._read)
        return []
