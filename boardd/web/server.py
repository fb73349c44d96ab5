"""The HTTP server: its routes, and the checks that every request passes."""

import asyncio
import errno
import logging
import re
import socket
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from boardd.config.config import Config
from boardd.mqtt.gateway import Gateway
from boardd.protocol.errors import Refusal
from boardd.protocol.replies import Reply
from boardd.setup.boards import BoardManager
from boardd.web.api import BoardApi, reply_response
from boardd.web.catalogue import Catalogue
from boardd.web.competitions_api import CompetitionsApi
from boardd.web.connection_limit import ConnectionLimit
from boardd.web.effects import effect_routes
from boardd.web.entrants_api import entrant_routes
from boardd.web.guard import Guard, refusal
from boardd.web.metrics_api import METRICS_PATH, metrics_routes
from boardd.web.records_api import RecordsApi
from boardd.web.screens import ScreensApi
from boardd.web.setup_api import setup_routes
from boardd.web.wall import Wall

log = logging.getLogger(__name__)

PAGE_FOLDER = Path(__file__).with_name("page")
# Only these may be framed, by the sites that the owner lists.
DOCUMENTS = {"/": "index.html", "/strip": "strip.html"}
API_PREFIX = "/api/"
IDLE_SECONDS = 10

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; base-uri 'none'; "
    "form-action 'none'; require-trusted-types-for 'script'; "
    "connect-src 'self'"
)
# Only a host that is written like this can stand in a policy.
PLAIN_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")
HEADERS = {
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Server": "boardd",
}

GUARD = web.AppKey("guard", Guard)
MANAGER = web.AppKey("manager", BoardManager)


async def run_server(
    listener: socket.socket, config: Config, manager: BoardManager, gateway: Gateway
) -> None:
    """Serve on a bound socket until cancelled."""
    # aiohttp's log messages quote requests, and so would reveal tokens.
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)
    runner = web.AppRunner(
        _application(config, manager, gateway),
        access_log=None,
        keepalive_timeout=IDLE_SECONDS,
        shutdown_timeout=0.1,
        lingering_time=1,
        auto_decompress=False,
    )
    await runner.setup()
    server = runner.server
    assert server
    server.request_handler = partial(_check_expect, server.request_handler)
    loop = asyncio.get_running_loop()
    accepting = await loop.create_server(partial(ConnectionLimit, server), sock=listener)
    try:
        await asyncio.Event().wait()
    finally:
        accepting.close()
        await runner.cleanup()


def _application(config: Config, manager: BoardManager, gateway: Gateway) -> web.Application:
    app = web.Application(middlewares=[_check_access, _report_errors, _compress_files])
    guard = app[GUARD] = Guard(config.web, config.data_dir)
    app[MANAGER], boards = manager, manager.boards
    app.on_response_prepare.append(_add_headers)
    app.add_routes(BoardApi(boards, guard, Wall(config.mqtt), gateway.far_boards).routes())
    app.add_routes(RecordsApi(config.data_dir, boards.journal).routes())
    app.add_routes(CompetitionsApi(gateway.competitions, guard).routes())
    app.add_routes(setup_routes(config, manager, guard))
    app.add_routes(ScreensApi(config.web, config.data_dir, guard).routes())
    app.add_routes(Catalogue().routes())
    app.add_routes(entrant_routes())
    app.add_routes(effect_routes())
    app.add_routes(metrics_routes(boards, gateway))
    app.add_routes(web.get(path, _document) for path in DOCUMENTS)
    app.add_routes([web.static("/", PAGE_FOLDER)])
    return app


async def _document(request: web.Request) -> web.Response:
    """It has no ETag, so that no browser can keep it with an earlier list of sites."""
    body = await asyncio.to_thread((PAGE_FOLDER / DOCUMENTS[request.path]).read_bytes)
    return web.Response(body=body, content_type="text/html")


async def _check_expect(
    handler: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]], request: web.BaseRequest
) -> web.StreamResponse:
    """aiohttp answers `Expect` before any middleware runs, with a 500 if it is not UTF-8."""
    if not request.headers.get(hdrs.EXPECT, "").isascii():
        raise refusal(web.HTTPExpectationFailed, "`Expect` can only be 100-continue", "malformed")
    return await handler(request)


@web.middleware
async def _check_access(request: web.Request, handler: Handler) -> web.StreamResponse:
    request.app[GUARD].check_source(request)
    if request.path.startswith((API_PREFIX, METRICS_PATH)):
        request.app[GUARD].check_api_access(request)
    return await handler(request)


@web.middleware
async def _report_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except (web.HTTPException, ConnectionError):
        raise
    except Refusal as refused:
        return reply_response(Reply.refusing(None, refused))
    except Exception as error:
        if isinstance(error, OSError) and error.errno == errno.ENAMETOOLONG:
            # aiohttp's static route lets this through for a path that no file could have.
            raise web.HTTPNotFound from None
        log.exception("a request to the page's server failed")
        raise refusal(web.HTTPInternalServerError, repr(error), "internal") from None


@web.middleware
async def _compress_files(request: web.Request, handler: Handler) -> web.StreamResponse:
    response = await handler(request)
    if not request.path.startswith(API_PREFIX):
        response.headers.update({hdrs.CACHE_CONTROL: "no-cache", hdrs.VARY: "Accept-Encoding"})
        # aiohttp would compress a range too, and add a body to an answer that must have none.
        is_conditional = any(name.lower().startswith(("if-", "range")) for name in request.headers)
        if request.method == hdrs.METH_GET and not is_conditional:
            response.enable_compression()
    return response


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    # To an old TV's Chromium, 'self' does not cover a WebSocket to the same host.
    host = request.headers.get(hdrs.HOST, "")
    sockets = f" ws://{host} wss://{host}" if PLAIN_HOST.fullmatch(host) else ""
    sites = request.app[MANAGER].framed_by if request.path in DOCUMENTS else []
    ancestors = " ".join(sites) or "'none'"
    policy = f"frame-ancestors {ancestors}; {POLICY}{sockets}"
    response.headers.update(HEADERS | {"Content-Security-Policy": policy})
    response.headers.setdefault(hdrs.CACHE_CONTROL, "no-store")
