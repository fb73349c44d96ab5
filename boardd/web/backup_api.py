"""The set-up's routes for backups: download one, and restore one after asking."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated

from aiohttp import web
from pydantic import Field, StringConstraints

from boardd.protocol.errors import Refusal
from boardd.protocol.models import Input
from boardd.setup.boards import BoardManager
from boardd.setup.transfers import Transfers
from boardd.storage.backups import dated_name
from boardd.storage.restore import is_restore_due
from boardd.storage.staging import HEADER_BYTES, Staged, contents_of
from boardd.web.api import read_input
from boardd.web.health_api import as_attachment

PIECE_BYTES = 512 * 1024
# An upload that brings less than a piece in this time has stalled.
PIECE_SECONDS = 60


class Upload(Input):
    header: Annotated[str, StringConstraints(pattern=r"^([0-9a-f]{2})*$")]
    size: int = Field(ge=0)


class Choice(Input):
    id: str


class Ticket(Input):
    ticket: str


class BackupApi:
    def __init__(self, manager: BoardManager) -> None:
        self._manager = manager
        self._transfers = Transfers(manager.config)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("backups", self._list),
            web.get("backup", self._download),
            web.post("restore/check", self._check),
            web.post("restore/upload", self._upload),
            web.post("restore/choose", self._choose),
            web.post("restore/confirm", self._confirm),
            web.post("restore/cancel", self._cancel),
        ]

    async def _list(self, request: web.Request) -> web.Response:
        # This comes first, so that a list from before the restore never says that it is over.
        is_restoring = await asyncio.to_thread(is_restore_due, self._manager.config.data_dir)
        copies = [
            {"id": name, "kind": copy.kind, "time": copy.time, "size": copy.size}
            for name, copy in (await self._transfers.copies()).items()
        ]
        return web.json_response({"copies": copies, "is_restoring": is_restoring})

    async def _download(self, request: web.Request) -> web.Response:
        file = await self._transfers.new_backup()
        return web.Response(body=file, headers=as_attachment(dated_name()))

    async def _check(self, request: web.Request) -> web.Response:
        """A browser reads no answer until it has sent the whole file, so the page asks first."""
        upload = await read_input(request, Upload)
        await self._transfers.check_upload(bytes.fromhex(upload.header), upload.size)
        return web.json_response({})

    async def _upload(self, request: web.Request) -> web.Response:
        if (size := request.content_length) is None:
            raise Refusal("an upload must give its Content-Length", "malformed")
        header = await _read(request, min(size, HEADER_BYTES)) if size else b""
        await self._transfers.check_upload(header, size)

        async def pieces() -> AsyncIterator[bytes]:
            yield header
            for start in range(len(header), size, PIECE_BYTES):
                yield await _read(request, min(PIECE_BYTES, size - start))

        return await self._ask(*await self._transfers.stage_upload(self._manager.config, pieces()))

    async def _choose(self, request: web.Request) -> web.Response:
        chosen = (await read_input(request, Choice)).id
        return await self._ask(*await self._transfers.stage_copy(self._manager.config, chosen))

    async def _ask(self, ticket: str, staged: Staged) -> web.Response:
        boards = self._manager.boards
        today = await boards.journal.call(contents_of)
        playing = [each.name for each in boards if each.state.phase not in ("idle", "finished")]
        return web.json_response(
            {
                "ticket": ticket,
                "backup": staged.contents._asdict() | {"boards": staged.boards},
                "today": today._asdict() | {"boards": list(self._manager.stored.boards)},
                "settings_fault": staged.settings_fault,
                "playing": playing,
            }
        )

    async def _confirm(self, request: web.Request) -> web.Response:
        kept_as = await self._transfers.confirm((await read_input(request, Ticket)).ticket)
        return web.json_response({"kept_as": kept_as})

    async def _cancel(self, request: web.Request) -> web.Response:
        self._transfers.cancel((await read_input(request, Ticket)).ticket)
        return web.json_response({})


async def _read(request: web.Request, length: int) -> bytes:
    try:
        async with asyncio.timeout(PIECE_SECONDS):
            return await request.content.readexactly(length)
    except (OSError, EOFError, web.RequestPayloadError):
        raise Refusal("the file did not arrive whole; try again", "malformed") from None
