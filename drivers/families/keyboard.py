"""Boards that Linux sees as a keyboard, over USB or Bluetooth."""

from boardd.drivers.keys import KeyEventDecoder, tidy_key
from boardd.drivers.mapped import MappedDriver
from boardd.drivers.settings import SettleSeconds
from boardd.drivers.transports.input_device import InputDevice, InputSettings


class KeyboardSettings(InputSettings):
    settle_seconds: SettleSeconds = 1


class Keyboard(MappedDriver[KeyboardSettings]):
    """Keyboard: the DARTSLIVE-200S, or any board that types. `boardd calibrate` learns it."""

    settings_model = KeyboardSettings

    def transport(self) -> InputDevice:
        return InputDevice(self.settings)

    def decoder(self) -> KeyEventDecoder:
        return KeyEventDecoder(self.read)

    def tidy_code(self, typed: str) -> str:
        return tidy_key(typed)
