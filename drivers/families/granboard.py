"""GranBoard 3, 3s, dash and 132, as their owners have worked out the protocol."""

import re

from boardd.drivers.driver import ByteDriver
from boardd.drivers.framing import NOT_TEXT, TextDecoder
from boardd.drivers.transports.bluetooth import Bluetooth, BluetoothSettings, Profile
from boardd.protocol.segments import MISS, Segment
from boardd.protocol.signals import Cue, Hit, Signal, UnknownCode

PROFILE = Profile(
    name="GRANBOARD",
    service="442f1570-8a00-9a28-cbe1-e1d4212d53eb",
    notify="442f1571-8a00-9a28-cbe1-e1d4212d53eb",
    write="442f1572-8a00-9a28-cbe1-e1d4212d53eb",
)

# A hit is `<row>.<column>@`, its place in this matrix of contacts.
MATRIX = (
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
)

CODES: dict[str, Signal] = {
    f"{row}.{column}": Hit.on(Segment(bed))
    for row, beds in enumerate(MATRIX)
    for column, bed in enumerate(beds.split())
    if bed != "-"
}
CODES.update(OUT=Hit.on(MISS), BTN=Cue.BUTTON)

# The greeting and the answer to a setting have no `@`, so they stick to the next hit. Exactly
# three digits belong to the greeting: `GB7;1011.1@` is 1.1, not 11.1.
CHATTER = re.compile(r"GB\d;\d{3}|write OK", re.IGNORECASE)


class GranBoardDecoder(TextDecoder):
    def __init__(self) -> None:
        super().__init__(lambda code: CODES.get(code, UnknownCode(code)), ends="@")

    def without_chatter(self, text: str) -> str:
        # Some models pad their frames. The radio itself never damages one.
        return CHATTER.sub("", NOT_TEXT.sub("", text))


class GranBoard(ByteDriver[BluetoothSettings]):
    """Bluetooth: GranBoard 3, 3s, dash and 132."""

    settings_model = BluetoothSettings

    def transport(self) -> Bluetooth:
        return Bluetooth(self.settings, PROFILE)

    def decoder(self) -> GranBoardDecoder:
        return GranBoardDecoder()
