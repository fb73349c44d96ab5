"""The HTTP server behind the door."""

import asyncio
import logging
import socket
from collections import Counter
from collections.abc import Sequence
from typing import Self

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from boardd.board.board import Board
from boardd.config.config import Config
from boardd.protocol.commands import Reply
from boardd.protocol.errors import Refusal
from boardd.web.api import BoardApi, reply_response
from boardd.web.assets import asset_routes
from boardd.web.guard import TOO_FAST, Guard, refusal
from boardd.web.records_api import RecordsApi
from boardd.web.wall import Wall

MOST_CONNECTIONS = 512
MOST_FROM_ONE_ADDRESS = 128
IDLE_SECONDS = 10
# What the kernel holds for a stalled page.
SEND_BUFFER_BYTES = 64 * 1024
NO_TOKEN = "this needs a valid token; `boardd pair` prints the links"

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Server": "boardd",
}

log = logging.getLogger(__name__)


class Site:
    def __init__(self, config: Config, boards: Sequence[Board], files: list[web.RouteDef]) -> None:
        self._guard = Guard(config.web, config.data_dir)
        self._addresses: dict[web.RequestHandler, str] = {}
        self._silent: set[web.RequestHandler] = set()
        app = web.Application(middlewares=[self._check])
        app.on_response_prepare.append(_add_headers)
        app.add_routes([*files, *BoardApi(boards, self._guard, Wall(config.mqtt)).routes()])
        app.add_routes(RecordsApi(config.data_dir, boards[0].journal, self._guard).routes())
        # aiohttp's complaints quote requests, and so tokens.
        logging.getLogger("aiohttp").setLevel(logging.CRITICAL)
        self._runner = web.AppRunner(
            app,
            access_log=None,
            keepalive_timeout=IDLE_SECONDS,
            shutdown_timeout=0.1,
            lingering_time=1,
            auto_decompress=False,
        )

    @classmethod
    async def open(cls, config: Config, boards: Sequence[Board], catalogue: bytes) -> Self:
        site = cls(config, boards, await asyncio.to_thread(asset_routes, catalogue))
        await site._runner.setup()
        return site

    async def close(self) -> None:
        await self._runner.cleanup()

    async def admit(self, visitor: socket.socket, address: str) -> None:
        loop, server = asyncio.get_running_loop(), self._runner.server
        assert server
        self._addresses = {each: at for each, at in self._addresses.items() if each.transport}
        present = Counter(self._addresses.values())
        if present.total() >= MOST_CONNECTIONS or present[address] >= MOST_FROM_ONE_ADDRESS:
            visitor.close()
            return
        visitor.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
        _, connection = await loop.connect_accepted_socket(server, visitor)
        self._addresses[connection] = address
        self._silent.add(connection)
        loop.call_later(IDLE_SECONDS, self._drop_if_silent, connection)

    def _drop_if_silent(self, connection: web.RequestHandler) -> None:
        if connection in self._silent:
            self._silent.remove(connection)
            connection.force_close()

    @web.middleware
    async def _check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        guard = self._guard
        self._silent.discard(request.protocol)
        guard.check_source(request)
        if request.path.startswith("/api/"):
            if not guard.allows(request.remote):
                raise refusal(web.HTTPTooManyRequests, TOO_FAST, "busy")
            is_anonymous = hdrs.AUTHORIZATION not in request.headers
            if not guard.role_of(request) or (request.method == "POST" and is_anonymous):
                raise refusal(web.HTTPUnauthorized, NO_TOKEN)
        try:
            return await handler(request)
        except (web.HTTPException, OSError):
            raise
        except Refusal as refused:
            return reply_response(Reply.refusing(None, refused))
        except Exception as error:
            log.exception("the page's server failed")
            raise refusal(web.HTTPInternalServerError, repr(error), "internal") from None


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    response.headers.setdefault(hdrs.CACHE_CONTROL, "no-store")
