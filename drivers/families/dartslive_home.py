"""DARTSLIVE Home, and the Smartness boards, whose codes are nearly the same."""

from boardd.drivers.families.bluetooth_board import BluetoothBoard, counted
from boardd.drivers.transports.bluetooth import BluetoothSettings
from boardd.drivers.transports.gatt import Profile
from boardd.protocol.segments import DOUBLE, INNER, OUTER, TRIPLE
from boardd.protocol.signals import Cue


class DartsliveHome(BluetoothBoard[BluetoothSettings]):
    """Bluetooth: DARTSLIVE Home."""

    profile = Profile(
        names=r"dartslive.?home.*",
        # Not by name alone: the DARTSLIVE-200S is a keyboard.
        names_with_service=r"dartslive.*",
        service="6e400001-b5a3-f393-e0a9-e50e24dcca9e",
        notify="6e40fff6-b5a3-f393-e0a9-e50e24dcca9e",
    )
    code_bytes = 5
    codes = counted("0xA103{:02X}0000", INNER, OUTER, DOUBLE, TRIPLE) | {"0xA103540000": Cue.BUTTON}

    def code_in(self, packet: bytes) -> bytes:
        # No client reads the last two bytes, so nobody knows that they are always 0.
        return packet[:3] + bytes(2) if len(packet) == self.code_bytes else packet


class Smartness(BluetoothBoard[BluetoothSettings]):
    """Bluetooth: Carromco Smartness and Sunflex Smart Tec."""

    profile = Profile(names=r"smartness.*", service="ffe0", notify="ffe1")
    # Which single comes first rests on one comment in one client. No score depends on it.
    codes = counted("0x{:02X}", OUTER, INNER, DOUBLE, TRIPLE) | {"0x65": Cue.BUTTON}
