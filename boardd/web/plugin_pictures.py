"""Serves the pictures that plugins ship: a JavaScript module each, and perhaps a style sheet."""

import inspect
import logging
from pathlib import Path
from typing import Any
from urllib.parse import quote

from aiohttp import web

from boardd.engine.game import Game

log = logging.getLogger(__name__)

# A plugin's module imports `../toolkit.js`, so it must be served from one folder below that.
FOLDER = "pictures/plugins"


class PluginPictures:
    """This serves only the files of the games that were added, and nothing else beside them."""

    def __init__(self) -> None:
        self._files: dict[str, Path] = {}

    def routes(self) -> list[web.RouteDef]:
        return [web.get(f"/{FOLDER}/{{file}}", self._get)]

    def add(self, name: str, game: type[Game[Any]]) -> dict[str, str] | None:
        """Serve the game's picture, and return its addresses. Return None if it has none."""
        if game.picture is None:
            return None
        module = _module_of(game)
        if not module:
            log.error(
                "the game %s gets the plain picture: %r is not a .js file beside its module",
                name,
                game.picture,
            )
            return None
        addresses = {}
        for kind, path in (("module", module), ("style", module.with_suffix(".css"))):
            if path.is_file():
                self._files[name + path.suffix] = path
                addresses[kind] = f"{FOLDER}/{quote(name, safe='')}{path.suffix}"
        return addresses

    async def _get(self, request: web.Request) -> web.FileResponse:
        if path := self._files.get(request.match_info["file"]):
            return web.FileResponse(path)
        raise web.HTTPNotFound


def _module_of(game: type[Game[Any]]) -> Path | None:
    # A subclass in another package inherits the picture from where its parent keeps it.
    owner = next(base for base in game.__mro__ if "picture" in vars(base))
    path = Path(inspect.getfile(owner)).parent / str(game.picture)
    return path if path.suffix == ".js" and path.is_file() else None
