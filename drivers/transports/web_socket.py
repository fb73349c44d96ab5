"""A transport for a service that gives its state over HTTP and its changes over a WebSocket."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus

import aiohttp

from boardd.drivers.link import BoardUnavailable, Link, Write, no_writing

ANSWER_SECONDS = 5
# An idle socket is silent, so only a ping shows that the other end has lost power.
PING_SECONDS = 10
MAX_MESSAGE_BYTES = 1024 * 1024


class WebSocket:
    def __init__(self, origin: str, state_path: str, socket_path: str) -> None:
        self._origin = origin
        self._state_path = state_path
        self._socket_path = socket_path

    @asynccontextmanager
    async def open(self, link: Link) -> AsyncIterator[Write]:
        timeout = aiohttp.ClientTimeout(ANSWER_SECONDS)
        try:
            async with aiohttp.ClientSession(self._origin, timeout=timeout) as session:
                await self._fetch_state(session, link)
                async with session.ws_connect(
                    self._socket_path, heartbeat=PING_SECONDS, max_msg_size=MAX_MESSAGE_BYTES
                ) as socket:
                    with link.alongside(self._listen(socket, link)):
                        yield no_writing
        except (aiohttp.ClientError, TimeoutError) as error:
            cause = str(error) or "no answer"
            raise BoardUnavailable(f"cannot reach {self._origin} ({cause})") from None

    async def _fetch_state(self, session: aiohttp.ClientSession, link: Link) -> None:
        async with session.get(self._state_path, allow_redirects=False) as response:
            if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
                response.raise_for_status()
            body = b""
            async for chunk in response.content.iter_any():
                if len(body := body + chunk) > MAX_MESSAGE_BYTES:
                    return
            if response.ok:
                link.receive(body)

    async def _listen(self, socket: aiohttp.ClientWebSocketResponse, link: Link) -> None:
        async for message in socket:
            if message.type is aiohttp.WSMsgType.TEXT:
                link.receive(message.data.encode())
        raise BoardUnavailable(f"{self._origin} has gone")
