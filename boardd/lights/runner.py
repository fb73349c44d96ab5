"""Runs a board's lamp for as long as its settings name one, and reports the lamp's faults."""

import asyncio
import logging
from importlib import import_module
from typing import TYPE_CHECKING

from boardd.board.board import Board
from boardd.board.listener import BoardListener
from boardd.config.board_setup import BoardSetup
from boardd.protocol.state import State
from boardd.system.tasks import stop_all

if TYPE_CHECKING:
    from boardd.lights.lamp import Lamp

log = logging.getLogger(__name__)


async def run_lights(board: Board) -> None:
    await _LampRunner(board).run()


class _LampRunner(BoardListener):
    def __init__(self, board: Board) -> None:
        self._board = board
        self._settings = board.hardware.setup.lights
        self._has_new_settings = asyncio.Event()
        self._lamp: Lamp | None = None

    def on_shown(self, state: State) -> None:
        if self._lamp:
            self._lamp.show(state)

    def on_setup(self, setup: BoardSetup) -> None:
        if setup.lights.address != self._settings.address:
            self._board.report_status(lights=None)
        if setup.lights != self._settings:
            self._settings = setup.lights
            self._has_new_settings.set()

    async def run(self) -> None:
        self._board.add_listener(self)
        while True:
            self._has_new_settings.clear()
            tasks = [asyncio.create_task(self._run_lamp())] if self._settings.address else []
            try:
                await self._has_new_settings.wait()
            finally:
                self._lamp = None
                await stop_all(tasks)

    async def _run_lamp(self) -> None:
        try:
            # A Pi needs seconds to import aiohttp.
            await asyncio.to_thread(import_module, "boardd.lights.lamp")
            from boardd.lights.lamp import Lamp

            self._lamp = Lamp(self._settings, self._board.hardware.setup.driver.state, self._report)
            await self._lamp.run()
        except Exception:
            log.exception("%s: the lights have stopped; play goes on", self._board.name)
            self._board.report_status(lights="the lights have stopped; the log says why")

    def _report(self, fault: str | None) -> None:
        """An outage is logged once, even if its cause changes."""
        board = self._board
        if fault == (earlier := board.status.health.lights) or self._has_new_settings.is_set():
            return
        if not fault:
            log.info("%s: the lamp is back", board.name)
        elif not earlier:
            log.warning("%s: %s", board.name, fault)
        board.report_status(lights=fault)
