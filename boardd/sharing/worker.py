"""Reads long messages in a child process, as on a thread they would hold up the event loop."""

import asyncio
import os
import pickle
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from boardd.journal.database import FILE_NAME, connect
from boardd.journal.reader import read
from boardd.journal.store import Store
from boardd.protocol.errors import BoarddError

T = TypeVar("T")

# A few matches, or some hundreds of players, are not worth starting a process for.
LONGEST_ON_A_THREAD = 32 * 1024
NICENESS = 10
LENGTH = struct.Struct("!I")


class Worker:
    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._child: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()

    async def read(self, work: Callable[[Store, bytes], T], payload: bytes) -> T:
        """Return what `work` makes of a message and the journal, or raise its error."""
        async with self._turn:
            if len(payload) <= LONGEST_ON_A_THREAD and not self._child:
                return await read(self._data_dir, partial(_call, work, payload))
            try:
                outcome: T | Exception = await self._ask_child(pickle.dumps((work, payload)))
            except (OSError, asyncio.IncompleteReadError) as error:
                self.stop()
                raise BoarddError(f"the process that checks records has failed: {error}") from None
            except asyncio.CancelledError:
                self.stop()
                raise
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def stop(self) -> None:
        """End any child, which frees its memory. The next long message starts another."""
        if self._child:
            with suppress(ProcessLookupError):
                self._child.kill()
        self._child = None

    async def _ask_child(self, job: bytes) -> T | Exception:
        if not self._child:
            self._child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", __name__, self._data_dir),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
            )
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._child.pid, NICENESS)
        jobs, outcomes = self._child.stdin, self._child.stdout
        assert jobs
        assert outcomes
        jobs.write(job)
        await jobs.drain()
        (length,) = LENGTH.unpack(await outcomes.readexactly(LENGTH.size))
        outcome: T | Exception = pickle.loads(await outcomes.readexactly(length))
        return outcome


def _call(work: Callable[[Store, bytes], T], payload: bytes, store: Store) -> T:
    return work(store, payload)


def _work_for_the_parent(data_dir: Path) -> None:
    while True:
        work, payload = pickle.load(sys.stdin.buffer)
        try:
            with connect(data_dir / FILE_NAME) as database:
                database.execute("BEGIN")
                outcome = pickle.dumps(work(Store(database), payload))
        except Exception as error:
            outcome = pickle.dumps(error)
        sys.stdout.buffer.write(LENGTH.pack(len(outcome)) + outcome)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    # The child ends when its parent does, however that ends.
    with suppress(EOFError, KeyboardInterrupt, BrokenPipeError, pickle.UnpicklingError):
        _work_for_the_parent(Path(sys.argv[1]))
