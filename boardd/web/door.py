"""The listening socket. aiohttp is loaded for the first visitor, so an unused page is free."""

import asyncio
import logging
import os
import socket
from collections.abc import Sequence
from typing import TYPE_CHECKING

from boardd.board.board import Board
from boardd.config.config import Config
from boardd.system.child import output_of

if TYPE_CHECKING:
    from boardd.web.site import Site

log = logging.getLogger(__name__)

RETRY_SECONDS = 2
AUTHORITIES = "SSL_CERT_FILE"


async def serve_page(config: Config, boards: Sequence[Board]) -> None:
    """Until cancelled. Play goes on whatever becomes of it."""
    site: Site | None = None
    loop = asyncio.get_running_loop()
    with await _listen(config) as door:
        try:
            while True:
                try:
                    visitor, (address, *_) = await loop.sock_accept(door)
                    site = site or await _open_site(config, boards)
                    await site.admit(visitor, address)
                except Exception as error:
                    level = logging.DEBUG if isinstance(error, OSError) else logging.ERROR
                    log.log(level, "a visitor to the page was lost: %r", error)
                    await asyncio.sleep(0.1)
        finally:
            if site:
                await site.close()


async def _open_site(config: Config, boards: Sequence[Board]) -> "Site":
    loading = asyncio.to_thread(_import_site)
    site, catalogue = await asyncio.gather(loading, output_of("boardd.web.catalogue"))
    return await site.open(config, boards, catalogue)


def _import_site() -> "type[Site]":
    # For a client that the page never uses, aiohttp would load every certificate authority twice:
    # 2 MiB. OpenSSL can still look each one up in the system's folder.
    usual = os.environ.get(AUTHORITIES)
    os.environ[AUTHORITIES] = os.devnull
    try:
        from boardd.web.site import Site
    finally:
        del os.environ[AUTHORITIES]
        os.environ.update({AUTHORITIES: usual} if usual else {})
    return Site


async def _listen(config: Config) -> socket.socket:
    web, has_failed = config.web, False
    family = socket.AF_INET6 if web.host.version == 6 else socket.AF_INET
    while True:
        try:
            door = socket.create_server(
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
            door.setblocking(False)
            log.info("the page is on http://%s; `boardd pair` prints its links", web.listen)
            return door
