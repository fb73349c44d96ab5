"""GranBoard 3, 3s, dash and 132, as their owners have worked out the protocol."""

import logging
import re

from pydantic import Field

from boardd.drivers.codes import Read, matrix, tidy_text
from boardd.drivers.families.bluetooth_board import BluetoothBoard
from boardd.drivers.families.granboard_lights import ALL_OFF, follow_the_game
from boardd.drivers.framing import NOT_TEXT, TextDecoder
from boardd.drivers.link import BoardUnavailable, Write
from boardd.drivers.transports.bluetooth import Bluetooth, BluetoothSettings
from boardd.drivers.transports.gatt import Profile
from boardd.protocol.segments import MISS
from boardd.protocol.signals import Cue, Hit

log = logging.getLogger(__name__)

# The greeting and the answer to a setting have no `@`, so they stick to the next hit. Exactly
# three digits belong to the greeting: `GB7;1011.1@` is 1.1, not 11.1.
CHATTER = re.compile(r"GB\d;\d{3}|write OK", re.IGNORECASE)


class GranBoardDecoder(TextDecoder):
    def __init__(self, read: Read) -> None:
        super().__init__(read, ends="@")

    def without_chatter(self, text: str) -> str:
        # Some models pad their frames. The radio itself never damages one.
        return CHATTER.sub("", NOT_TEXT.sub("", text))


class GranBoardSettings(BluetoothSettings):
    lights: bool = Field(True, description="Short for `built_in` in the `lights` table.")


class GranBoard(BluetoothBoard[GranBoardSettings]):
    """Bluetooth: GranBoard 3, 3s, dash and 132."""

    settings_model = GranBoardSettings
    profile = Profile(
        names=r"granboard.*",
        # Leafony's development kits have the same service.
        names_with_service=r"gran.*",
        service="442f1570-8a00-9a28-cbe1-e1d4212d53eb",
        notify="442f1571-8a00-9a28-cbe1-e1d4212d53eb",
        write="442f1572-8a00-9a28-cbe1-e1d4212d53eb",
    )
    codes = matrix(
        "{row}.{column}",
        "SI13 SI4  T13  T4   SO13 SO4  D4",
        "SI6  T6   SI18 SO6  T18  SO18 D18",
        "SI10 T10  SO10 SI1  T1   SO1  D1",
        "SI15 T15  SO15 SI20 T20  SO20 D20",
        "DB   -    D15  D10  D6   D13  D5",
        "SI12 SI5  T5   T12  SO5  SO12 D12",
        "T19  SI19 SI8  SO19 T8   SO8  D8",
        "T3   SI3  SO3  SI11 T11  SO11 D11",
        "SB   -    D2   D17  D3   D19  D7",
        "T2   SI2  SO2  SI9  T9   SO9  D9",
        "T17  SI17 SO17 SI14 T14  SO14 D14",
        "SI16 SI7  T7   T16  SO7  SO16 D16",
    ) | {"OUT": Hit.on(MISS), "BTN": Cue.BUTTON}

    def transport(self) -> Bluetooth:
        goodbye = ALL_OFF if self.settings.lights else None
        return Bluetooth(self.settings, self.profile._replace(goodbye=goodbye))

    def decoder(self) -> GranBoardDecoder:
        return GranBoardDecoder(self.read)

    def tidy_code(self, typed: str) -> str:
        return tidy_text(typed.removesuffix("@"))

    async def talk(self, write: Write) -> None:
        async def try_to_write(frame: bytes) -> None:
            try:
                await write(frame)
            except BoardUnavailable as error:
                # Reconnecting could lose a dart, so a failed write to the lights is only logged.
                log.debug("lights: %s", error)

        if self.settings.lights:
            await follow_the_game(self, try_to_write)
