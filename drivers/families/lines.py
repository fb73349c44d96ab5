"""A protocol for home-made boards: one segment name a line."""

from functools import lru_cache

from boardd.drivers.codes import meaning_of
from boardd.drivers.driver import ByteDriver
from boardd.drivers.framing import TextDecoder
from boardd.drivers.transports.serial_port import SerialPort, SerialSettings
from boardd.protocol.signals import Signal, UnknownCode


@lru_cache(maxsize=256)
def read_line(line: str) -> Signal:
    try:
        return meaning_of(line)
    except ValueError:
        return UnknownCode(line)


class Lines(ByteDriver[SerialSettings]):
    """Serial: any board that prints one segment a line, such as T20, MISS or BUTTON."""

    settings_model = SerialSettings

    def transport(self) -> SerialPort:
        return SerialPort(self.settings)

    def decoder(self) -> TextDecoder:
        return TextDecoder(read_line)
