"""The DaSCR machine (dascr/dascr-machine) and its forerunner (patrickhener/dARts).

Neither can scan the board and watch for a player at once, so the driver switches between the two.
"""

import asyncio
from typing import ClassVar

from pydantic import Field

from boardd.drivers.codes import spelt
from boardd.drivers.families.serial_board import LineBoard
from boardd.drivers.link import Write
from boardd.drivers.settings import RepeatMs, SettleSeconds
from boardd.drivers.transports.serial_port import SerialSettings
from boardd.protocol.segments import MISS
from boardd.protocol.signals import Cue, Hit

# Opening the port resets the board, which is then deaf while it boots. Asking again is harmless,
# and also recovers from a reset that went unnoticed.
ASK_AGAIN_SECONDS = 3

# `0` is a crossing of the matrix that no bed uses.
BEDS = spelt("{multiplier}{number:02}") | {"0": None}


class DartsSettings(SerialSettings):
    # A stuck dart repeats every 300 ms, two take turns, and a held button repeats every 500 ms.
    pause_ms = 300
    repeat_ms: RepeatMs = 700
    takeout_sensor: bool = Field(
        False,
        description="After a turn, light the button and watch the ultrasonic sensor, "
        "for most of `takeout_seconds`.",
    )


class DascrSettings(DartsSettings):
    settle_seconds: SettleSeconds = 4


class Darts(LineBoard[DartsSettings]):
    """Serial: dARts, the firmware for Dart-O-Mat 3000."""

    settings_model = DartsSettings
    codes = BEDS | {"FEHLWURF": Hit.on(MISS), "KNOPF": Cue.BUTTON, "PFEILE": Cue.TAKEOUT}
    scans_unasked: ClassVar[bool] = True
    scan: ClassVar[bytes] = b"BAUS\n"
    watch: ClassVar[bytes] = b"BAN\n"
    measure_afresh: ClassVar[bytes] = b"NEXT\n"

    async def talk(self, write: Write) -> None:
        settings = self.settings
        if self.scans_unasked and not settings.takeout_sensor:
            return
        await asyncio.sleep(settings.settle_seconds)
        while True:
            await write(self.scan)
            state = self.state
            while await self.changed_from(state, ASK_AGAIN_SECONDS):
                state = self.state
                if settings.takeout_sensor and state.phase == "takeout":
                    await write(self.watch)
                    # Scanning is back before the next dart is due, whether or not anybody was seen.
                    await self.changed_from(state, settings.takeout_seconds * 0.8)
                    await write(self.measure_afresh)
                    break


class Dascr(Darts):
    """Serial: the DaSCR machine, an Arduino on a Löwen matrix."""

    settings_model = DascrSettings
    codes = BEDS | {"m": Hit.on(MISS), "b": Cue.BUTTON, "u": Cue.TAKEOUT}
    scans_unasked = False
    scan = b"<s,1>"
    watch = b"<s,2>"
    measure_afresh = b"<s,4>"
