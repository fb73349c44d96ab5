"""The daemon's task that files and copies records, without making any dart wait for it."""

import asyncio
import logging
import sqlite3
import zlib
from functools import partial
from pathlib import Path

from boardd.journal.journal import Journal
from boardd.journal.notices import ask_for_repair
from boardd.journal.numbers import sync_numbers
from boardd.journal.reader import read
from boardd.journal.store import Store
from boardd.protocol.errors import BoarddError
from boardd.records.copies import copy_new_matches, copy_players, mark_copied
from boardd.records.filing import Failed, file_batch, prepare_batch, queue_games_in_play

log = logging.getLogger(__name__)

# The win goes out to every screen first.
YIELD_SECONDS = 0.05
RETRY_SECONDS = 5


class Recorder:
    def __init__(self, journal: Journal, data_dir: Path) -> None:
        self.filed = asyncio.Event()  # the publisher of records waits for this, and clears it
        self._journal = journal
        self._data_dir = data_dir
        self._cannot_copy = False
        self._prepare = partial(read, data_dir, partial(prepare_batch, failed=Failed()))
        self._due = asyncio.Event()
        self._due.set()

    def wake(self) -> None:
        self._due.set()

    async def run(self) -> None:
        is_starting = True
        while await self._due.wait():
            await asyncio.sleep(YIELD_SECONDS)
            self._due.clear()
            try:
                if is_starting:
                    # After a crash, a game whose rules have changed gets no other chance.
                    await self._journal.call(queue_games_in_play)
                    is_starting = False
                while await self._journal.call(Store.drafts, 1) and (
                    batch := await self._prepare()
                ):
                    await self._journal.call(file_batch, batch)
                    if any(not each.draft.is_from_version_4 for each in batch):
                        self.filed.set()
                        await self._copy()
                # A command may have done the filing.
                self.filed.set()
                await self._copy()
            except (sqlite3.Error, BoarddError):
                # The boards report a failing disk.
                await asyncio.sleep(RETRY_SECONDS)
                self.wake()

    async def _copy(self) -> None:
        """Bring the second copy up to date. Filing goes on even if that cannot be done."""
        folder = self._data_dir
        try:
            while copied := await read(folder, partial(copy_new_matches, folder=folder)):
                await self._journal.call(mark_copied, copied)
                await asyncio.to_thread(sync_numbers, folder)
            await read(folder, partial(copy_players, folder=folder))
            self._cannot_copy = False
        except zlib.error as error:
            await asyncio.to_thread(ask_for_repair, folder, f"a record cannot be read: {error}")
        except OSError as error:
            if not self._cannot_copy:
                log.error("cannot write the matches' second copy, and will try again: %s", error)
            self._cannot_copy = True
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self.wake)
