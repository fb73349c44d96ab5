"""The set-up's routes for links: show each with its QR code, revoke it, and set its reach."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

from aiohttp import web
from pydantic import StringConstraints

from boardd.protocol.errors import BoarddError, Refusal
from boardd.protocol.models import Input, Json
from boardd.system.tokens import ROLES, Role, Tokens, load_tokens, set_serves_venue
from boardd.web.api import read_input
from boardd.web.guard import Guard
from boardd.web.links import link_to, qr_rows


class Revocation(Input):
    link: Role | Literal["all"]
    # The page makes this up and keeps it first, so that a lost answer does not lock the owner out.
    owner_token: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}$")] | None = None


class Reach(Input):
    serves_venue: bool


class LinksApi:
    def __init__(self, data_dir: Path, guard: Guard) -> None:
        self._data_dir = data_dir
        self._guard = guard

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("links", self._list),
            web.post("links/revoke", self._revoke),
            web.post("links/venue", self._set_reach),
        ]

    async def _list(self, request: web.Request) -> web.Response:
        return await self._answer(request, await self._tokens())

    async def _revoke(self, request: web.Request) -> web.Response:
        asked = await read_input(request, Revocation)
        if asked.owner_token and (await self._tokens()).role_of(asked.owner_token):
            raise Refusal("that token is in use already", "invalid", field="owner_token")
        renew = tuple(role for role in ROLES if asked.link in (role, "all"))
        return await self._answer(
            request, await self._tokens(load_tokens, renew, asked.owner_token)
        )

    async def _set_reach(self, request: web.Request) -> web.Response:
        asked = await read_input(request, Reach)
        return await self._answer(request, await self._tokens(set_serves_venue, asked.serves_venue))

    async def _tokens(self, use: Callable[..., Tokens] = load_tokens, *arguments: object) -> Tokens:
        try:
            return await asyncio.to_thread(use, self._data_dir, *arguments)
        except BoarddError as error:
            raise Refusal(f"nothing was changed: {error}", "internal") from None

    async def _answer(self, request: web.Request, tokens: Tokens) -> web.Response:
        origin = await self._guard.origin_for_phones(request)
        links = await asyncio.to_thread(_links, origin or f"http://{request.host}", tokens)
        return web.json_response(
            {"links": links, "is_local": not origin, "serves_venue": tokens.serves_venue}
        )


def _links(origin: str, tokens: Tokens) -> Json:
    urls = {role: link_to(origin, getattr(tokens, role)) for role in ROLES}
    return {role: {"url": url, "qr": qr_rows(url)} for role, url in urls.items()}
