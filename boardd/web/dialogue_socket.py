"""Carries a calibration or a test of beds, which lasts for as long as its page's socket."""

import asyncio
from collections.abc import Callable
from typing import Any, get_args

from aiohttp import web

from boardd.protocol.models import Json
from boardd.setup.calibrator import Action
from boardd.setup.page_dialogues import PageDialogue
from boardd.web.guard import Guard
from boardd.web.sockets import Feed, open_socket, serve_socket


class _LatestView(Feed):
    def __init__(self, socket: web.WebSocketResponse) -> None:
        super().__init__(socket)
        self._view: Json = {}

    def show(self, view: Json) -> None:
        self._view = view
        self.wake()

    async def _send_update(self) -> None:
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
