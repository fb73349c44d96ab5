"""The Arduino firmware of the DaSCR machine (github.com/dascr/dascr-machine)."""

import asyncio

from boardd.drivers.driver import ByteDriver
from boardd.drivers.framing import TextDecoder
from boardd.drivers.link import Write
from boardd.drivers.settings import RepeatMs, SettleSeconds
from boardd.drivers.transports.serial_port import SerialPort, SerialSettings
from boardd.protocol.segments import DB, DOUBLE, MISS, SB, SINGLE, TRIPLE
from boardd.protocol.signals import Cue, Hit, Signal, UnknownCode

START_SCANNING = b"<s,1>"
# Opening the port resets the board, which is then deaf while it boots. Asking again is harmless,
# and also recovers from a reset that went unnoticed.
ASK_AGAIN_SECONDS = 3

BEDS = (*SINGLE.values(), *DOUBLE.values(), *TRIPLE.values(), SB, DB)
CODES: dict[str, Signal | None] = {
    **{f"{bed.multiplier}{bed.number:02}": Hit.on(bed) for bed in BEDS},
    "m": Hit.on(MISS),
    "b": Cue.BUTTON,
    "u": Cue.TAKEOUT,
    "0": None,  # a crossing of the matrix that no bed uses
}


class DascrSettings(SerialSettings):
    # A stuck dart repeats every 300 ms, two take turns, and a held button repeats every 500 ms.
    repeat_ms: RepeatMs = 700
    settle_seconds: SettleSeconds = 4


class Dascr(ByteDriver[DascrSettings]):
    """Serial: the DaSCR machine, an Arduino on a Löwen matrix."""

    settings_model = DascrSettings

    def transport(self) -> SerialPort:
        return SerialPort(self.settings)

    def decoder(self) -> TextDecoder:
        return TextDecoder(lambda code: CODES.get(code, UnknownCode(code)))

    async def talk(self, write: Write) -> None:
        await asyncio.sleep(self.settings.settle_seconds)
        while True:
            await write(START_SCANNING)
            await asyncio.sleep(ASK_AGAIN_SECONDS)
