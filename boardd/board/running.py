"""The boards that the daemon serves. The owner may add and remove them while it runs."""

import asyncio
import sqlite3
from collections.abc import Callable, Coroutine, Iterator
from contextlib import suppress
from typing import Self

from boardd.board.bed_watcher import watch_beds
from boardd.board.board import Board
from boardd.board.counts import BoardCounts
from boardd.board.player_limits import PlayerLimits
from boardd.config.board_setup import BoardSetup
from boardd.journal.journal import Journal
from boardd.journal.store import Store
from boardd.system.tasks import stop_all

WIND_DOWN_SECONDS = 8

OnBoard = Callable[[Board], object]
Job = Callable[[Board], Coroutine[None, None, None]]


class RunningBoards:
    def __init__(self, journal: Journal, daemon: str) -> None:
        self.by_name: dict[str, Board] = {}
        self.limits: dict[Board, PlayerLimits] = {}
        self.counts: dict[Board, BoardCounts] = {}
        self.journal = journal
        self._daemon = daemon
        self._followers: list[tuple[OnBoard, OnBoard | None]] = []
        self._jobs: list[Job] = [Board.work, watch_beds]
        self._tasks: dict[Board, list[asyncio.Task[None]]] = {}
        self._removal = asyncio.Event()
        self._group: asyncio.TaskGroup | None = None

    @classmethod
    async def restore(cls, setups: list[BoardSetup], journal: Journal, daemon: str) -> Self:
        boards = cls(journal, daemon)
        for setup in setups:
            boards.add(await boards.restore_one(setup))
        return boards

    def __iter__(self) -> Iterator[Board]:
        return iter(list(self.by_name.values()))

    def __len__(self) -> int:
        return len(self.by_name)

    def follow(self, on_added: OnBoard, on_removed: OnBoard | None = None) -> None:
        """Have `on_added` called with each board that there is, and with each that is added."""
        self._followers.append((on_added, on_removed))
        for board in self:
            on_added(board)

    def run_for_each(self, job: Job) -> None:
        """Have a job run for as long as each board is served. Call this before `start`."""
        self._jobs.append(job)

    def start(self, group: asyncio.TaskGroup) -> None:
        self._group = group
        for board in self:
            self._start(board)

    async def stop(self, seconds: float) -> None:
        """Stop every board, with this long to save what is waiting."""
        self._group = None
        await self._stop(list(self), seconds)

    async def restore_one(self, setup: BoardSetup) -> Board:
        """Return a board as the journal left it, for `add`."""
        return await Board.restore(setup, self.journal, self._daemon)

    def add(self, board: Board) -> None:
        self.by_name[board.name] = board
        self.limits[board] = PlayerLimits(board)
        self.counts[board] = BoardCounts(board)
        for on_added, _ in self._followers:
            on_added(board)
        self._start(board)

    async def remove(self, board: Board) -> None:
        """Stop serving a board. Its games stay in the journal, under its name."""
        await self._stop([board], WIND_DOWN_SECONDS)
        del self.by_name[board.name], self.limits[board], self.counts[board]
        self._removal.set()
        self._removal = asyncio.Event()
        for _, on_removed in self._followers:
            if on_removed:
                on_removed(board)
        await self.note_delivered(board)

    async def until_removed(self, board: Board) -> None:
        while self.by_name.get(board.name) is board:
            await self._removal.wait()

    async def note_delivered(self, board: Board) -> None:
        # Without it, the next start only sends a few events twice.
        with suppress(sqlite3.Error):
            await self.journal.call(Store.save_delivered, board.name, board.writer.delivered_seq)

    def _start(self, board: Board) -> None:
        if self._group:
            self._tasks[board] = [self._group.create_task(job(board)) for job in self._jobs]
            board.hardware.start()

    async def _stop(self, boards: list[Board], seconds: float) -> None:
        running = [board for board in boards if board in self._tasks]
        tasks = [task for board in running for task in self._tasks.pop(board)]
        try:
            await asyncio.gather(*(board.stop_hardware() for board in running))
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await asyncio.gather(*(board.wind_down() for board in running))
        finally:
            await stop_all(tasks)
