"""Finding one Bluetooth LE board, and holding its link."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Annotated

from bleak import BleakClient
from bleak.backends.device import BLEDevice
from bleak.uuids import normalize_uuid_str
from pydantic import AfterValidator, Field

from boardd.drivers.link import BoardUnavailable, Link, Write
from boardd.drivers.settings import MapSettings
from boardd.drivers.transports.bluetoothd import watching_bluetoothd
from boardd.drivers.transports.gatt import CALL_SECONDS, Profile, Session
from boardd.drivers.transports.radio import (
    RESTART_BLUEZ,
    Radio,
    claimed,
    explain_failure,
    left_connected,
    radio_of,
)
from boardd.drivers.transports.scan import BLUEZ_SECONDS, FAILURES

CONNECT_SECONDS = 20


def _tidy_address(typed: str) -> str:
    try:
        octets = bytes.fromhex(typed.replace(":", "").replace("-", ""))
    except ValueError:
        octets = b""
    if len(octets) != 6:
        raise ValueError("expected an address such as AA:BB:CC:DD:EE:FF")
    return octets.hex(":").upper()


Address = Annotated[str, AfterValidator(_tidy_address)]


class BluetoothSettings(MapSettings):
    address: Address | None = Field(None, description="Needed only when several are in range.")


class Bluetooth:
    def __init__(self, settings: BluetoothSettings, profile: Profile) -> None:
        self._profile = profile
        # Once found, a board is kept to, so that an outage never leads to a neighbour's.
        self.address = settings.address
        self._may_be_left_connected = True

    @asynccontextmanager
    async def open(self, link: Link) -> AsyncIterator[Write]:
        radio = radio_of(asyncio.get_running_loop())
        if self.address and radio.owners.setdefault(self.address, self) is not self:
            raise BoardUnavailable(f"{self.address} is in use by another board of this daemon")
        stopped = BoardUnavailable("bluetoothd stopped")
        try:
            async with watching_bluetoothd(lambda: link.end(stopped)):
                device = await self._find(radio)
                with claimed(device.address), self._owning(radio, device.address):
                    async with self._connect(radio, device, link) as write:
                        yield write
        except FAILURES as error:
            raise BoardUnavailable(explain_failure(error)) from None

    def let_go(self) -> None:
        """Free the address, which is otherwise kept from the daemon's other boards."""
        owners = radio_of(asyncio.get_running_loop()).owners
        if self.address and owners.get(self.address) is self:
            del owners[self.address]

    @contextmanager
    def _owning(self, radio: Radio, address: str) -> Iterator[None]:
        # At once, as another board may have seen it in the same scan.
        radio.owners[address] = self
        try:
            yield
        finally:
            radio.forget(address)
            if not self.address:
                del radio.owners[address]

    @asynccontextmanager
    async def _connect(self, radio: Radio, device: BLEDevice, link: Link) -> AsyncIterator[Write]:
        dropped = BoardUnavailable(f"{device.address} is switched off, asleep or out of range")
        is_up = False

        def on_drop(_: BleakClient) -> None:
            # A Pi's first try often aborts. bleak reports that too, and then tries again itself.
            if is_up:
                link.end(dropped)

        client = BleakClient(device, on_drop, timeout=CONNECT_SECONDS)
        session = Session(client, self._profile, link)
        try:
            # bleak gives up first, and must be left the time to undo what it has begun.
            async with (
                radio.connecting(device.address),
                asyncio.timeout(CONNECT_SECONDS + BLUEZ_SECONDS),
            ):
                await client.connect()
                is_up = True
                await session.begin()
            self.address = device.address
            try:
                with link.alongside(session.watch_battery()):
                    yield session.write
            finally:
                await session.end()
        except TimeoutError:
            raise BoardUnavailable(
                f"{device.address} did not finish connecting; switch it off and on, "
                f"or {RESTART_BLUEZ}"
            ) from None
        finally:
            # Even after a drop, only this closes the D-Bus socket. A failed connect closes its own.
            if is_up:
                with suppress(*FAILURES):
                    async with asyncio.timeout(CALL_SECONDS):
                        await client.disconnect()

    async def _find(self, radio: Radio) -> BLEDevice:
        # A crash leaves a board connected. But bleak's list of those is stale after bluetoothd
        # restarts, so a link that fails is not tried twice running.
        seen = []
        if self._may_be_left_connected:
            seen = await left_connected([normalize_uuid_str(self._profile.service)])
        if not any(each.device.address == self.address for each in seen):
            seen += await radio.scan(self.address)
        found = {
            each.device.address: each.device
            for each in seen
            if (
                each.device.address == self.address
                if self.address
                else self._profile.recognises(each) and each.device.address not in radio.owners
            )
        }
        self._may_be_left_connected = not found
        if not found:
            # A BlueZ that is stuck may say nothing, and hear nothing.
            if_deaf = "" if seen else f". No other device is heard, so if it is on, {RESTART_BLUEZ}"
            raise BoardUnavailable(
                f"no {self.address or 'such board'} in range; switch it on or wake it, "
                f"and close any phone app that holds it{if_deaf}"
            )
        if len(found) > 1:
            choices = " or ".join(f'"{address}"' for address in sorted(found))
            raise BoardUnavailable(f"several boards are in range; set `address` to {choices}")
        return found.popitem()[1]
