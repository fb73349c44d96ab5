"""Runs the store on a thread, as an SD card can stall for seconds and the event loop must not."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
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
        self._unanswered = 0

    def call(
        self, query: Callable[Concatenate[Store, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """Start a query at once. Queries run in the order of the calls, even if cancelled."""
        outcome: asyncio.Future[T] = self._loop.create_future()
        started = threading.Lock()
        started.acquire()

        # `run_in_executor` would drop a waiting write if its caller were cancelled.
        def run() -> None:
            started.release()
            result = error = None
            try:
                result = query(self.files.store, *args, **kwargs)
            except Exception as failure:
                error = failure
            self._loop.call_soon_threadsafe(self._report, outcome, result, error)

        self._executor.submit(run)
        self._unanswered += 1
        if self._unanswered == 1:
            # This wait gives the thread the interpreter's lock, which it would otherwise get only
            # when the caller is done. So the disk works while the caller builds the state.
            started.acquire(timeout=LONGEST_HANDOVER_SECONDS)
        return outcome

    def close(self) -> None:
        """Block until all queries are done."""
        self._executor.shutdown()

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
