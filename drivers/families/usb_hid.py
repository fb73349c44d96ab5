"""Home conversions on a keyboard or gamepad encoder. Each is wired its own way, hence the map."""

from typing import Annotated, Literal

from pydantic import Field

from boardd.drivers.codes import read_map
from boardd.drivers.driver import ByteDriver, Decoder
from boardd.drivers.hid import GamepadDecoder, KeyboardDecoder
from boardd.drivers.settings import ConfigPath, SettleSeconds
from boardd.drivers.transports.usb_interrupt import UsbInterrupt, UsbSettings
from boardd.protocol.models import AS_KEYWORD


class UsbHidSettings(UsbSettings):
    settle_seconds: SettleSeconds = 1
    kind: Annotated[Literal["keyboard", "gamepad"], AS_KEYWORD] = Field(
        "keyboard", description="What the board presents itself as."
    )
    map: ConfigPath = Field(description="A CSV file with rows of `wire,segment`.")


class UsbHid(ByteDriver[UsbHidSettings]):
    """USB: a board that presents as a keyboard or a gamepad, with your map of its codes."""

    settings_model = UsbHidSettings

    def __init__(self, settings: UsbHidSettings) -> None:
        super().__init__(settings)
        self._kind = KeyboardDecoder if settings.kind == "keyboard" else GamepadDecoder
        self._meanings = read_map(settings.map, self._kind.tidy_code)

    def transport(self) -> UsbInterrupt:
        return UsbInterrupt(self.settings)

    def decoder(self) -> Decoder:
        return self._kind(self._meanings)
