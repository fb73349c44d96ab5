"""A Bluetooth scan that runs for as long as boards keep asking what it has heard.

Pi owners report that starting and stopping scans in a loop leaves BlueZ stuck.
"""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple

from bleak import BleakScanner
from bleak.backends.device import BLEDevice
from bleak.backends.scanner import AdvertisementData
from bleak.exc import BleakDBusError, BleakError

from boardd.drivers.transports.bluetoothd import watching_bluetoothd

LISTEN_SECONDS = 1.5
# bleak would wait for ever on a bluetoothd that hangs.
BLUEZ_SECONDS = 10
STOP_SECONDS = 3
# An adapter may report a device only once in each of the kernel's rounds of 10.24 s.
REMEMBER_SECONDS = 15
# This outlasts the wait of a board that asks again after another has failed to connect.
UNWANTED_SECONDS = 40
# A scan that BlueZ has lost without a word sounds like an empty room, so silence renews it.
SILENT_SECONDS = 600
# A BlueZ that is stuck is left alone for this long, unless it restarts.
STUCK_SECONDS = 30

FAILURES = (BleakError, OSError, EOFError)


class Sighting(NamedTuple):
    device: BLEDevice
    name: str
    services: list[str]


def is_stuck(error: BaseException) -> bool:
    return isinstance(error, BleakDBusError) and error.dbus_error == "org.bluez.Error.InProgress"


class Scan:
    def __init__(self) -> None:
        self._heard: dict[str, tuple[Sighting, float]] = {}
        self._last_heard = time.monotonic()
        self._news = asyncio.Event()
        self._started = asyncio.Event()  # It is also set by a failure to start.
        self._failure: Exception | None = None
        self._ending = asyncio.Event()
        self._unwanted = asyncio.get_running_loop().call_later(UNWANTED_SECONDS, self._end)
        # A start is never cancelled or timed out: BlueZ would go on with it, and refuse all others.
        self._task = asyncio.create_task(self._run())

    @property
    def is_over(self) -> bool:
        return self._ending.is_set()

    async def listen(self, address: str | None) -> list[Sighting] | None:
        """Gives all that is in range, early if the address is. None if the scan ended first."""
        self._unwanted.cancel()
        self._unwanted = asyncio.get_running_loop().call_later(UNWANTED_SECONDS, self._end)
        async with asyncio.timeout(BLUEZ_SECONDS):
            await self._started.wait()
        if self._failure:
            raise self._failure.with_traceback(None)
        if time.monotonic() - self._last_heard > SILENT_SECONDS:
            self._end()
        with suppress(TimeoutError):
            async with asyncio.timeout(LISTEN_SECONDS):
                while not self.is_over and address not in self._in_range():
                    self._news.clear()
                    await self._news.wait()
        return None if self.is_over else list(self._in_range().values())

    def forget(self, address: str) -> None:
        self._heard.pop(address, None)

    async def stop(self) -> None:
        self._end()
        async with asyncio.timeout(BLUEZ_SECONDS):
            await asyncio.shield(self._task)

    def _end(self) -> None:
        self._ending.set()
        self._news.set()

    def _in_range(self) -> dict[str, Sighting]:
        oldest = time.monotonic() - REMEMBER_SECONDS
        self._heard = {address: each for address, each in self._heard.items() if each[1] > oldest}
        return {address: sighting for address, (sighting, _) in self._heard.items()}

    def _note(self, device: BLEDevice, advert: AdvertisementData) -> None:
        sighting = Sighting(device, advert.local_name or "", advert.service_uuids)
        self._last_heard = time.monotonic()
        self._heard[device.address] = sighting, self._last_heard
        self._news.set()

    async def _run(self) -> None:
        try:
            async with watching_bluetoothd(self._end, self._end):
                await self._scan()
        except Exception as error:
            self._failure = error
        finally:
            self._end()
            self._started.set()

    async def _scan(self) -> None:
        scanner = BleakScanner(self._note)
        try:
            await scanner.start()
        except BleakDBusError as error:
            if not is_stuck(error):
                raise
            self._failure = error
            asyncio.get_running_loop().call_later(STUCK_SECONDS, self._end)
        self._started.set()
        try:
            await self._ending.wait()
        finally:
            with suppress(*FAILURES):
                async with asyncio.timeout(STOP_SECONDS):
                    await scanner.stop()
