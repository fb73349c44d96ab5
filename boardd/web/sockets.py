"""Opens a page's WebSocket, keeps it alive, and closes it when its token is revoked."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from aiohttp import WSCloseCode, web

from boardd.protocol.commands import MAX_COMMAND_BYTES
from boardd.web.guard import Guard, refusal

PROTOCOL = "boardd"
PING_SECONDS = 20
RECHECK_SECONDS = 1
# A browser hides pings from its page, so the page needs a message this often to see a dead link.
QUIET_SECONDS = 5


class Feed(ABC):
    """Sends one page its updates.

    Each message is made only when the last has gone, so a stalled page builds no queue.
    """

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.socket = socket
        self._due = asyncio.Event()

    def wake(self) -> None:
        """Have a message sent, even if nothing has changed."""
        self._due.set()

    async def send_updates(self) -> None:
        """Send messages until the socket fails."""
        with suppress(OSError):
            while await self._due.wait():
                self._due.clear()
                await self._send_update()

    @abstractmethod
    async def _send_update(self) -> None:
        """Send what has changed since the last message."""


async def open_socket(request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(
        protocols=[PROTOCOL],
        heartbeat=PING_SECONDS,
        # This is over the limit, so that a command that is too large gets a reply that says so.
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


async def serve_socket(
    request: web.Request, guard: Guard, feed: Feed, *jobs: Coroutine[Any, Any, object]
) -> None:
    """Send until the page disconnects, its token is revoked, or a job, such as reading, ends."""
    jobs = feed.send_updates(), *jobs, _keep_alive(request, guard, feed)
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


async def _keep_alive(request: web.Request, guard: Guard, feed: Feed) -> None:
    while True:
        for _ in range(QUIET_SECONDS // RECHECK_SECONDS):
            await asyncio.sleep(RECHECK_SECONDS)
            if feed.socket.closed or not guard.role_of(request):
                return
        feed.wake()
