"""A serial port, read from the event loop."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

import serial
from pydantic import Field

from boardd.drivers.link import BoardUnavailable, Link, Write
from boardd.drivers.settings import ConfigPath, MapSettings
from boardd.drivers.transports.device_file import reading, unplugged, why_not_opened
from boardd.protocol.models import AS_NUMBER

# Opening at 1200 would send some Arduinos into their bootloader.
Baud = Annotated[
    int, Field(gt=1200, le=4_000_000, description="The line's speed. It is always 8N1."), AS_NUMBER
]


class SerialSettings(MapSettings):
    port: ConfigPath = Field(description="Best under `/dev/serial/by-id/`, which never changes.")
    baud: Baud = 9600


class SerialPort:
    def __init__(self, settings: SerialSettings) -> None:
        self._path = settings.port
        self._baud = settings.baud

    @asynccontextmanager
    async def open(self, link: Link) -> AsyncIterator[Write]:
        path = self._path
        try:
            port = await asyncio.to_thread(
                serial.Serial,
                str(path),
                self._baud,
                inter_byte_timeout=0,  # a read is then empty only if the port has gone
                write_timeout=1,
                exclusive=True,
            )
        except (OSError, ValueError) as error:
            raise BoardUnavailable(why_not_opened(path, error, "dialout")) from None

        async def write(data: bytes) -> None:
            try:
                await asyncio.to_thread(port.write, data)
            except OSError:
                raise unplugged(path) from None

        try:
            with reading(path, port.fileno(), link.receive, link):
                yield write
        finally:
            # Closing waits for unsent bytes, which a hung adapter never takes.
            await asyncio.to_thread(port.close)
