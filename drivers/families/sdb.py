"""SDB-BT boards, which are sold with the app SDBplay."""

import math
from collections.abc import Callable

from pydantic import Field

from boardd.drivers.codes import Codes, Read, hex_code
from boardd.drivers.families.bluetooth_board import BluetoothBoard
from boardd.drivers.framing import signals_of
from boardd.drivers.transports.bluetooth import BluetoothSettings
from boardd.drivers.transports.gatt import Profile
from boardd.protocol.segments import DB, DOUBLE, INNER, MISS, NUMBERS, OUTER, SB, TRIPLE
from boardd.protocol.signals import Cue, Hit, Signal, UnknownCode

# A counter and a header come before the code: ring, units, tens, and their sum.
CODE_AT, CODE_BYTES = 6, 4
RINGS = {0x0A: INNER, 0x0B: TRIPLE, 0x0C: OUTER, 0x0D: DOUBLE}
# The board does not always say that its button came up.
LONGEST_PRESS_SECONDS = 5


def _code(*fields: int) -> str:
    return hex_code(*fields, sum(fields) % 256)


DOWN, STILL_DOWN, UP_OR_MISS = (_code(0, 0, value) for value in (0xFF, 0xCC, 0xEE))


class SdbDecoder:
    def __init__(self, read: Read, clock: Callable[[], float]) -> None:
        self._read = read
        self._clock = clock
        self._pressed_until = -math.inf

    def feed(self, packet: bytes) -> list[Signal]:
        fields = packet[CODE_AT : CODE_AT + CODE_BYTES]
        code = hex_code(*fields)
        if len(fields) != CODE_BYTES or code != _code(*fields[:-1]):
            return [UnknownCode(hex_code(*packet))]
        now = self._clock()
        was_pressed = now < self._pressed_until
        is_pressed = code in (DOWN, STILL_DOWN)
        self._pressed_until = now + LONGEST_PRESS_SECONDS if is_pressed else -math.inf
        if code == STILL_DOWN or (code == UP_OR_MISS and was_pressed):
            return []
        return signals_of([code], self._read)


class SdbSettings(BluetoothSettings):
    misses: bool = Field(True, description="Turn off if it reports misses that nobody threw.")


class Sdb(BluetoothBoard[SdbSettings]):
    """Bluetooth: SDB-BT, whose app is SDBplay."""

    settings_model = SdbSettings
    profile = Profile(names=r"sdb-bt.*", service="fff0", notify="fff1")
    code_bytes = CODE_BYTES

    def own_codes(self) -> Codes:
        return {
            **{
                _code(ring, number % 10, number // 10): Hit.on(beds[number])
                for ring, beds in RINGS.items()
                for number in NUMBERS
            },
            _code(0x0C, 0, 0x0E): Hit.on(SB),
            _code(0x0D, 0, 0x0F): Hit.on(DB),
            DOWN: Cue.BUTTON,
            UP_OR_MISS: Hit.on(MISS) if self.settings.misses else None,
        }

    def decoder(self) -> SdbDecoder:
        return SdbDecoder(self.read, self.clock)
