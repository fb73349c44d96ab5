"""The Bluetooth adapter, which all of a daemon's boards share."""

import asyncio
import os
import socket
import sys
import zlib
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import cache
from typing import NamedTuple

from bleak import BleakAdapter, BleakScanner
from bleak.backends.device import BLEDevice
from bleak.backends.scanner import AdvertisementData
from bleak.exc import (
    BleakBluetoothNotAvailableError,
    BleakBluetoothNotAvailableReason,
    BleakDBusError,
    BleakError,
)

from boardd.drivers.link import BoardUnavailable

SCAN_SECONDS = 1.5
# bleak would wait for ever on a bluetoothd that hangs.
BLUEZ_SECONDS = 10
BLUEZ_OWNER_CHANGES = (
    "type='signal',sender='org.freedesktop.DBus',member='NameOwnerChanged',arg0='org.bluez'"
)

FAILURES = (BleakError, OSError, EOFError)


class Sighting(NamedTuple):
    device: BLEDevice
    name: str
    services: list[str]


class Radio:
    def __init__(self) -> None:
        # BlueZ refuses a second scan, and connects unreliably during one.
        self.lock = asyncio.Lock()
        self.owners: dict[str, object] = {}  # which of the daemon's boards has each address
        self._scan: asyncio.Task[list[Sighting]] | None = None
        self._wanted: set[str | None] = set()

    async def scan(self, address: str | None = None) -> list[Sighting]:
        """Boards that ask at the same time share a scan. It ends early if all named are seen."""
        if not self._scan or self._scan.done():
            self._wanted = set()
            self._scan = asyncio.create_task(self._scan_once(self._wanted))
            # Its askers may all have been cancelled by the time that it fails.
            self._scan.add_done_callback(lambda scan: scan.cancelled() or scan.exception())
        self._wanted.add(address)
        # A scan that is cancelled while it starts leaves discovery running.
        return await asyncio.shield(self._scan)

    async def survey(self) -> list[Sighting]:
        """All that is in range. One scan can miss a device that advertises seldom."""
        seen = [*await self.scan(), *await self.scan()]
        return list({each.device.address: each for each in seen}.values())

    async def _scan_once(self, wanted: set[str | None]) -> list[Sighting]:
        seen: dict[str, Sighting] = {}
        news = asyncio.Event()

        def note(device: BLEDevice, advert: AdvertisementData) -> None:
            seen[device.address] = Sighting(device, advert.local_name or "", advert.service_uuids)
            news.set()

        async with self.lock, asyncio.timeout(BLUEZ_SECONDS), BleakScanner(note):
            with suppress(TimeoutError):
                async with asyncio.timeout(SCAN_SECONDS):
                    while not wanted <= seen.keys():
                        news.clear()
                        await news.wait()
            self._scan = None
        return list(seen.values())


async def left_connected(services: list[str]) -> list[Sighting]:
    """A device that is connected to this machine does not advertise."""
    async with asyncio.timeout(BLUEZ_SECONDS):
        adapter = await BleakAdapter.get()
    found: dict[str, Sighting] = {}
    for service in services:
        for device in await adapter.get_connected_devices([service]):
            found.setdefault(device.address, Sighting(device, device.name or "", []))
            found[device.address].services.append(service)
    return list(found.values())


@contextmanager
def claimed(address: str) -> Iterator[None]:
    """BlueZ would let a second process share the link, and each would score every dart."""
    bus = zlib.crc32(os.environ.get("DBUS_SYSTEM_BUS_ADDRESS", "").encode())
    with socket.socket(socket.AF_UNIX) as claim:
        try:
            if sys.platform == "linux":
                # A name outside the file system, which goes with its process.
                claim.bind(f"\0boardd/{bus}/{address}")
        except OSError:
            raise BoardUnavailable(f"{address} is in use by another boardd") from None
        yield


def explain_failure(error: BaseException) -> str:
    match error:
        case BleakBluetoothNotAvailableError():
            is_off = error.reason is BleakBluetoothNotAvailableReason.POWERED_OFF
            return (
                "the adapter is off; try `sudo rfkill unblock bluetooth; bluetoothctl power on`"
                if is_off
                else str(error.args[0]).rstrip(".")
            )
        case BleakDBusError() if error.dbus_error.endswith(".ServiceUnknown"):
            return "bluetoothd is not running; try `systemctl start bluetooth`"
        case TimeoutError():
            return "the board, or bluetoothd, did not answer"
        case OSError() | EOFError():
            return f"cannot reach Bluetooth over the system's D-Bus: {error}"
    return f"Bluetooth failed: {error}"


@cache
def radio_of(loop: asyncio.AbstractEventLoop) -> Radio:
    return Radio()


@asynccontextmanager
async def watching_bluetoothd(on_exit: Callable[[], None]) -> AsyncIterator[None]:
    """bleak does not notice bluetoothd dying: its clients stay "connected" for ever."""
    if sys.platform != "linux":
        yield
        return
    from dbus_fast import BusType, Message
    from dbus_fast.aio import MessageBus

    def on_message(message: Message) -> None:
        # The second field is the old owner, which is empty when bluetoothd starts.
        if message.member == "NameOwnerChanged" and message.body[1]:
            on_exit()

    bus = await MessageBus(bus_type=BusType.SYSTEM).connect()
    try:
        bus.add_message_handler(on_message)
        await bus.call(
            Message(
                destination="org.freedesktop.DBus",
                path="/org/freedesktop/DBus",
                interface="org.freedesktop.DBus",
                member="AddMatch",
                signature="s",
                body=[BLUEZ_OWNER_CHANGES],
            )
        )
        yield
    finally:
        bus.disconnect()
