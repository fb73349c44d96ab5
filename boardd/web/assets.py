"""The page's files, compressed once and kept in memory."""

import gzip
import zlib
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from aiohttp import hdrs, web

CATALOGUE = Path("catalogue.json")
TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


class Asset(NamedTuple):
    content_type: str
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
        body = self.packed if is_packed else gzip.decompress(self.packed)
        return web.Response(
            body=body, headers=headers, content_type=self.content_type, charset="utf-8"
        )


def asset_routes(catalogue: bytes) -> list[web.RouteDef]:
    """Blocks."""
    folder = Path(str(files("boardd.web") / "page"))
    assets = {
        path.relative_to(folder): _asset(path, path.read_bytes())
        for path in folder.rglob("*")
        if path.suffix in TYPES
    }
    assets[CATALOGUE] = _asset(CATALOGUE, catalogue)
    return [
        web.get(f"/{path}".removesuffix("index.html"), asset.serve)
        for path, asset in assets.items()
    ]


def _asset(path: Path, data: bytes) -> Asset:
    etag = f'W/"{zlib.crc32(data):08x}"'
    return Asset(TYPES[path.suffix], gzip.compress(data), etag)
