"""Taking a board's hardware for a while, from the daemon too if one has it."""

import asyncio
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from boardd.board_setup import BoardSetup, known_boards, set_up_board
from boardd.cli.remote import Remote
from boardd.config import Config
from boardd.drivers.supervisor import Supervisor
from boardd.protocol.errors import BoarddError, unknown
from boardd.protocol.signals import Signal
from boardd.tasks import stop_all


def choose_board(config: Config, wanted: str | None) -> BoardSetup:
    """Its map is not read."""
    boards = known_boards(config).boards
    if not boards:
        raise BoarddError(
            f"no board is configured in {config.file}; `boardd scan` prints what to put there"
        )
    names = [name for name in boards if not wanted or name.casefold() == wanted.casefold()]
    if not names:
        raise BoarddError(unknown("board", wanted, boards))
    if len(names) > 1 and wanted not in names:
        raise BoarddError(f"choose a board with --board: {', '.join(names)}")
    name = wanted if wanted in names else names[0]
    return set_up_board(config, name, boards[name])


class Unfiltered(Supervisor):
    """Reconnects as the daemon does, but passes every signal on."""

    def __init__(
        self, setup: BoardSetup, on_signal: Callable[[Signal], None], on_link: Callable[[], None]
    ) -> None:
        super().__init__(setup.name, setup.driver, lambda *_: None, on_link)
        self._pass_on = on_signal

    def signal(self, signal: Signal) -> None:
        self._pass_on(signal)


@asynccontextmanager
async def borrowed(
    config: Config, name: str, supervisor: Supervisor, on_interrupt: Callable[[], Any]
) -> AsyncIterator[None]:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, on_interrupt)
    remote = Remote(config.mqtt, name)
    is_served = await remote.is_served()
    try:
        if is_served:
            await remote.demand({"type": "release"})
        running = asyncio.create_task(supervisor.run())
        try:
            yield
        finally:
            await stop_all([running])
    finally:
        if is_served:
            await remote.demand({"type": "reclaim"})
