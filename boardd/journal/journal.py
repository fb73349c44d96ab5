"""Runs the store on a thread, as an SD card can stall for seconds and the event loop must not."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from boardd.journal.database import is_damage
from boardd.journal.open_files import OpenFiles
from boardd.journal.store import Store

P = ParamSpec("P")
T = TypeVar("T")

LONGEST_HANDOVER_SECONDS = 0.001


class Journal:
    def __init__(self, files: OpenFiles) -> None:
        self.files = files
        self.damage: str | None = None  # set once a query has met a bad page
        self._loop = asyncio.get_running_loop()
        self._executor = ThreadPoolExecutor(1, thread_name_prefix="journal")
        self._latest: Future[Any] | None = None

    def call(
        self, query: Callable[Concatenate[Store, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """Start a query at once. Queries run in the order of the calls, even if cancelled."""
        is_idle = not self._latest or self._latest.done()
        started = threading.Lock()
        started.acquire()

        def run() -> T:
            started.release()
            return query(self.files.store, *args, **kwargs)

        self._latest = self._executor.submit(run)
        if is_idle:
            # This wait gives the thread the interpreter's lock, which it would otherwise get only
            # when the caller is done. So the disk works while the caller builds the state.
            started.acquire(timeout=LONGEST_HANDOVER_SECONDS)
        outcome: asyncio.Future[T] = self._loop.create_future()
        # `asyncio.wrap_future` would drop a waiting write if its caller were cancelled.
        self._latest.add_done_callback(
            lambda done: self._loop.call_soon_threadsafe(self._report, outcome, done)
        )
        return outcome

    def close(self) -> None:
        """Block until all queries are done."""
        self._executor.shutdown()

    def _report(self, outcome: asyncio.Future[T], done: Future[T]) -> None:
        if is_damage(error := done.exception()):
            self.damage = str(error)
        if outcome.cancelled():
            return
        if error:
            outcome.set_exception(error)
        else:
            outcome.set_result(done.result())


@asynccontextmanager
async def open_journal(data_dir: Path) -> AsyncIterator[Journal]:
    stack = ExitStack()
    try:
        files = await asyncio.to_thread(OpenFiles, data_dir)
        stack.callback(files.close)
        journal = Journal(files)
        stack.callback(journal.close)
        yield journal
    finally:
        await asyncio.to_thread(stack.close)
