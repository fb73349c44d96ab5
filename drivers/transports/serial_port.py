"""A serial port, read from the event loop."""

import asyncio
import errno
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

import serial
from pydantic import Field

from boardd.drivers.link import BoardUnavailable, Link, Write
from boardd.drivers.settings import ConfigPath, Settings
from boardd.protocol.models import AS_NUMBER

READ_SIZE = 4096


class SerialSettings(Settings):
    port: ConfigPath = Field(description="Best under `/dev/serial/by-id/`, which never changes.")
    # Opening at 1200 would send some Arduinos into their bootloader.
    baud: Annotated[int, Field(gt=1200, le=4_000_000), AS_NUMBER] = Field(
        9600, description="The line's speed. It is always 8N1."
    )


class SerialPort:
    def __init__(self, settings: SerialSettings) -> None:
        self._path = str(settings.port)
        self._baud = settings.baud

    @asynccontextmanager
    async def open(self, link: Link) -> AsyncIterator[Write]:
        loop = asyncio.get_running_loop()
        try:
            port = await asyncio.to_thread(
                serial.Serial, self._path, self._baud, timeout=0, write_timeout=1, exclusive=True
            )
        except (OSError, ValueError) as error:
            raise BoardUnavailable(self._why_not_opened(error)) from None
        descriptor = port.fileno()
        unplugged = BoardUnavailable(f"{self._path} was unplugged")

        def read() -> None:
            try:
                link.receive(port.read(READ_SIZE))
            except OSError:
                # A dead port is always readable, and would spin the loop.
                loop.remove_reader(descriptor)
                link.end(unplugged)

        async def write(data: bytes) -> None:
            try:
                await asyncio.to_thread(port.write, data)
            except OSError:
                raise unplugged from None

        loop.add_reader(descriptor, read)
        try:
            yield write
        finally:
            loop.remove_reader(descriptor)
            # Closing waits for unsent bytes, which a hung adapter never takes.
            await asyncio.to_thread(port.close)

    def _why_not_opened(self, error: Exception) -> str:
        match getattr(error, "errno", None):
            case errno.ENOENT | errno.ENODEV | errno.ENXIO:
                return f"{self._path} is not there; plug the board in, or check `port`"
            case errno.EACCES | errno.EPERM:
                return f"no permission for {self._path}; add boardd's user to the group dialout"
            case errno.EAGAIN | errno.EBUSY:
                return f"{self._path} is in use by another board or program"
        return f"cannot open {self._path}: {error}"
