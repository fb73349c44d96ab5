"""Reads a pasted list of entrants, so that the owner sees the names before the draw."""

from aiohttp import web

from boardd.protocol.models import Input
from boardd.web.api import read_input


class PastedList(Input):
    text: str
    in_pairs: bool = False


def entrant_routes() -> list[web.RouteDef]:
    return [web.post("/api/entrants", _read)]


async def _read(request: web.Request) -> web.Response:
    from boardd.engine.competition.entrant_list import read_names

    pasted = await read_input(request, PastedList)
    return web.json_response({"names": read_names(pasted.text, pasted.in_pairs)})
