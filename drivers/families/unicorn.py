"""The Unicorn Smartboard, whose codes name a wedge whatever number hangs on it."""

from typing import Annotated

from pydantic import Field

from boardd.drivers.codes import Meaning, hex_code
from boardd.drivers.families.bluetooth_board import BluetoothBoard
from boardd.drivers.link import Write
from boardd.drivers.settings import RepeatMs
from boardd.drivers.transports.bluetooth import BluetoothSettings
from boardd.drivers.transports.gatt import Profile
from boardd.protocol.geometry import CLOCKWISE
from boardd.protocol.models import AS_NUMBER
from boardd.protocol.segments import BULL, DB, DOUBLE, INNER, OUTER, SB, TRIPLE
from boardd.protocol.signals import Cue, Hit

START, STOP = b"\x03", b"\x02"
START_AGAIN_SECONDS = 120
# With this number beside the button, each wedge's code is its own number.
UNTURNED = 15


def table(turned_by: int) -> dict[str, Meaning]:
    """Build the table of a board on which a code means the number `turned_by` wedges clockwise."""
    beds = {
        hex_code(raw, place): ring[CLOCKWISE[(position + turned_by) % len(CLOCKWISE)]]
        for position, raw in enumerate(CLOCKWISE)
        for place, ring in enumerate((INNER, OUTER, DOUBLE, TRIPLE))
    }
    beds |= {hex_code(BULL, place): bull for place, bull in enumerate((SB, SB, DB))}
    return {**{code: Hit.on(bed) for code, bed in beds.items()}, "0x55AA": Cue.BUTTON}


class UnicornSettings(BluetoothSettings):
    # One dart's repeats come several hundred ms apart.
    repeat_ms: RepeatMs = 1200
    beside_button: Annotated[int, Field(ge=1, le=20), AS_NUMBER] | None = Field(
        None, description="The number beside the button. Calibrating finds it too."
    )


class Unicorn(BluetoothBoard[UnicornSettings]):
    """Bluetooth: Unicorn Smartboard. `boardd calibrate` finds how it is turned."""

    settings_model = UnicornSettings
    profile = Profile(
        names=r"(unicorn smartboard|joofunn dartboard).*",
        service="fff0",
        notify="fff1",
        write="fff2",
        confirms_writes=True,
        hello=START,
        goodbye=STOP,
    )
    code_bytes = 2
    # Darts go missing well before the cells are flat.
    low_battery_percent = 40

    def code_in(self, packet: bytes) -> bytes:
        return packet[: self.code_bytes]

    def own_codes(self) -> dict[str, Meaning]:
        beside = self.settings.beside_button or UNTURNED
        return table(CLOCKWISE.index(beside) - CLOCKWISE.index(UNTURNED))

    def map_from_the_20(self, code: str) -> dict[str, Meaning] | None:
        hit = table(0).get(code)
        if not isinstance(hit, Hit) or hit.number == BULL:
            return None
        return table(-CLOCKWISE.index(hit.number))

    def uncalibrated(self) -> str | None:
        if self.map or self.settings.beside_button:
            return None
        return f"its numbers are right only if the {UNTURNED} is beside the button"

    async def talk(self, write: Write) -> None:
        while True:
            if not await self.changed_from(self.state, START_AGAIN_SECONDS):
                await write(START)
