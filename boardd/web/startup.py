"""Starts the HTTP server without holding up play.

A Pi needs seconds to import aiohttp, so that is done on a thread, after the first states are out.
The port is bound before that, so that an early request waits instead of being refused.
"""

import asyncio
import logging
import socket
from contextlib import suppress
from importlib import import_module

from boardd.config.config import Config, WebSettings
from boardd.mqtt.gateway import Gateway
from boardd.setup.boards import BoardManager
from boardd.system.markers import marked, page_marker

log = logging.getLogger(__name__)

RETRY_SECONDS = 2
# A broker that does not answer delays the page by no more than this.
WAIT_FOR_BROKER_SECONDS = 1
# Left alone, Linux keeps megabytes for a stalled page, which would then replay hundreds of states.
SEND_BUFFER_BYTES = 64 * 1024


async def serve_page(config: Config, manager: BoardManager, gateway: Gateway) -> None:
    """Serve until cancelled. If the server fails, that is logged and play goes on."""
    marker = page_marker(config.data_dir, config.web.port)
    with await _bind(config.web) as listener, marked(marker):
        with suppress(TimeoutError):
            async with asyncio.timeout(WAIT_FOR_BROKER_SECONDS):
                await gateway.has_tried.wait()
        try:
            await asyncio.to_thread(import_module, "boardd.web.server")
            from boardd.web.server import run_server

            await run_server(listener, config, manager, gateway)
        except Exception:
            log.exception("the page's server has stopped; play goes on")


async def _bind(web: WebSettings) -> socket.socket:
    """Try again until the port is free."""
    family = socket.AF_INET6 if web.host.version == 6 else socket.AF_INET
    has_failed = False
    while True:
        try:
            listener = socket.create_server(
                (str(web.host), web.port),
                family=family,
                dualstack_ipv6=web.host.version == 6 and web.host.is_unspecified,
            )
        except (OSError, ValueError) as error:
            if not has_failed:
                log.error("no page on %s (%s); change `listen` under [web]", web.listen, error)
            has_failed = True
            await asyncio.sleep(RETRY_SECONDS)
        else:
            # Connections inherit this as they arrive, which can be before the server has loaded.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
            log.info("the page is on http://%s; `boardd pair` prints its links", web.listen)
            return listener
