"""DARTSLIVE Home, and the Smartness boards, whose codes are nearly the same."""

import re
from collections.abc import Mapping

from boardd.drivers.codes import Meaning
from boardd.drivers.families.bluetooth_board import BluetoothBoard, counted
from boardd.drivers.transports.bluetooth import BluetoothSettings
from boardd.drivers.transports.gatt import Profile
from boardd.protocol.segments import DOUBLE, INNER, OUTER, TRIPLE
from boardd.protocol.signals import Cue

CODE_AT = 2
WHOLE_PACKET = re.compile(r"(?:0X)?[0-9A-F]{4}([0-9A-F]{2})[0-9A-F]{4}")


class DartsliveHome(BluetoothBoard[BluetoothSettings]):
    """Bluetooth: DARTSLIVE Home."""

    profile = Profile(
        names=r"dartslive.?home.*",
        # Not by name alone: the DARTSLIVE-200S is a keyboard.
        names_with_service=r"dartslive.*",
        service="6e400001-b5a3-f393-e0a9-e50e24dcca9e",
        notify="6e40fff6-b5a3-f393-e0a9-e50e24dcca9e",
    )
    codes = counted("0x{:02X}", INNER, OUTER, DOUBLE, TRIPLE) | {"0x54": Cue.BUTTON}

    def code_in(self, packet: bytes) -> bytes:
        # The other bytes differ by model: a T20 is A1 03 50 00 00 or A2 03 50 00 04.
        if len(packet) > CODE_AT:
            return packet[CODE_AT : CODE_AT + 1]
        # A packet that is too short must not pass for a code.
        return packet.ljust(CODE_AT, b"\0")

    def tidy_code(self, typed: str) -> str:
        return _without_framing(typed) or super().tidy_code(typed)

    def use_map(self, meanings: Mapping[str, Meaning]) -> None:
        # A recording's map is not tidied, and may spell its codes as whole packets.
        super().use_map({_without_framing(code) or code: each for code, each in meanings.items()})


def _without_framing(typed: str) -> str | None:
    """Return the code in a whole packet, which is how owners' lists give it."""
    packet = WHOLE_PACKET.fullmatch(typed.upper().replace(" ", ""))
    return packet and f"0x{packet[1]}"


class Smartness(BluetoothBoard[BluetoothSettings]):
    """Bluetooth: Carromco Smartness and Sunflex Smart Tec."""

    profile = Profile(names=r"smartness.*", service="ffe0", notify="ffe1")
    # Which single comes first rests on one comment in one client. No score depends on it.
    codes = counted("0x{:02X}", OUTER, INNER, DOUBLE, TRIPLE) | {"0x65": Cue.BUTTON}
