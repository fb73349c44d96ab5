"""The life of a page's WebSocket."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, Protocol

from aiohttp import WSCloseCode, web

from boardd.protocol.commands import MAX_COMMAND_BYTES
from boardd.web.guard import Guard, refusal

PROTOCOL = "boardd"
PING_SECONDS = 20
RECHECK_SECONDS = 1
# A browser hides pings from its page, which would not notice a dead link.
QUIET_SECONDS = 5


class Feed(Protocol):
    socket: web.WebSocketResponse

    def nudge(self) -> None: ...

    async def send_all(self) -> None: ...


async def open_socket(request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(
        protocols=[PROTOCOL],
        heartbeat=PING_SECONDS,
        # Enough over the limit for a command that is too large to be told so.
        max_msg_size=2 * MAX_COMMAND_BYTES,
        compress=False,
        timeout=1,
    )
    try:
        await socket.prepare(request)
    except ValueError:
        # aiohttp refuses most bad handshakes itself, but not those with more than ASCII in them.
        raise refusal(web.HTTPBadRequest, "this is no WebSocket handshake", "malformed") from None
    return socket


async def converse(
    request: web.Request, guard: Guard, feed: Feed, reading: Coroutine[Any, Any, object]
) -> None:
    """Until the page goes, or its token does."""
    jobs = feed.send_all(), reading, _keep(request, guard, feed)
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    with suppress(TimeoutError):
        async with asyncio.timeout(RECHECK_SECONDS):
            await feed.socket.close(code=WSCloseCode.POLICY_VIOLATION)
    # Closing would wait for ever to send what a stalled page has not read.
    if request.transport:
        request.transport.abort()


async def _keep(request: web.Request, guard: Guard, feed: Feed) -> None:
    while True:
        for _ in range(QUIET_SECONDS // RECHECK_SECONDS):
            await asyncio.sleep(RECHECK_SECONDS)
            if feed.socket.closed or not guard.role_of(request):
                return
        feed.nudge()
