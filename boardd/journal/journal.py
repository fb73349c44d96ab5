"""The store, behind a thread: an SD card can stall for seconds, and the event loop must not."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Concatenate, ParamSpec, TypeVar

from boardd.journal.database import open_database
from boardd.journal.store import Store

P = ParamSpec("P")
T = TypeVar("T")

LONGEST_HANDOVER_SECONDS = 0.001


class Journal:
    """Not an executor, whose thread could not start a write until the caller next fell idle."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._loop = asyncio.get_running_loop()
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._unfinished = 0
        self._thread = threading.Thread(target=self._work, name="journal")
        self._thread.start()

    def call(
        self, query: Callable[Concatenate[Store, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """Begin at once; calls run in the order in which they are made."""
        outcome: asyncio.Future[T] = self._loop.create_future()
        begun = threading.Lock()
        begun.acquire()

        def job() -> None:
            begun.release()
            settle: Callable[[], None]
            try:
                settle = partial(outcome.set_result, query(self._store, *args, **kwargs))
            except Exception as error:
                settle = partial(outcome.set_exception, error)
            self._loop.call_soon_threadsafe(self._finish, outcome, settle)

        self._jobs.put(job)
        self._unfinished += 1
        if self._unfinished == 1:
            # Hand the interpreter to the idle thread. It hands it back on reaching the disk.
            begun.acquire(timeout=LONGEST_HANDOVER_SECONDS)
        return outcome

    def close(self) -> None:
        """Blocks until all calls are done."""
        self._jobs.put(None)
        self._thread.join()

    def _work(self) -> None:
        while job := self._jobs.get():
            job()

    def _finish(self, outcome: asyncio.Future[Any], settle: Callable[[], None]) -> None:
        self._unfinished -= 1
        if not outcome.cancelled():
            settle()


@asynccontextmanager
async def open_journal(data_dir: Path) -> AsyncIterator[Journal]:
    stack = ExitStack()
    try:
        database = await asyncio.to_thread(stack.enter_context, open_database(data_dir))
        journal = Journal(Store(database))
        stack.callback(journal.close)
        yield journal
    finally:
        await asyncio.to_thread(stack.close)
