"""Runs the store on a thread, as an SD card can stall for seconds and the event loop must not."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from queue import SimpleQueue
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
        # An executor would drop a waiting write if its caller were cancelled, and is slower.
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="journal", daemon=True)
        self._thread.start()
        self._is_closed = False
        self._unanswered = 0
        self._latest_start = threading.Lock()

    def call(
        self, query: Callable[Concatenate[Store, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """Queue a query at once. Queries run in the order of the calls, even if cancelled."""
        if self._is_closed:
            raise RuntimeError("the journal is closed")
        outcome: asyncio.Future[T] = self._loop.create_future()
        start = self._latest_start = threading.Lock()
        start.acquire()

        def run() -> None:
            start.release()
            result = error = None
            try:
                result = query(self.files.store, *args, **kwargs)
            except Exception as failure:
                error = failure
            self._loop.call_soon_threadsafe(self._report, outcome, result, error)

        self._jobs.put(run)
        self._unanswered += 1
        return outcome

    def let_start(self) -> None:
        """Have the latest query begin, if it is next, so that the disk works while the caller does.

        The thread would otherwise get the interpreter's lock only when the caller is done.
        """
        if self._unanswered == 1:
            self._latest_start.acquire(timeout=LONGEST_HANDOVER_SECONDS)

    def close(self) -> None:
        """Block until all queries are done."""
        self._is_closed = True
        self._jobs.put(None)
        self._thread.join()

    def _work(self) -> None:
        for job in iter(self._jobs.get, None):
            job()

    def _report(
        self, outcome: asyncio.Future[Any], result: object, error: Exception | None
    ) -> None:
        self._unanswered -= 1
        if is_damage(error):
            self.damage = str(error)
        if outcome.cancelled():
            return
        if error:
            outcome.set_exception(error)
        else:
            outcome.set_result(result)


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
