"""Lends the running daemon's boards to the owner's page, each to one screen at a time."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from boardd.board.board import Board


class Leases:
    def __init__(self) -> None:
        self._locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._interrupts: dict[str, Callable[[], None]] = {}

    @asynccontextmanager
    async def taken(self, board: Board, interrupt: Callable[[], None]) -> AsyncIterator[None]:
        """Take a board from play, or from another screen. `interrupt` asks for it back."""
        async with self._turn(board.name, interrupt), board.hardware.lent():
            yield

    async def end(self, name: str) -> None:
        """Return once no screen has the board."""
        async with self._turn(name, lambda: None):
            pass

    @asynccontextmanager
    async def _turn(self, name: str, interrupt: Callable[[], None]) -> AsyncIterator[None]:
        if earlier := self._interrupts.get(name):
            earlier()
        self._interrupts[name] = interrupt
        async with self._locks[name]:
            try:
                yield
            finally:
                if self._interrupts.get(name) is interrupt:
                    del self._interrupts[name]
