"""Records each game after it has ended, on a thread and a connection of its own."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from boardd.journal.database import FILE_NAME, connect
from boardd.journal.journal import Journal
from boardd.journal.store import Store
from boardd.plugins import GAMES
from boardd.protocol.errors import BoarddError
from boardd.records.writing import Review, Unrecorded, record, review, unrecorded

log = logging.getLogger(__name__)

# The win goes out to every screen first.
YIELD_SECONDS = 0.05
RETRY_SECONDS = 5
# Small, as darts wait behind each batch's write.
BATCH = 5

T = TypeVar("T")
Reviews = list[tuple[Unrecorded, Review | None]]


def next_reviews(store: Store, failed: set[Unrecorded]) -> Reviews:
    """Games that cannot be played again, as their plugin is gone, wait for another start."""
    reviews: Reviews = []
    while not reviews and (
        games := [g for g in unrecorded(store, len(failed) + BATCH) if g not in failed]
    ):
        for game in games:
            try:
                reviews.append((game, review(store, GAMES, game)))
            except sqlite3.Error:
                raise
            except Exception as error:
                log.warning("%s: game %d stays out of the records: %s", *game[:2], error)
                failed.add(game)
    return reviews


class Recorder:
    def __init__(self, journal: Journal, data_dir: Path) -> None:
        self._journal = journal
        self._data_dir = data_dir
        self._due = asyncio.Event()
        self._due.set()
        self._failed: set[Unrecorded] = set()

    def wake(self) -> None:
        self._due.set()

    async def run(self) -> None:
        while await self._due.wait():
            await asyncio.sleep(YIELD_SECONDS)
            self._due.clear()
            try:
                while await self._journal.call(unrecorded, 1) and (
                    reviews := await read(
                        self._data_dir, lambda store: next_reviews(store, self._failed)
                    )
                ):
                    await self._journal.call(record, reviews)
            except (sqlite3.Error, BoarddError):
                # The boards report a failing disk.
                await asyncio.sleep(RETRY_SECONDS)
                self.wake()


async def read(data_dir: Path, query: Callable[[Store], T]) -> T:
    """Off the event loop, and off the journal's thread."""

    def run() -> T:
        with connect(data_dir / FILE_NAME) as database:
            return query(Store(database))

    return await asyncio.to_thread(run)
