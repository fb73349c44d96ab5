"""A limit on open connections, which aiohttp does not have."""

import asyncio

from aiohttp import web

MOST_CONNECTIONS = 512
MOST_FROM_ONE_ADDRESS = 128


class ConnectionLimit(asyncio.Protocol):
    """Hands a new connection to aiohttp's server, or closes it if too many are open."""

    def __init__(self, server: web.Server) -> None:
        self._server = server

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        peers = [_peer(each.transport) for each in self._server.connections if each.transport]
        if len(peers) >= MOST_CONNECTIONS or peers.count(_peer(transport)) >= MOST_FROM_ONE_ADDRESS:
            transport.close()
            return
        handler = self._server()
        transport.set_protocol(handler)
        handler.connection_made(transport)


def _peer(transport: asyncio.BaseTransport) -> str | None:
    """Return the other end's address, or None if it has already gone."""
    peer = transport.get_extra_info("peername")
    return peer[0] if peer else None
