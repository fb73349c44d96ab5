"""The page's files and what it needs to know of the games, compressed once and kept in memory."""

import gzip
import hashlib
import json
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from aiohttp import hdrs, web

from boardd.engine.game import Game
from boardd.plugins import GAMES, summary_of
from boardd.protocol import geometry
from boardd.protocol.errors import BoarddError
from boardd.protocol.models import Json

TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


class Asset(NamedTuple):
    content_type: str
    plain: bytes
    packed: bytes
    etag: str

    async def serve(self, request: web.Request) -> web.Response:
        headers = {
            hdrs.ETAG: self.etag,
            hdrs.CACHE_CONTROL: "no-cache",
            hdrs.VARY: "Accept-Encoding",
        }
        if request.headers.get(hdrs.IF_NONE_MATCH) == self.etag:
            return web.Response(status=304, headers=headers)
        is_packed = "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, "")
        if is_packed:
            headers[hdrs.CONTENT_ENCODING] = "gzip"
        body = self.packed if is_packed else self.plain
        return web.Response(
            body=body, headers=headers, content_type=self.content_type, charset="utf-8"
        )


def asset_routes() -> list[web.RouteDef]:
    """Blocks."""
    folder = Path(str(files("boardd.web") / "page"))
    contents = {
        path.relative_to(folder): path.read_bytes()
        for path in folder.rglob("*")
        if path.suffix in TYPES
    }
    contents[Path("catalogue.json")] = json.dumps(_catalogue()).encode()
    return [
        web.get(f"/{path}".removesuffix("index.html"), _asset(path, data).serve)
        for path, data in contents.items()
    ]


def _asset(path: Path, data: bytes) -> Asset:
    etag = f'W/"{hashlib.sha256(data).hexdigest()[:16]}"'
    return Asset(TYPES[path.suffix], data, gzip.compress(data), etag)


def _catalogue() -> Json:
    games = {}
    for name in GAMES:
        # A broken plugin is only left out.
        with suppress(BoarddError):
            games[name] = _describe(name, GAMES[name])
    rings = dict(zip(geometry.RINGS, geometry.EDGES, strict=True))
    return {"games": games, "board": {"numbers": geometry.CLOCKWISE, "rings": rings}}


def _describe(name: str, game: type[Game[Any]]) -> Json:
    summary = summary_of(game)
    how_to_play = (game.__doc__ or "").partition(summary)[2] if summary else ""
    return {
        "title": game.title or name.replace("-", " ").title(),
        "summary": summary,
        "how_to_play": " ".join(how_to_play.split()),
        "sides": [game.min_sides, game.max_sides],
        "options": game.options_model.model_json_schema(),
        "presets": game.presets,
        "handicap": game.handicap,
        "legend": game.legend,
    }
