"""Remembers other daemons' boards, as a broker that restarts forgets those that are off."""

import asyncio
import logging
import sqlite3

from boardd.journal.journal import Journal
from boardd.journal.venue_store import read_known_boards, save_known_boards

log = logging.getLogger(__name__)

MOST_BOARDS = 1024


class KnownBoards:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._exists: dict[str, bool] = {}  # What this run has heard.
        self._stored: set[str] | None = None  # Read once, as every page that opens asks for it.
        self._is_dirty = False
        self._saving: asyncio.Task[None] | None = None

    def note(self, board: str, exists: bool) -> None:
        has_room = board in self._exists or len(self._exists) < MOST_BOARDS
        if has_room and self._exists.get(board) != exists:
            self._exists[board], self._is_dirty = exists, True
            if not self._saving or self._saving.done():
                self._saving = asyncio.create_task(self._save())

    async def names(self) -> set[str]:
        if self._stored is None:
            self._stored = set(await self._journal.call(read_known_boards))
        return {name for name in {*self._stored, *self._exists} if self._exists.get(name, True)}

    async def _save(self) -> None:
        while self._is_dirty:
            self._is_dirty = False
            seen = [name for name, exists in self._exists.items() if exists]
            gone = self._exists.keys() - seen
            try:
                await self._journal.call(save_known_boards, seen, gone, MOST_BOARDS)
            except sqlite3.Error as error:
                log.warning("cannot note the other daemons' boards: %s", error)
