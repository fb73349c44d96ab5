"""`catalogue.json`, which describes the games and the board to the page."""

import asyncio
import json
from typing import Any

from aiohttp import web

from boardd.engine.game import Game
from boardd.engine.session.set_up import read_options
from boardd.plugins import GAMES, STARTABLE, summary_of
from boardd.protocol import geometry
from boardd.protocol.models import Json
from boardd.protocol.schemas import form_schema
from boardd.web.plugin_pictures import PluginPictures


class Catalogue:
    """It is built once, when a page first asks, and on a thread, since it imports every game."""

    def __init__(self) -> None:
        self._building: asyncio.Task[str] | None = None
        self._pictures = PluginPictures()

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/catalogue.json", self._get), *self._pictures.routes()]

    async def _get(self, request: web.Request) -> web.Response:
        self._building = self._building or asyncio.create_task(asyncio.to_thread(self._build))
        return web.json_response(text=await asyncio.shield(self._building))

    def _build(self) -> str:
        rings = dict(zip(geometry.RINGS, geometry.EDGES, strict=True))
        board = {"numbers": geometry.CLOCKWISE, "rings": rings}
        return json.dumps({"games": STARTABLE.map_working(self._entry), "board": board})

    def _entry(self, name: str, game: type[Game[Any]]) -> Any:
        """Raise for an entry that a browser could not parse, such as one with a set or a NaN."""
        entry = _describe(name, game) | {"picture": self._pictures.add(name, game)}
        return json.loads(json.dumps(entry, allow_nan=False))


def _variants(game: type[Game[Any]], title: str) -> dict[str, str]:
    """Return the presets that people know as games of their own, such as Tactics, by title."""
    titles = {
        game.title_for(read_options(GAMES, game, options)): preset
        for preset, options in game.presets.items()
    }
    # A number, such as 501, is no name to look for.
    return {k: v for k, v in titles.items() if k and k != title and not k.isdigit()}


def _describe(name: str, game: type[Game[Any]]) -> Json:
    summary = summary_of(game)
    how_to_play = (game.__doc__ or "").partition(summary)[2] if summary else ""
    title = game.title or name.replace("-", " ").title()
    return {
        "title": title,
        "summary": summary,
        "how_to_play": " ".join(how_to_play.split()),
        "sides": [game.min_sides, game.max_sides],
        "options": form_schema(game.options_model),
        "presets": game.presets,
        "variants": _variants(game, title),
        "handicap": game.handicap,
        "has_zones": game.zones is not Game.zones,
        "has_actions": bool(game.actions),
        "legend": game.legend,
        "awards": game.known_awards(),
    }
