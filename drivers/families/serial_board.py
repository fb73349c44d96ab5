"""Serial boards that send a line or a byte for each code, and the generic drivers for them."""

from typing import TypeVar

from boardd.drivers.codes import tidy_hex
from boardd.drivers.driver import Decoder
from boardd.drivers.framing import ByteDecoder, TextDecoder
from boardd.drivers.mapped import MappedDriver
from boardd.drivers.transports.serial_port import SerialPort, SerialSettings

SerialSettingsT = TypeVar("SerialSettingsT", bound=SerialSettings)


class LineBoard(MappedDriver[SerialSettingsT]):
    """A serial board that prints one code a line."""

    settings_model = SerialSettings

    def transport(self) -> SerialPort:
        return SerialPort(self.settings)

    def decoder(self) -> Decoder:
        return TextDecoder(self.read)


class ByteBoard(LineBoard[SerialSettingsT]):
    """Serial: any board that sends one byte for each hit. `boardd calibrate` learns it."""

    def decoder(self) -> Decoder:
        return ByteDecoder(self.read)

    def tidy_code(self, typed: str) -> str:
        return tidy_hex(typed, 1)


class Lines(LineBoard[SerialSettings]):
    """Serial: any board that prints a line for each hit, such as T20, or codes that you map."""

    says_names = True
