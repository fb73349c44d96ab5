"""The Bluetooth adapter, which all of a daemon's boards share."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache

from bleak import BleakScanner
from bleak.backends.device import BLEDevice
from bleak.backends.scanner import AdvertisementData

SCAN_SECONDS = 1.5
BLUEZ_OWNER_CHANGES = (
    "type='signal',sender='org.freedesktop.DBus',member='NameOwnerChanged',arg0='org.bluez'"
)

Sighting = tuple[BLEDevice, AdvertisementData]


class Radio:
    def __init__(self) -> None:
        # BlueZ refuses a second scan, and connects unreliably during one.
        self.lock = asyncio.Lock()
        self.owners: dict[str, object] = {}  # which of the daemon's boards has each address
        self._scan: asyncio.Task[list[Sighting]] | None = None

    async def scan(self) -> list[Sighting]:
        """Boards that ask at the same time share one scan."""
        if not self._scan or self._scan.done():
            self._scan = asyncio.create_task(self._scan_once())
        # A scan that is cancelled while it starts leaves discovery running.
        return await asyncio.shield(self._scan)

    async def _scan_once(self) -> list[Sighting]:
        async with self.lock:
            return list((await BleakScanner.discover(SCAN_SECONDS, return_adv=True)).values())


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
        if message.member == "NameOwnerChanged":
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
