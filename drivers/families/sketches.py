"""Home conversions whose Arduino sketches differ only in data."""

from typing import ClassVar

from boardd.drivers.codes import CodeTable, hex_code, matrix, spelt
from boardd.drivers.families.serial_board import ByteBoard, LineBoard
from boardd.drivers.settings import RepeatMs
from boardd.drivers.transports.serial_port import Baud, SerialSettings
from boardd.protocol.segments import MISS
from boardd.protocol.signals import Cue, Hit, Jammed


class FastSettings(SerialSettings):
    baud: Baud = 115_200


class OpenDartsSettings(SerialSettings):
    # A stuck dart or a held button repeats after each pause.
    pause_ms = 500
    repeat_ms: RepeatMs = 700


class Betonniere(LineBoard[FastSettings]):
    """Serial: betonniere/dartboard, on an Arduino or a Pico."""

    settings_model = FastSettings
    codes = spelt("{number}X{multiplier}") | {"F0": Cue.BUTTON, "0X1": None}
    chatter = r"Dartboard OK!"


class Maddarts(LineBoard[SerialSettings]):
    """Serial: andersrye/maddarts."""

    codes = spelt("{number};{multiplier}") | {"0;1": Hit.on(MISS), "NULL": None}


class Thuliumcc(LineBoard[SerialSettings]):
    """Serial: the debug output of thuliumcc/dartboard."""

    codes = spelt("{number}{letter}")
    chatter = r"\d+|Client .*|(localIP|subnetMask|gatewayIP|dnsServerIP):.*"


class OpenDarts(LineBoard[OpenDartsSettings]):
    """Serial: OpenDarts and its descendants. `boardd calibrate` learns the wiring."""

    settings_model = OpenDartsSettings
    codes: ClassVar[CodeTable] = {
        **dict.fromkeys(("miss", "missb"), Hit.on(MISS)),
        **dict.fromkeys(("next", "btnValidate"), Cue.BUTTON),
        **dict.fromkeys(("undo", "btnCancel"), Cue.UNDO),
    }
    chatter = r"OpenDarts|LedMatrix"


class Pidart(ByteBoard[FastSettings]):
    """Serial: webhamster/pidart, wired as its author's. `boardd calibrate` learns other wiring."""

    settings_model = FastSettings
    codes: ClassVar[CodeTable] = {
        **matrix(
            "0x{row:X}{column:X}",
            "SI8  SI11 SI14 SI9  DB   SI2  SB   T12  T5   T20  T1   SI4",
            "SI16 T11  T14  T9   -    SI17 -    SI12 SI5  SI20 SI1  SI18",
            "T8   SI7  SO14 SO9  D9   T17  D12  SO12 SO5  SO20 SI13 T18",
            "D16  D7   D19  D3   D17  D2   D18  D15  D10  D6   D13  D4",
            "SO16 SO7  SO19 SO3  D8   SO2  D1   SO15 SO10 SO6  SO13 SO4",
            "SO8  T7   T19  T3   D11  SO17 D20  T15  T10  T6   T13  SO18",
            "T16  SO11 SI19 SI3  D14  T2   D5   SI15 SI10 SI6  SO1  T4",
        ),
        "0x70": Jammed(),
        "0x80": Cue.BUTTON,
        # The other buttons work the menus of the machine that the board came from.
        **dict.fromkeys(map(hex_code, range(0x81, 0x86))),
    }
