"""Carries a calibration or a test of beds, which lasts for as long as its page's socket."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, get_args

from aiohttp import web

from boardd.protocol.models import Json
from boardd.setup.calibrator import Action
from boardd.setup.page_dialogues import PageDialogue
from boardd.web.guard import Guard
from boardd.web.sockets import open_socket, serve_socket


class _LatestView:
    """Sends only the latest view, so that a stalled page builds no queue."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.socket = socket
        self._view: Json = {}
        self._due = asyncio.Event()

    def show(self, view: Json) -> None:
        self._view = view
        self.wake()

    def wake(self) -> None:
        self._due.set()

    async def send_updates(self) -> None:
        with suppress(OSError):
            while await self._due.wait():
                self._due.clear()
                await self.socket.send_json(self._view)


async def serve_dialogue(
    request: web.Request, guard: Guard, begin: Callable[[Callable[[Json], None]], PageDialogue[Any]]
) -> web.WebSocketResponse:
    feed = _LatestView(await open_socket(request))
    dialogue = begin(feed.show)

    async def take_actions() -> None:
        async for message in feed.socket:
            if message.data in get_args(Action):
                dialogue.act(message.data)

    running = asyncio.create_task(dialogue.run())
    try:
        await serve_socket(request, guard, feed, take_actions())
    finally:
        dialogue.leave()
        await running
    return feed.socket
