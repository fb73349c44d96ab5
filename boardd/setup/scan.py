"""Looks for boards on each transport, and says which families could drive what is found."""

import asyncio
from collections.abc import Mapping
from os.path import realpath
from typing import Any

from boardd.config.table_keys import DEVICE_KEYS, flattened
from boardd.drivers.discovery import Candidate
from boardd.drivers.discovery.bluetooth import bluetooth_devices
from boardd.drivers.discovery.wired import keyboards, serial_ports, usb_devices
from boardd.plugins import DRIVERS

TRANSPORTS = ("Bluetooth", "Serial", "Keyboard", "USB")


async def search(transport: str) -> list[Candidate]:
    """Return what is on one of `TRANSPORTS`, or raise `BoarddError` if it cannot be searched."""
    if transport == "Bluetooth":
        return await bluetooth_devices(DRIVERS)
    wired = {
        "Serial": lambda: serial_ports(families_for({"port": ""})),
        "Keyboard": keyboards,
        "USB": usb_devices,
    }
    return await asyncio.to_thread(wired[transport])


def families_for(table: Mapping[str, str]) -> list[str]:
    """Return the families that take this kind of device, or that need none if it names none."""
    given = table.keys() & DEVICE_KEYS
    taken = DRIVERS.map_working(
        lambda _, kind: kind.settings_model.model_fields.keys() & DEVICE_KEYS
    )
    return [name for name, keys in taken.items() if given <= keys and bool(given) == bool(keys)]


def configured_as(boards: Mapping[str, Mapping[str, Any]], candidate: Candidate) -> str | None:
    """Return the name of the board that is this device already, if any is."""
    wanted = _device_of(candidate.table)
    return next((name for name, table in boards.items() if wanted <= _device_of(table)), None)


def _device_of(table: Mapping[str, Any]) -> set[tuple[str, str]]:
    def spelt(key: str, value: object) -> str:
        if key in ("port", "device"):
            return realpath(str(value))
        return f"{value:04x}" if isinstance(value, int) else str(value).lower().removeprefix("0x")

    values = {key: value for (key, *_), value in flattened(table).items() if key in DEVICE_KEYS}
    return {(key, spelt(key, value)) for key, value in values.items()}
