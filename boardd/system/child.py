"""Runs a module in a child process, so that the memory that it takes is freed afterwards."""

import asyncio
import os
import sys
from contextlib import suppress

from boardd.protocol.errors import BoarddError

LONGEST_SECONDS = 120


async def output_of(module: str, *arguments: str) -> bytes:
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", module, *arguments),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_SECONDS):
                output, _ = await child.communicate()
            if child.returncode == 0:
                return output
        raise BoarddError(f"{module} failed; the log says why")
    finally:
        with suppress(ProcessLookupError):
            child.kill()
