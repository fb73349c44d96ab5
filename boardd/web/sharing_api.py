"""The set-up's route that says how the sharing of records stands, and turns it on and off."""

from aiohttp import web

from boardd.protocol.models import Input
from boardd.protocol.status import sharing_in_words
from boardd.setup.boards import BoardManager
from boardd.web.api import read_input


class Switch(Input):
    enabled: bool


class SharingApi:
    def __init__(self, manager: BoardManager) -> None:
        self._manager = manager

    def routes(self) -> list[web.RouteDef]:
        return [web.get("sharing", self._describe), web.post("sharing", self._switch)]

    async def _describe(self, request: web.Request) -> web.Response:
        manager = self._manager
        standing = next((board.status.health.sharing for board in manager.boards), None)
        return web.json_response(
            {
                "enabled": manager.shares_records,
                "is_in_file": manager.config.sharing.enabled is not None,
                "standing": sharing_in_words(standing),
                "fault": standing and standing.fault,
            }
        )

    async def _switch(self, request: web.Request) -> web.Response:
        await self._manager.share_records((await read_input(request, Switch)).enabled)
        return await self._describe(request)
