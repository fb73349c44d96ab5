"""A Linux input device, such as a USB or Bluetooth keyboard."""

import errno
import fcntl
import os
import struct
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import Field, model_validator

from boardd.drivers.keys import KEY_EVENT
from boardd.drivers.link import BoardUnavailable, Link, Write, no_writing
from boardd.drivers.settings import ConfigPath, MapSettings
from boardd.drivers.transports.device_file import reading, why_not_opened
from boardd.protocol.errors import quoted
from boardd.protocol.models import Name

SYSFS = Path("/sys/class/input")
NODES = Path("/dev/input")
EVIOCGRAB = 0x40044590
# The kernel's `input_event`, whose two fields of time are as wide as the machine's words.
INPUT_EVENT = struct.Struct("llHHi")
KEY_A = 30


class InputSettings(MapSettings):
    name: Name | None = Field(
        None, description="The device's name or Bluetooth address, as `boardd scan` prints it."
    )
    device: ConfigPath | None = Field(
        None, description="Or its file, best under `/dev/input/by-id/` or `by-path/`."
    )

    @model_validator(mode="after")
    def _names_one(self) -> Self:
        if bool(self.name) == bool(self.device):
            raise ValueError("give either `name` or `device`; `boardd scan` lists them")
        return self


class Keyboard(NamedTuple):
    path: Path
    name: str
    address: str  # or serial number, or empty
    has_letters: bool


def input_devices() -> list[Keyboard]:
    found = []
    for event in sorted(SYSFS.glob("event*")):
        with suppress(OSError, ValueError):
            name, address, keys = (
                (event / "device" / file).read_text(errors="replace").split()
                for file in ("name", "uniq", "capabilities/key")
            )
            has_letters = bool(int(keys[-1], 16) >> KEY_A & 1)
            found.append(
                Keyboard(NODES / event.name, " ".join(name), "".join(address), has_letters)
            )
    return found


class InputDevice:
    def __init__(self, settings: InputSettings) -> None:
        self._settings = settings

    @asynccontextmanager
    async def open(self, link: Link) -> AsyncIterator[Write]:
        path = self._settings.device or self._find()
        descriptor = _grab(path)
        pending = b""

        def receive(data: bytes) -> None:
            nonlocal pending
            pending += data
            whole = len(pending) - len(pending) % INPUT_EVENT.size
            events, pending = pending[:whole], pending[whole:]
            for _, _, *event in INPUT_EVENT.iter_unpack(events):
                link.receive(KEY_EVENT.pack(*event))

        try:
            with reading(path, descriptor, receive, link):
                yield no_writing
        finally:
            os.close(descriptor)

    def _find(self) -> Path:
        wanted = str(self._settings.name).casefold()
        alike = [
            each
            for each in input_devices()
            if wanted in (each.name.casefold(), each.address.casefold())
        ]
        # One device can have a second file for its media keys.
        alike = [each for each in alike if each.has_letters] or alike
        if not alike:
            raise BoardUnavailable(
                f"no input device is called {quoted(self._settings.name)}; plug it in or pair it"
            )
        if len(alike) > 1:
            raise BoardUnavailable(
                f"several input devices are called {quoted(self._settings.name)}; "
                "tell them apart in Set-up, or with `boardd scan`"
            )
        return alike[0].path


def _grab(path: Path) -> int:
    try:
        descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    except OSError as error:
        raise BoardUnavailable(why_not_opened(path, error, "input")) from None
    try:
        # Otherwise darts would also be typed into the console.
        fcntl.ioctl(descriptor, EVIOCGRAB, 1)
    except OSError as error:
        # A pipe of events has no console behind it.
        if not (error.errno == errno.ENOTTY and path.is_fifo()):
            os.close(descriptor)
            raise BoardUnavailable(why_not_opened(path, error, "input")) from None
    return descriptor
