"""What is said to a Bluetooth LE board once it is connected."""

import asyncio
import re
from contextlib import suppress
from typing import NamedTuple

from bleak import BleakClient
from bleak.exc import BleakDBusError, BleakError
from bleak.uuids import normalize_uuid_str

from boardd.drivers.link import BoardUnavailable, Link
from boardd.drivers.transports.scan import FAILURES, Sighting
from boardd.protocol.signals import Battery

# bleak retries a busy write for ever, and waits long for a disconnection.
CALL_SECONDS = 3
BATTERY_SECONDS = 300
GENERIC_ATTRIBUTE = normalize_uuid_str("1801")
BATTERY_LEVEL = normalize_uuid_str("2a19")
NOT_HITS = (BATTERY_LEVEL, normalize_uuid_str("2a05"))  # the second says that services changed


class Profile(NamedTuple):
    """How a family shows itself, and what it needs to hear."""

    # A pattern. Most services are also found on lamps and scales, so a name decides.
    names: str
    service: str = GENERIC_ATTRIBUTE
    notify: str | None = None  # by default, all that notifies
    write: str | None = None
    # A looser pattern, which is enough if the service is advertised too.
    names_with_service: str | None = None
    confirms_writes: bool = False
    hello: bytes | None = None  # written before subscribing
    goodbye: bytes | None = None

    def recognises(self, sighting: Sighting) -> bool:
        patterns = [self.names]
        if self.names_with_service and normalize_uuid_str(self.service) in sighting.services:
            patterns.append(self.names_with_service)
        return any(re.fullmatch(each, sighting.name.strip(), re.IGNORECASE) for each in patterns)


class Session:
    def __init__(self, client: BleakClient, profile: Profile, link: Link) -> None:
        self._client = client
        self._profile = profile
        self._link = link

    async def begin(self) -> None:
        wanted = self._profile.notify and normalize_uuid_str(self._profile.notify)
        sources = [
            each
            for each in self._client.services.characteristics.values()
            if {"notify", "indicate"} & {*each.properties}
            and (each.uuid == wanted if wanted else each.uuid not in NOT_HITS)
        ]
        if not sources:
            raise BoardUnavailable(
                f"{self._client.address} does not offer hits as this family does; check `driver`"
            )
        if self._profile.hello:
            await self.write(self._profile.hello)
        refusals = []
        for source in sources:
            try:
                await self._client.start_notify(source, self._on_notification)
            except BleakDBusError as refusal:
                # Of an unknown board's several, some may be only for a paired phone.
                if not refusal.dbus_error.endswith(".NotPermitted"):
                    raise
                refusals.append(refusal)
        if len(refusals) == len(sources):
            raise refusals[0]

    def _on_notification(self, _source: object, data: bytearray) -> None:
        self._link.receive(bytes(data))

    async def end(self) -> None:
        if self._profile.goodbye and self._client.is_connected:
            with suppress(BoardUnavailable):
                await self.write(self._profile.goodbye)

    async def write(self, data: bytes) -> None:
        uuid = self._profile.write
        if not uuid or not (target := self._client.services.get_characteristic(uuid)):
            raise BoardUnavailable(f"{self._client.address} takes no commands; check `driver`")
        confirmed = "write" in target.properties and (
            self._profile.confirms_writes or "write-without-response" not in target.properties
        )
        try:
            async with asyncio.timeout(CALL_SECONDS):
                try:
                    await self._client.write_gatt_char(target, data, response=confirmed)
                except BleakError:
                    # Owners disagree on which kind a Unicorn takes.
                    await self._client.write_gatt_char(target, data, response=not confirmed)
        except FAILURES as error:
            raise BoardUnavailable(f"cannot write to {self._client.address}: {error!r}") from None

    async def watch_battery(self) -> None:
        level = self._client.services.get_characteristic(BATTERY_LEVEL)
        while level:
            with suppress(*FAILURES):
                async with asyncio.timeout(CALL_SECONDS):
                    value = await self._client.read_gatt_char(level)
                if value and value[0] <= 100:
                    self._link.report(Battery(value[0]))
            await asyncio.sleep(BATTERY_SECONDS)
