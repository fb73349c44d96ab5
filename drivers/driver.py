"""What a board family is written against."""

import asyncio
from abc import ABC, abstractmethod
from typing import ClassVar, Generic, Protocol, TypeVar

from boardd.drivers.link import Link, Transport, Write
from boardd.drivers.settings import Settings
from boardd.protocol.signals import Signal
from boardd.protocol.state import State

SettingsT = TypeVar("SettingsT", bound=Settings)


class Listener(Protocol):
    def connected(self) -> None: ...

    def signal(self, signal: Signal) -> None: ...


class Decoder(Protocol):
    """Bytes in, signals out, no I/O. A new one is made for each connection."""

    def feed(self, data: bytes) -> list[Signal]: ...


class Driver(ABC, Generic[SettingsT]):
    """The first line of a subclass's docstring is what `boardd drivers` shows."""

    settings_model: ClassVar[type[Settings]] = Settings

    def __init__(self, settings: SettingsT) -> None:
        """Raise `BoarddError` if the settings can never work. Leave the board alone until `run`."""
        self.settings = settings

    @abstractmethod
    async def run(self, listener: Listener) -> None:
        """Serve one connection, and raise `BoardUnavailable` when it fails. It is run again."""

    def show(self, state: State) -> None:
        """Take note of the game, after each change. Must not block."""


class ByteDriver(Driver[SettingsT]):
    """A family that is a transport and a decoder."""

    def __init__(self, settings: SettingsT) -> None:
        super().__init__(settings)
        self._transport = self.transport()

    @abstractmethod
    def transport(self) -> Transport: ...

    @abstractmethod
    def decoder(self) -> Decoder: ...

    async def talk(self, write: Write) -> None:
        """Say whatever the board needs to hear. Cancelled when the connection ends."""

    async def run(self, listener: Listener) -> None:
        decoder = self.decoder()

        def decode(data: bytes) -> None:
            for signal in decoder.feed(data):
                listener.signal(signal)

        link = Link(decode)
        async with self._transport.open(link) as write:
            listener.connected()
            talking = asyncio.create_task(self.talk(write))
            talking.add_done_callback(link.end_if_failed)
            try:
                await link.until_lost()
            finally:
                talking.cancel()
