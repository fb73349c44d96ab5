"""The store, behind a thread: an SD card can stall for seconds, and the event loop must not."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from boardd.journal.database import open_database
from boardd.journal.store import Store

P = ParamSpec("P")
T = TypeVar("T")


class Journal:
    def __init__(self, store: Store, thread: ThreadPoolExecutor) -> None:
        self._store = store
        self._thread = thread

    def call(
        self, query: Callable[Concatenate[Store, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """Begin at once; calls run in the order in which they are made."""
        return asyncio.wrap_future(self._thread.submit(query, self._store, *args, **kwargs))


@asynccontextmanager
async def open_journal(data_dir: Path) -> AsyncIterator[Journal]:
    with ThreadPoolExecutor(1, "journal") as thread:
        stack = ExitStack()
        opening = thread.submit(lambda: stack.enter_context(open_database(data_dir)))
        try:
            yield Journal(Store(await asyncio.wrap_future(opening)), thread)
        finally:
            await asyncio.wrap_future(thread.submit(stack.close))
