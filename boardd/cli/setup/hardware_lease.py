"""Borrows a board's hardware for one command, from the daemon if one is running."""

import asyncio
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext

from boardd.cli.remote import Remote, pick_board
from boardd.config.board_setup import BoardSetup, set_up_board
from boardd.config.config import Config
from boardd.config.merging import known_boards
from boardd.drivers.runtime.supervisor import Supervisor
from boardd.protocol.errors import BoarddError
from boardd.protocol.signals import Signal
from boardd.system.tasks import stop_all


class RawSupervisor(Supervisor):
    """Reconnects as the daemon does, but passes every signal on."""

    def __init__(
        self, setup: BoardSetup, on_signal: Callable[[Signal], None], on_link: Callable[[], None]
    ) -> None:
        super().__init__(setup.name, setup.driver, lambda *_: None, on_link)
        self._pass_on = on_signal

    def signal(self, signal: Signal) -> None:
        self._pass_on(signal)


class HardwareLease:
    def __init__(self, config: Config, wanted: str | None) -> None:
        boards = known_boards(config).boards
        if not boards:
            raise BoarddError(
                f"no board is configured in {config.file}; `boardd scan` prints what to put there"
            )
        name = pick_board(list(boards), wanted)
        self.setup = set_up_board(config, name, boards[name])  # the caller reads the map
        self._remote = Remote(config.mqtt, name)
        status = self._remote.own_status(config.data_dir)
        self._is_held = bool(status and not status.released)
        # If the daemon has another driver, the configuration has changed since it started.
        self.needs_restart = bool(status and status.driver != self.setup.family)
        if status and status.address and not self.needs_restart:
            # Using the daemon's address keeps a neighbour's board from being chosen instead.
            table = {"address": status.address} if self._lacks_address() else {}
            self.setup = set_up_board(config, name, boards[name] | table)

    def _lacks_address(self) -> bool:
        return not getattr(self.setup.driver.settings, "address", True)

    @asynccontextmanager
    async def taken(
        self, supervisor: Supervisor, on_interrupt: Callable[[], None]
    ) -> AsyncIterator[None]:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, on_interrupt)
        async with self._remote.released() if self._is_held else nullcontext():
            running = asyncio.create_task(supervisor.run())
            try:
                yield
            finally:
                await stop_all([running])
