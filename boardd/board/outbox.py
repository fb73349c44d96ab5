"""Keeps a guest's match, and the signals that its host does not have yet, on the guest's disk."""

import asyncio
import sqlite3
import time
from collections.abc import Callable

from boardd.board.disk_writer import DiskWriter
from boardd.journal import venue_store
from boardd.journal.journal import Journal
from boardd.journal.venue_store import JoinedMatch, KeptSignal


class Outbox(DiskWriter):
    """Nothing waits for its writes, so a slow or full disk delays no dart on its way to a host."""

    def __init__(self, board: str, journal: Journal, on_change: Callable[[], None]) -> None:
        super().__init__(board, "darts still go to the host", on_change)
        self.unsaved: list[KeptSignal] = []
        self._journal = journal
        self._on_change = on_change
        self._gone: list[KeptSignal] = []
        self._is_tidying_due = False
        self._match: JoinedMatch | None = None
        self._saved_match: JoinedMatch | None = None
        self._saving: asyncio.Task[None] | None = None

    async def restore(self) -> tuple[JoinedMatch | None, list[KeptSignal]]:
        match = await self._journal.call(venue_store.read_joined_match, self._board)
        self._match = self._saved_match = match
        signals = await self._journal.call(venue_store.read_kept_signals, self._board)
        return match, _ending_at(time.monotonic(), signals)

    def add(self, signal: KeptSignal) -> None:
        self.unsaved.append(signal)
        self._save_soon()

    def remove(self, signal: KeptSignal, may_come_again: bool) -> None:
        """One that the host would know again is removed with the next write, to spare the card."""
        if signal in self.unsaved:
            self.unsaved.remove(signal)
        self._gone.append(signal)
        if not may_come_again:
            self.tidy()

    def tidy(self) -> None:
        """Remove now what the host has."""
        if self._gone:
            self._is_tidying_due = True
            self._save_soon()

    def set_match(self, match: JoinedMatch | None) -> None:
        self._match = match
        self._save_soon()

    async def flush(self) -> None:
        if self._saving:
            await self._saving

    def _save_soon(self) -> None:
        if not self._saving or self._saving.done():
            self._saving = asyncio.create_task(self._save())

    async def _save(self) -> None:
        while self._is_match_due() or self.unsaved or self._is_tidying_due:
            try:
                await self._write()
            except sqlite3.Error as error:
                await self._retry(error, self._write)
            self._on_change()

    def _is_match_due(self) -> bool:
        """After a fault it is written again, as only a write shows that the disk has recovered."""
        return self._match != self._saved_match or self.fault is not None

    async def _write(self) -> None:
        if self._is_match_due():
            match = self._match
            await self._journal.call(venue_store.save_joined_match, self._board, match)
            self._saved_match = match
        new, gone = self.unsaved.copy(), self._gone.copy()
        if new or (gone and self._is_tidying_due):
            await self._journal.call(venue_store.save_kept_signals, new, gone)
            written = {signal.relay.id for signal in new}
            self.unsaved = [signal for signal in self.unsaved if signal.relay.id not in written]
            del self._gone[: len(gone)]
        self._is_tidying_due &= bool(self._gone)


def _ending_at(now: float, signals: list[KeptSignal]) -> list[KeptSignal]:
    """Move signals onto this run's clock. After a boot, only the times between them are known."""
    moved: list[KeptSignal] = []
    later = signals[-1].came_at if signals else now
    for signal in reversed(signals):
        now, later = now - max(0, later - signal.came_at), signal.came_at
        moved.append(signal._replace(came_at=now))
    return moved[::-1]
