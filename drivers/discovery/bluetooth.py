"""Bluetooth LE devices in range, and which family each is of."""

import asyncio
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from bleak.uuids import normalize_uuid_str

from boardd.drivers.discovery import Candidate
from boardd.drivers.driver import Driver
from boardd.drivers.link import BoardUnavailable
from boardd.drivers.transports.gatt import Profile
from boardd.drivers.transports.radio import explain_failure, left_connected, radio_of
from boardd.drivers.transports.scan import FAILURES, Sighting, is_stuck
from boardd.protocol.errors import BoarddError, quoted

Families = Mapping[str, type[Driver[Any]]]


class BluetoothStuck(BoardUnavailable):
    """The machine has Bluetooth, but BlueZ must be restarted before it finds anything."""


async def boards_advertising(families: Families) -> list[Candidate]:
    everything = await bluetooth_devices(families, connected_too=False)
    return [each for each in everything if not each.could_be_anything]


async def bluetooth_devices(families: Families, connected_too: bool = True) -> list[Candidate]:
    try:
        seen = await radio_of(asyncio.get_running_loop()).survey()
        # Only now, as it imports every family, and a machine without Bluetooth needs none.
        profiles = await asyncio.to_thread(_profiles, families)
        if connected_too:
            seen += await left_connected([normalize_uuid_str(p.service) for p in profiles.values()])
    except FAILURES as error:
        needs_restart = is_stuck(error) or isinstance(error, TimeoutError)
        raise (BluetoothStuck if needs_restart else BoardUnavailable)(
            explain_failure(error)
        ) from None
    return _candidates({each.device.address: each for each in seen}.values(), profiles)


def _profiles(families: Families) -> dict[str, Profile]:
    profiles = {}
    for name in families:
        with suppress(BoarddError):
            if isinstance(profile := getattr(families[name], "profile", None), Profile):
                profiles[name] = profile
    return profiles


def _candidates(seen: Iterable[Sighting], profiles: Mapping[str, Profile]) -> list[Candidate]:
    found = []
    for each in sorted(seen, key=lambda each: each.device.address):
        address = each.device.address
        label = f"{quoted(each.name) if each.name else 'a nameless device'} at {address}"
        if family := next((name for name, p in profiles.items() if p.recognises(each)), None):
            found.append(Candidate(label, {"driver": family, "address": address}))
        else:
            table = {"driver": "bluetooth", "address": address}
            found.append(Candidate(label, table, could_be_anything=True))
    return found
