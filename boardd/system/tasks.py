"""Ending tasks for certain."""

import asyncio
from collections.abc import Sequence

CANCEL_AGAIN_SECONDS = 4


async def stop_all(tasks: Sequence[asyncio.Task[None]]) -> None:
    # More than once if need be: a library that is timing a call can swallow a cancellation.
    while not all(task.done() for task in tasks):
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=CANCEL_AGAIN_SECONDS)
