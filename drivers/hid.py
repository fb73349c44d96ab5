"""Turns HID reports, which say what is held down, into the codes that were newly pressed."""

import re
import string
from collections.abc import Callable, Mapping

from boardd.drivers.codes import Meaning
from boardd.protocol.errors import quoted
from boardd.protocol.signals import Signal, UnknownCode

BOOT_REPORT_BYTES = 8
SHIFT_BITS = 0x22
TOO_MANY_KEYS = 0x01
FIRST_KEY = 0x04

# What the keys from FIRST_KEY on type on a US keyboard, by the HID usage tables.
_PLAIN = string.ascii_lowercase + "1234567890\r\x1b\b\t -=[]\\\\;'`,./"
_SHIFTED = string.ascii_uppercase + '!@#$%^&*()\r\x1b\b\t _+{}||:"~<>?'


def _character_code(character: str) -> str:
    return f"0x{ord(character):02X}"


class KeyboardDecoder:
    """A code is the character typed, as `0x61` for `a`; for a key that types none, `key58`."""

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self._meanings = meanings
        self._held = b""

    @staticmethod
    def tidy_code(typed: str) -> str:
        if len(typed) == 1 and typed in _PLAIN + _SHIFTED:
            return _character_code(typed)
        if re.fullmatch(r"0x[0-7]?[0-9a-f]", typed.lower()):
            return _character_code(chr(int(typed, 16)))
        if re.fullmatch(r"key[0-9]{1,3}", typed.lower()):
            return f"key{int(typed[3:])}"
        raise ValueError(
            f"{quoted(typed)} is no key; write a character, its code as 0x61, or key58"
        )

    def feed(self, report: bytes) -> list[Signal]:
        # Some keyboards put a report id first. Shorter reports are media keys or a mouse.
        if len(report) == BOOT_REPORT_BYTES + 1:
            report = report[1:]
        if len(report) < BOOT_REPORT_BYTES or report[2] == TOO_MANY_KEYS:
            return []
        held, self._held = self._held, report[2:BOOT_REPORT_BYTES]
        characters = _SHIFTED if report[0] & SHIFT_BITS else _PLAIN
        codes = [
            _character_code(characters[key - FIRST_KEY])
            if key - FIRST_KEY < len(characters)
            else f"key{key}"
            for key in dict.fromkeys(self._held)
            if key >= FIRST_KEY and key not in held
        ]
        return _signals(codes, self._meanings.get)


class GamepadDecoder:
    """A code is a button's place in the report, as `5.3` for byte 5, bit 3, both from 0."""

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self._meanings = meanings
        self._held = 0

    @staticmethod
    def tidy_code(typed: str) -> str:
        if not re.fullmatch(r"[0-9]{1,3}\.[0-7]", typed):
            raise ValueError(f"{quoted(typed)} is no button; write its byte and bit, such as 5.3")
        return typed.lstrip("0").rjust(3, "0")

    def feed(self, report: bytes) -> list[Signal]:
        if not report:
            return []
        held, self._held = self._held, int.from_bytes(report, "little")
        pressed = self._held & ~held
        codes = [f"{n // 8}.{n % 8}" for n in range(pressed.bit_length()) if pressed >> n & 1]
        return _signals(codes, self._meanings.get)


def _signals(codes: list[str], meaning_of: Callable[[str], Meaning | None]) -> list[Signal]:
    return [meaning_of(code) or UnknownCode(code) for code in codes]
