"""Cancels tasks, and waits until they have ended."""

import asyncio
from collections.abc import Sequence

CANCEL_AGAIN_SECONDS = 4


async def stop_all(tasks: Sequence[asyncio.Task[None]]) -> None:
    # A library that is timing a call can swallow a cancellation, so it is repeated.
    while not all(task.done() for task in tasks):
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=CANCEL_AGAIN_SECONDS)
