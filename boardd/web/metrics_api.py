"""The route that Prometheus scrapes."""

import asyncio
from importlib import import_module

from aiohttp import hdrs, web

from boardd.board.running import RunningBoards
from boardd.mqtt.gateway import Gateway
from boardd.web.guard import open_to

METRICS_PATH = "/metrics"


def metrics_routes(boards: RunningBoards, gateway: Gateway) -> list[web.RouteDef]:
    @open_to("watch")
    async def metrics(request: web.Request) -> web.Response:
        # The first import would hold up a dart, so it is done on a thread.
        await asyncio.to_thread(import_module, "boardd.web.metrics")
        from boardd.web.metrics import scrape

        body, content_type = scrape(boards, gateway, request.headers.get(hdrs.ACCEPT, ""))
        return web.Response(body=body, headers={hdrs.CONTENT_TYPE: content_type})

    return [web.get(METRICS_PATH, metrics)]
