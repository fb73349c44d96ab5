"""Publishes each finished match's record, at least once, through any outage or restart."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from boardd.journal.journal import Journal
from boardd.journal.reader import read
from boardd.journal.store import Store
from boardd.mqtt.channel import PAUSE_BETWEEN_PAGES_SECONDS, WAIT_FOR_LOGGERS_SECONDS
from boardd.mqtt.sender import Sender
from boardd.protocol.record import MatchRecord
from boardd.protocol.topics import board_topic
from boardd.records.archive import mark_published, unpublished_records, without_darts

log = logging.getLogger(__name__)

RECORDS_AT_A_TIME = 10
# A broker drops a client that sends more than it allows. This is a match of some 2,500 darts.
LARGEST_MESSAGE_BYTES = 256 * 1024


class RecordPublisher:
    def __init__(self, prefix: str, journal: Journal, data_dir: Path, filed: asyncio.Event) -> None:
        self._prefix = prefix
        self._journal = journal
        self._data_dir = data_dir
        self._due = filed

    def wake(self) -> None:
        """Call this when the daemon has gained a board's name."""
        self._due.set()

    async def run(self, sender: Sender, boards: Callable[[], Iterable[str]]) -> None:
        """Publish for as long as one connection lasts."""
        if await self._next(boards()):
            await asyncio.sleep(WAIT_FOR_LOGGERS_SECONDS)
        self.wake()
        while await self._due.wait():
            self._due.clear()
            while messages := await self._next(boards()):
                for record, payload in messages:
                    sender.send(board_topic(self._prefix, record.board, "record"), payload)
                await sender.flush()
                try:
                    await self._journal.call(mark_published, [record for record, _ in messages])
                except sqlite3.Error:
                    # The boards report a failing disk. These are sent again with the next record.
                    break
                await asyncio.sleep(PAUSE_BETWEEN_PAGES_SECONDS)

    async def _next(self, boards: Iterable[str]) -> list[tuple[MatchRecord, str]]:
        try:
            return await read(self._data_dir, partial(_messages, boards=list(boards)))
        except Exception as error:
            log.error("cannot read the records that are due: %s", error)
            return []


def _messages(store: Store, boards: list[str]) -> list[tuple[MatchRecord, str]]:
    records = unpublished_records(store, boards, RECORDS_AT_A_TIME)
    return [(record, _payload(record)) for record in records]


def _payload(record: MatchRecord) -> str:
    if len((whole := record.model_dump_json()).encode()) <= LARGEST_MESSAGE_BYTES:
        return whole
    return without_darts(record).model_dump_json()
