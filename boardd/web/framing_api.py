"""The set-up's routes that list, add and remove the sites that may frame the scoreboard."""

from aiohttp import web

from boardd.config.origins import Origin
from boardd.protocol.models import Input
from boardd.setup.boards import BoardManager
from boardd.web.api import read_input


class Change(Input):
    site: Origin
    allowed: bool


class FramingApi:
    def __init__(self, manager: BoardManager) -> None:
        self._manager = manager

    def routes(self) -> list[web.RouteDef]:
        return [web.get("framing", self._list), web.post("framing", self._change)]

    async def _list(self, request: web.Request) -> web.Response:
        in_file = self._manager.config.web.framed_by
        return web.json_response(
            [{"site": site, "is_in_file": site in in_file} for site in self._manager.framed_by]
        )

    async def _change(self, request: web.Request) -> web.Response:
        change = await read_input(request, Change)
        await self._manager.allow_framing(change.site, change.allowed)
        return await self._list(request)
