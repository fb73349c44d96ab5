"""Runs work in a child process, so that it delays no dart and its memory is freed afterwards."""

import asyncio
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from typing import TypeVar

from boardd.protocol.errors import BoarddError

T = TypeVar("T")

LONGEST_SECONDS = 120
LOWEST_PRIORITY = 19


async def output_of(
    module: str, *arguments: str, given: bytes = b"", seconds: float = LONGEST_SECONDS
) -> bytes:
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", module, *arguments),
        stdin=asyncio.subprocess.PIPE if given else asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
    try:
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, LOWEST_PRIORITY)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                output, _ = await child.communicate(given or None)
            if child.returncode == 0:
                return output
        raise BoarddError(f"{module} failed; the log says why")
    finally:
        with suppress(ProcessLookupError):
            child.kill()


async def call_in_child(work: Callable[[], T], seconds: float = LONGEST_SECONDS) -> T:
    """Return what `work` returns, or raise its `BoarddError`. It must be fit to pickle."""
    output = await output_of(__name__, given=pickle.dumps(work), seconds=seconds)
    outcome: T | BoarddError = pickle.loads(output)
    if isinstance(outcome, BoarddError):
        raise outcome
    return outcome


def _work_for_the_parent() -> None:
    try:
        with redirect_stdout(sys.stderr):
            outcome = pickle.load(sys.stdin.buffer)()
    except BoarddError as error:
        # A subclass may take other arguments, with which it could not be unpickled.
        outcome = BoarddError(str(error))
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _work_for_the_parent()
