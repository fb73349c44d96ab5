"""A transport for a board that listens on a TCP port, and answers a heartbeat."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, closing
from urllib.parse import urlsplit

from boardd.drivers.link import BoardUnavailable, Link, Write

CONNECT_SECONDS = 5
READ_SIZE = 64 * 1024

Split = Callable[[bytes], Iterable[bytes]]


class Tcp:
    def __init__(
        self, address: str, port: int, silent_seconds: float, splitter: Callable[[], Split]
    ) -> None:
        """`port` is used if the address has none. `splitter` cuts a connection into messages."""
        self._host = (url := urlsplit(f"//{address}")).hostname
        self._port = url.port or port
        self._name = f"{self._host}:{self._port}"
        self._silent_seconds = silent_seconds
        self._splitter = splitter

    @asynccontextmanager
    async def open(self, link: Link) -> AsyncIterator[Write]:
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                reader, writer = await asyncio.open_connection(self._host, self._port)
        except OSError as error:
            cause = error.strerror or "no answer"
            fix = "switch the board on, and check its address"
            raise BoardUnavailable(f"cannot reach {self._name} ({cause}); {fix}") from None

        async def write(data: bytes) -> None:
            writer.write(data)

        with closing(writer), link.alongside(self._listen(reader, link)):
            yield write

    async def _listen(self, reader: asyncio.StreamReader, link: Link) -> None:
        split = self._splitter()
        while data := await self._read(reader):
            for message in split(data):
                link.receive(message)
        raise BoardUnavailable(f"{self._name} has closed the connection")

    async def _read(self, reader: asyncio.StreamReader) -> bytes:
        try:
            async with asyncio.timeout(self._silent_seconds):
                return await reader.read(READ_SIZE)
        except OSError as error:
            raise BoardUnavailable(
                f"{self._name} has gone ({error.strerror or 'no answer'})"
            ) from None
