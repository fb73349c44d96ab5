"""Runs the sharing of records while it is turned on, once another daemon has been seen."""

import asyncio
import logging
from collections.abc import Callable
from importlib import import_module

from boardd.board.board import Board
from boardd.mqtt.daemon_name import daemon_name
from boardd.protocol.status import Sharing
from boardd.setup.boards import BoardManager
from boardd.system.tasks import stop_all

log = logging.getLogger(__name__)

RESTART_SECONDS = 30


class SharingSwitch:
    def __init__(self, manager: BoardManager, on_players: Callable[[], None]) -> None:
        self._manager = manager
        self._on_players = on_players
        self._standing: Sharing | None = None
        manager.boards.follow(self._show_on)

    async def run(self, has_company: asyncio.Event) -> None:
        while True:
            self._manager.sharing_changed.clear()
            is_on = self._manager.shares_records
            self._report(None if is_on else Sharing(state="off"))
            tasks = [asyncio.create_task(self._share(has_company))] if is_on else []
            try:
                await self._manager.sharing_changed.wait()
            finally:
                await stop_all(tasks)

    async def _share(self, has_company: asyncio.Event) -> None:
        # Until then a daemon has no connection for sharing, and has not even loaded its code.
        await has_company.wait()
        await asyncio.to_thread(import_module, "boardd.sharing.exchange")
        from boardd.sharing.exchange import Exchange

        config, boards = self._manager.config, self._manager.boards
        while True:
            try:
                daemon = await boards.journal.call(daemon_name)
                await Exchange(config, daemon, boards, self._report, self._on_players).run()
            except Exception as error:
                log.exception("sharing records has stopped for a while; play goes on")
                self._report(Sharing(state="alone", fault=f"it has failed ({error!r})"))
                await asyncio.sleep(RESTART_SECONDS)

    def _report(self, standing: Sharing | None) -> None:
        if standing != self._standing:
            self._standing = standing
            for board in self._manager.boards:
                self._show_on(board)

    def _show_on(self, board: Board) -> None:
        board.report_status(sharing=self._standing)
