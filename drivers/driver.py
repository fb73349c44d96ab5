"""The base classes and protocols for writing a board family's driver."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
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
    """Turns bytes into signals, with no I/O. A new one is made for each connection."""

    def feed(self, data: bytes) -> list[Signal]: ...


class Driver(ABC, Generic[SettingsT]):
    """Serves one board. `boardd drivers` shows the first line of a subclass's docstring."""

    settings_model: ClassVar[type[Settings]] = Settings
    is_simulated: ClassVar[bool] = False  # its games stay out of the records
    # Its hits are people's darts even without a referee, so they may work the board's menu.
    is_always_thrown_at: ClassVar[bool] = False
    low_battery_percent: ClassVar[int] = 20

    def __init__(self, settings: SettingsT) -> None:
        """Raise `BoarddError` if the settings can never work. Leave the board alone until `run`."""
        self.settings = settings
        self.state = State(seq=0)
        self._shown = asyncio.Event()

    @abstractmethod
    async def run(self, listener: Listener) -> None:
        """Serve one connection, and raise `BoardUnavailable` when it fails. It is run again."""

    @property
    def address(self) -> str | None:
        """The address of the device that the driver chose, if it had to choose one."""
        return None

    @property
    def is_relay(self) -> bool:
        """Whether the driver's signals come from another boardd."""
        return False

    def let_go(self) -> None:
        """Called when another driver may take the device over. Free whatever outlasts `run`."""
        return

    def uncalibrated(self) -> str | None:
        """Say what is wrong until `boardd calibrate` has been run, if anything."""
        return None

    def show(self, state: State) -> None:
        """Called with the game's state after each change. It must not block."""
        self.state = state
        self._shown.set()

    async def changed_from(self, state: State, seconds: float | None = None) -> bool:
        """Wait for the game to move on from `state`. Return False if the time runs out first."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.state is state:
                    self._shown.clear()
                    await self._shown.wait()
        return self.state is not state


class ByteDriver(Driver[SettingsT]):
    """A driver that feeds a transport's bytes to a decoder."""

    def __init__(self, settings: SettingsT) -> None:
        super().__init__(settings)
        self.tap: Callable[[bytes], None] | None = None  # sees all traffic, to record it
        self.clock: Callable[[], float] = time.monotonic  # playback sets the recorded clock
        self._transport = self.transport()

    @abstractmethod
    def transport(self) -> Transport: ...

    @abstractmethod
    def decoder(self) -> Decoder: ...

    @property
    def address(self) -> str | None:
        return getattr(self._transport, "address", None)

    def let_go(self) -> None:
        if let_go := getattr(self._transport, "let_go", None):
            let_go()

    async def talk(self, write: Write) -> None:
        """Write any commands that the board needs. It is cancelled when the connection ends."""

    async def run(self, listener: Listener) -> None:
        decoder = self.decoder()

        def decode(data: bytes) -> None:
            if self.tap:
                self.tap(data)
            for signal in decoder.feed(data):
                listener.signal(signal)

        link = Link(decode, listener.signal)
        async with self._transport.open(link) as write:
            listener.connected()
            with link.alongside(self.talk(write)):
                await link.until_lost()
