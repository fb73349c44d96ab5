"""The Bluetooth adapter, which all of a daemon's boards share."""

import asyncio
import os
import socket
import sys
import zlib
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import cache

from bleak import BleakAdapter
from bleak.exc import (
    BleakBluetoothNotAvailableError,
    BleakBluetoothNotAvailableReason,
    BleakDBusError,
)

from boardd.drivers.link import BoardUnavailable
from boardd.drivers.transports.scan import BLUEZ_SECONDS, Scan, Sighting, is_stuck

# A board that keeps failing to connect stops the scan for only the first 3 tries in every 50.
QUIET_TRIES, ROUND_OF_TRIES = 3, 50
RESTART_BLUEZ = "try `sudo systemctl restart bluetooth`"
START_BLUEZ = "try `sudo systemctl start bluetooth`"
FIXES = {
    BleakBluetoothNotAvailableReason.POWERED_OFF: (
        "the adapter is off; try `sudo rfkill unblock bluetooth; bluetoothctl power on`"
    ),
    # A bluetoothd that is stopped withdraws its adapters first.
    BleakBluetoothNotAvailableReason.NO_BLUETOOTH: (
        f"there is no adapter, or bluetoothd is not running; plug one in, or {START_BLUEZ}"
    ),
}
# The second is systemd's answer when D-Bus asks it to start a service that is disabled.
NOT_RUNNING = (".ServiceUnknown", ".NoSuchUnit")


class Radio:
    def __init__(self) -> None:
        self.owners: dict[str, object] = {}  # which of the daemon's boards has each address
        self._lock = asyncio.Lock()
        self._scan: Scan | None = None
        self._failed_tries: Counter[str] = Counter()

    async def scan(self, address: str | None = None) -> list[Sighting]:
        """Gives all that is in range, early if the address is. All boards share one scan."""
        while True:
            async with self._lock:
                if self._scan and self._scan.is_over:
                    await self._stop_scanning()
                scan = self._scan = self._scan or Scan()
            if (seen := await scan.listen(address)) is not None:
                return seen

    async def survey(self) -> list[Sighting]:
        """Listens twice as long, for devices that advertise seldom."""
        await self.scan()
        return await self.scan()

    @asynccontextmanager
    async def connecting(self, address: str) -> AsyncIterator[None]:
        """Boards connect in turn. The kernel holds a connection back until a scan's round ends."""
        async with self._lock:
            if self._failed_tries[address] % ROUND_OF_TRIES < QUIET_TRIES:
                await self._stop_scanning()
            self._failed_tries[address] += 1
            yield
            del self._failed_tries[address]

    def forget(self, address: str) -> None:
        """After a link ends, only a new advertisement shows that the board is still there."""
        if self._scan:
            self._scan.forget(address)

    async def _stop_scanning(self) -> None:
        if self._scan:
            await self._scan.stop()
            self._scan = None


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
            return FIXES.get(error.reason, str(error.args[0]).rstrip("."))
        case BleakDBusError() if error.dbus_error.endswith(NOT_RUNNING):
            return f"bluetoothd is not running; {START_BLUEZ}"
        case _ if is_stuck(error):
            return f"BlueZ is stuck, and answers that it is busy; {RESTART_BLUEZ}"
        case TimeoutError():
            return f"bluetoothd did not answer; {RESTART_BLUEZ}"
        case OSError() | EOFError():
            return f"cannot reach Bluetooth over the system's D-Bus: {error}"
    return f"Bluetooth failed: {error}"


@cache
def radio_of(loop: asyncio.AbstractEventLoop) -> Radio:
    return Radio()
