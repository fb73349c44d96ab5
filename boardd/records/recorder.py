"""The daemon's task that files records, without making any dart wait for it."""

import asyncio
import sqlite3
from functools import partial
from pathlib import Path

from boardd.journal.journal import Journal
from boardd.journal.reader import read
from boardd.journal.store import Store
from boardd.protocol.errors import BoarddError
from boardd.records.filing import Failed, file_batch, prepare_batch, queue_games_in_play

# The win goes out to every screen first.
YIELD_SECONDS = 0.05
RETRY_SECONDS = 5


class Recorder:
    def __init__(self, journal: Journal, data_dir: Path) -> None:
        self.filed = asyncio.Event()  # the publisher of records waits for this, and clears it
        self._journal = journal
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
                # A command may have done the filing.
                self.filed.set()
            except (sqlite3.Error, BoarddError):
                # The boards report a failing disk.
                await asyncio.sleep(RETRY_SECONDS)
                self.wake()
