"""What Bluetooth families share, and the family for boards that nobody has documented."""

import re
from collections.abc import Mapping
from typing import Annotated, ClassVar, TypeVar

from bleak.uuids import normalize_uuid_str
from pydantic import AfterValidator, Field

from boardd.drivers.codes import ANY_BYTE, Codes, Meaning, hex_code, masked, tidy_hex
from boardd.drivers.driver import Decoder
from boardd.drivers.framing import PacketDecoder
from boardd.drivers.mapped import MappedDriver
from boardd.drivers.settings import Settings
from boardd.drivers.transports.bluetooth import Address, Bluetooth, BluetoothSettings
from boardd.drivers.transports.gatt import Profile
from boardd.protocol.errors import quoted
from boardd.protocol.segments import NUMBERS, Segment
from boardd.protocol.signals import Hit, Signal, UnknownCode

BluetoothSettingsT = TypeVar("BluetoothSettingsT", bound=BluetoothSettings)


class BluetoothBoard(MappedDriver[BluetoothSettingsT]):
    """A Bluetooth LE board. By default, each notification is one code."""

    settings_model: ClassVar[type[Settings]] = BluetoothSettings
    profile: ClassVar[Profile]
    code_bytes: ClassVar[int] = 1

    def transport(self) -> Bluetooth:
        return Bluetooth(self.settings, self.profile)

    def decoder(self) -> Decoder:
        return PacketDecoder(self.read, self.code_in)

    def code_in(self, packet: bytes) -> bytes:
        return packet

    def tidy_code(self, typed: str) -> str:
        return tidy_hex(typed, self.code_bytes)


def counted(pattern: str, *rings: Mapping[int, Segment]) -> Codes:
    """Build the table of a board that numbers its beds from 1, ring by ring and then the bulls."""
    beds = [*(ring[number] for ring in rings for number in NUMBERS), Segment("SB"), Segment("DB")]
    return {pattern.format(code): Hit.on(bed) for code, bed in enumerate(beds, 1)}


class AnyBluetoothSettings(BluetoothSettings):
    address: Address = Field(description="From `boardd scan --all`.")
    notify: Annotated[str, AfterValidator(normalize_uuid_str)] | None = Field(
        None, description="The UUID of the characteristic with the hits. By default, all."
    )


class AnyBluetooth(BluetoothBoard[AnyBluetoothSettings]):
    """Bluetooth: any board that notifies its hits unasked. `boardd calibrate` learns it."""

    settings_model = AnyBluetoothSettings
    profile = Profile(names="(?!)")
    may_count_packets = True

    def transport(self) -> Bluetooth:
        return Bluetooth(self.settings, self.profile._replace(notify=self.settings.notify))

    def tidy_code(self, typed: str) -> str:
        digits = typed.upper().removeprefix("0X").replace(" ", "")
        if not re.fullmatch(r"([0-9A-F]{2}|\?\?){1,512}", digits):
            example = hex_code(0xA1, 0x03) + ANY_BYTE
            raise ValueError(f"{quoted(typed)} is no packet; write it like {example}")
        return f"0x{digits}"

    def use_map(self, meanings: Mapping[str, Meaning]) -> None:
        super().use_map(meanings)
        self._masks = {re.sub("[0-9A-F]", "0", code) for code in meanings if ANY_BYTE in code}

    def read_unlisted(self, code: str) -> Signal | None:
        for mask in self._masks:
            if (key := masked(code, mask)) in self.map:
                return self.map[key]
        return UnknownCode(code)
