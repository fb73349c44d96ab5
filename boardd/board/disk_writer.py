"""What a board's writers do when the disk refuses a write."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable

log = logging.getLogger(__name__)

SAVE_AGAIN_SECONDS = 0.5


class DiskWriter:
    def __init__(self, board: str, meanwhile: str, on_fault: Callable[[], None]) -> None:
        """`meanwhile` tells the log what becomes of play. `on_fault` follows each new `fault`."""
        self.fault: str | None = None
        self._board = board
        self._meanwhile = meanwhile
        self._on_fault = on_fault

    async def _retry(self, error: sqlite3.Error, write: Callable[[], Awaitable[None]]) -> None:
        """Repeat a failed write until it works. The outage is logged once, and so is its end."""
        log.error("%s: cannot save (%s); %s", self._board, error, self._meanwhile)
        self._set_fault(str(error))
        while self.fault is not None:
            await asyncio.sleep(SAVE_AGAIN_SECONDS)
            try:
                await write()
            except sqlite3.Error as again:
                self._set_fault(str(again))
            else:
                log.info("%s: saving again", self._board)
                self._set_fault(None)

    def _set_fault(self, fault: str | None) -> None:
        self.fault = fault
        self._on_fault()
