"""Home conversions on a keyboard or gamepad encoder, read through libusb."""

from typing import Annotated, Literal

from pydantic import Field

from boardd.drivers.driver import Decoder
from boardd.drivers.keys import GamepadDecoder, KeyboardDecoder, tidy_button, tidy_key
from boardd.drivers.mapped import MappedDriver
from boardd.drivers.settings import SettleSeconds
from boardd.drivers.transports.usb_interrupt import UsbInterrupt, UsbSettings
from boardd.protocol.models import AS_KEYWORD


class UsbHidSettings(UsbSettings):
    settle_seconds: SettleSeconds = 1
    kind: Annotated[Literal["keyboard", "gamepad"], AS_KEYWORD] = Field(
        "keyboard", description="What the board presents itself as."
    )


class UsbHid(MappedDriver[UsbHidSettings]):
    """USB: a board that presents as a keyboard or a gamepad. `boardd calibrate` learns it."""

    settings_model = UsbHidSettings

    def transport(self) -> UsbInterrupt:
        return UsbInterrupt(self.settings)

    def decoder(self) -> Decoder:
        return (KeyboardDecoder if self.settings.kind == "keyboard" else GamepadDecoder)(self.read)

    def tidy_code(self, typed: str) -> str:
        return tidy_key(typed) if self.settings.kind == "keyboard" else tidy_button(typed)
