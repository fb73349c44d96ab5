"""Gathers the routes under `/api/setup/`, and keeps every one of them for the owner."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from aiohttp import web

from boardd.config.config import Config
from boardd.setup.boards import BoardManager
from boardd.web.backup_api import BackupApi
from boardd.web.boards_api import BoardsApi
from boardd.web.framing_api import FramingApi
from boardd.web.guard import Guard, refusal
from boardd.web.health_api import HealthApi
from boardd.web.links_api import LinksApi
from boardd.web.sharing_api import SharingApi

PREFIX = "/api/setup/"
NOT_THE_OWNER = "only the owner's link opens the set-up"


def setup_routes(config: Config, manager: BoardManager, guard: Guard) -> list[web.RouteDef]:
    # Each section gives its routes by their paths under the prefix.
    routes: list[web.RouteDef] = [
        *LinksApi(config.data_dir, guard).routes(),
        *HealthApi(manager).routes(),
        *BackupApi(manager).routes(),
        *FramingApi(manager).routes(),
        *SharingApi(manager).routes(),
        *BoardsApi(manager, guard).routes(),
    ]
    return [
        web.route(each.method, PREFIX + each.path, partial(_as_owner, guard, each.handler))
        for each in routes
    ]


async def _as_owner(
    guard: Guard, handler: Callable[[web.Request], Awaitable[Any]], request: web.Request
) -> Any:
    if guard.role_of(request) != "control":
        raise refusal(web.HTTPForbidden, NOT_THE_OWNER)
    return await handler(request)
