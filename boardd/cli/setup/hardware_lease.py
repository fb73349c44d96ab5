"""Borrows a board's hardware for one command, from the daemon if one is running."""

import asyncio
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext

from boardd.cli.remote import Remote, pick_board
from boardd.config.config import Config
from boardd.config.merging import known_boards
from boardd.drivers.runtime.supervisor import Supervisor
from boardd.protocol.errors import BoarddError
from boardd.setup.raw_supervisor import setup_to_borrow
from boardd.system.tasks import stop_all


class HardwareLease:
    def __init__(self, config: Config, wanted: str | None) -> None:
        config = known_boards(config)
        boards = config.boards
        if not boards:
            raise BoarddError(
                f"no board is configured in {config.file}; `boardd scan` prints what to put there"
            )
        name = pick_board(list(boards), wanted)
        self._remote = Remote(config.mqtt, name)
        status = self._remote.own_status(config.data_dir)
        self.setup = setup_to_borrow(config, name, status)  # The caller reads the map.
        self._is_held = bool(status and not status.released)
        # If the daemon has another driver, the configuration has changed since it started.
        self.needs_restart = bool(status and status.driver != self.setup.family)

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
