"""The notifications of one Bluetooth LE board."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Annotated, NamedTuple

from bleak import BleakAdapter, BleakClient
from bleak.backends.device import BLEDevice
from bleak.exc import BleakBluetoothNotAvailableError, BleakDBusError, BleakError
from pydantic import AfterValidator, Field

from boardd.drivers.link import BoardUnavailable, Link, Write
from boardd.drivers.settings import Settings
from boardd.drivers.transports.radio import Radio, radio_of, watching_bluetoothd

CONNECT_SECONDS = 20
# bleak retries a busy write for ever, and waits long for a disconnection.
CALL_SECONDS = 3

FAILURES = (BleakError, OSError, EOFError)


def _tidy_address(typed: str) -> str:
    try:
        octets = bytes.fromhex(typed.replace(":", "").replace("-", ""))
    except ValueError:
        octets = b""
    if len(octets) != 6:
        raise ValueError("expected an address such as AA:BB:CC:DD:EE:FF")
    return octets.hex(":").upper()


class BluetoothSettings(Settings):
    address: Annotated[str, AfterValidator(_tidy_address)] | None = Field(
        None, description="Needed only when several are in range."
    )


class Profile(NamedTuple):
    """How a family shows itself."""

    name: str
    service: str
    notify: str
    write: str


class Bluetooth:
    def __init__(self, settings: BluetoothSettings, profile: Profile) -> None:
        self._profile = profile
        # Once found, a board is kept to, so that an outage never leads to a neighbour's.
        self._address = settings.address
        self._may_be_left_connected = True

    @asynccontextmanager
    async def open(self, link: Link) -> AsyncIterator[Write]:
        radio = radio_of(asyncio.get_running_loop())
        if self._address and radio.owners.setdefault(self._address, self) is not self:
            raise BoardUnavailable(f"{self._address} is in use by another board of this daemon")
        stopped = BoardUnavailable("bluetoothd stopped")
        try:
            async with (
                watching_bluetoothd(lambda: link.end(stopped)),
                self._connect(radio, await self._find(radio), link) as write,
            ):
                yield write
        except FAILURES as error:
            raise BoardUnavailable(self._explain(error)) from None

    @asynccontextmanager
    async def _connect(self, radio: Radio, device: BLEDevice, link: Link) -> AsyncIterator[Write]:
        dropped = BoardUnavailable(f"{device.address} is switched off, asleep or out of range")
        client = BleakClient(device, lambda _: link.end(dropped), timeout=CONNECT_SECONDS)

        async def write(data: bytes) -> None:
            async with asyncio.timeout(CALL_SECONDS):
                await client.write_gatt_char(self._profile.write, data, response=False)

        # At once, as another board may have seen it in the same scan.
        radio.owners[device.address] = self
        try:
            async with radio.lock, asyncio.timeout(CONNECT_SECONDS):
                await client.connect()
                await client.start_notify(
                    self._profile.notify, lambda _, data: link.receive(bytes(data))
                )
            self._address = device.address
            yield write
        finally:
            if not self._address:
                del radio.owners[device.address]
            # Even after a drop: only this closes the client's D-Bus socket.
            with suppress(*FAILURES):
                async with asyncio.timeout(CALL_SECONDS):
                    await client.disconnect()

    async def _find(self, radio: Radio) -> BLEDevice:
        profile = self._profile
        # A board left connected by a crash does not advertise. But bleak's list of those is
        # stale after bluetoothd restarts, so a link that fails is not tried twice running.
        left_over = []
        if self._may_be_left_connected:
            left_over = await (await BleakAdapter.get()).get_connected_devices([profile.service])
        found = [device for device in left_over if device.address == self._address]
        if not found:
            seen = await radio.scan()
            if self._address:
                found = [device for device, _ in seen if device.address == self._address]
            else:
                alike = [
                    device
                    for device, advert in seen
                    if profile.service in advert.service_uuids
                    or (advert.local_name or "").casefold() == profile.name.casefold()
                ]
                by_address = {device.address: device for device in left_over + alike}
                found = [by_address[key] for key in sorted(by_address.keys() - radio.owners.keys())]
        self._may_be_left_connected = not found
        if not found:
            raise BoardUnavailable(
                f"no {self._address or profile.name} in range; switch it on, "
                "and close any phone app that holds it"
            )
        if len(found) > 1:
            choices = " or ".join(f'"{device.address}"' for device in found)
            raise BoardUnavailable(f"several boards are in range; set `address` to {choices}")
        return found[0]

    def _explain(self, error: Exception) -> str:
        match error:
            case BleakBluetoothNotAvailableError():
                return f"{error.args[0]} Try `bluetoothctl power on`."
            case BleakDBusError() if error.dbus_error.endswith(".ServiceUnknown"):
                return "bluetoothd is not running; try `systemctl start bluetooth`"
            case TimeoutError():
                return f"{self._address or self._profile.name} did not answer"
            case OSError() | EOFError():
                return f"cannot reach Bluetooth over the system's D-Bus: {error}"
        return f"Bluetooth failed: {error}"
