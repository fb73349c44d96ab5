"""The set-up's routes for boards: find, add, change, remove, calibrate and test."""

import asyncio
import json
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

from aiohttp import web
from pydantic import Field

from boardd.board.board import Board
from boardd.config.merging import family_of
from boardd.config.play_settings import table_model
from boardd.config.stored import Table
from boardd.config.table_keys import fields_of, flattened, is_secret
from boardd.plugins import DRIVERS, summary_of
from boardd.protocol.models import Input, Json
from boardd.setup.boards import BoardManager
from boardd.setup.page_dialogues import PageBedTest, PageCalibration, why_not_calibrated
from boardd.web.api import read_input
from boardd.web.dialogue_socket import serve_dialogue
from boardd.web.guard import Guard

if TYPE_CHECKING:
    from boardd.setup.device_search import DeviceSearch

# This stands for a password that is set, which is never sent to a page.
HIDDEN = "••••••"


class Search(Input):
    transport: str


class Change(Input):
    settings: dict[str, Any] = Field({})


class Device(Change):
    driver: str
    found: str | None = None  # The `id` that a search gave it.


class NewBoard(Device):
    name: str


class BoardsApi:
    def __init__(self, manager: BoardManager, guard: Guard) -> None:
        self._manager = manager
        self._guard = guard
        self._device_search: DeviceSearch | None = None

    def routes(self) -> list[web.RouteDef]:
        board = "boards/{board:[^/]+}"
        return [
            web.get("boards", self._list),
            web.post("boards", self._add),
            web.post("search", self._search),
            web.get("families", self._families),
            web.get(f"{board}/settings", self._settings),
            web.post(f"{board}/settings", self._change),
            web.post(f"{board}/device", self._rewire),
            web.post(f"{board}/remove", self._remove),
            web.get(f"{board}/calibration", self._calibrate),
            web.get(f"{board}/test", self._test),
        ]

    async def _list(self, request: web.Request) -> web.Response:
        config = self._manager.config
        boards = [self._describe(board) for board in self._manager.boards]
        return _json({"boards": boards, "faults": config.stored_faults, "file": config.file})

    async def _families(self, request: web.Request) -> web.Response:
        return _json(await (await self._devices()).families())

    async def _search(self, request: web.Request) -> web.Response:
        transport = (await read_input(request, Search)).transport
        return _json(await (await self._devices()).search(transport))

    async def _add(self, request: web.Request) -> web.Response:
        new = await read_input(request, NewBoard)
        name = await self._manager.add(new.name, await self._device(new), new.settings)
        return _json(self._describe(self._manager.board(name)))

    async def _rewire(self, request: web.Request) -> web.Response:
        board, new = self._board(request), await read_input(request, Device)
        await self._manager.rewire(board.name, await self._device(new, board.name), new.settings)
        return _json(self._describe(board))

    async def _remove(self, request: web.Request) -> web.Response:
        await self._manager.remove(self._board(request).name)
        return _json({})

    async def _settings(self, request: web.Request) -> web.Response:
        board, manager = self._board(request), self._manager
        family = board.hardware.setup.family
        values = flattened(manager.config.served_boards[board.name])
        settings = {
            ".".join(place): {
                "value": HIDDEN if place in values and is_secret(field) else values.get(place),
                "fixed": manager.why_fixed(board.name, family, place),
            }
            for place, field in fields_of(family).items()
        }
        model = table_model(DRIVERS[family].settings_model)
        return _json(
            {"schema": await asyncio.to_thread(model.model_json_schema), "settings": settings}
        )

    async def _change(self, request: web.Request) -> web.Response:
        change = await read_input(request, Change)
        await self._manager.change(self._board(request).name, change.settings)
        return await self._settings(request)

    async def _calibrate(self, request: web.Request) -> web.WebSocketResponse:
        begin = partial(PageCalibration, self._manager, self._board(request))
        return await serve_dialogue(request, self._guard, begin)

    async def _test(self, request: web.Request) -> web.WebSocketResponse:
        begin = partial(PageBedTest, self._manager, self._board(request))
        return await serve_dialogue(request, self._guard, begin)

    def _board(self, request: web.Request) -> Board:
        return self._manager.board(normalize("NFC", request.match_info["board"]))

    def _describe(self, board: Board) -> Json:
        setup = board.hardware.setup
        return {
            "name": board.name,
            "summary": summary_of(type(setup.driver)),
            "status": board.status.model_dump(mode="json"),
            "in_file": bool(family_of(self._manager.in_file(board.name))),
            "names_its_map": bool(getattr(setup.driver.settings, "map", None)),
            "cannot_calibrate": why_not_calibrated(setup),
        }

    async def _device(self, asked: Device, board: str | None = None) -> Table:
        return await (await self._devices()).table_for(asked.found, asked.driver, board)

    async def _devices(self) -> "DeviceSearch":
        # A Pi needs seconds to import the transports, and darts must not wait for that.
        await asyncio.to_thread(import_module, "boardd.setup.device_search")
        from boardd.setup.device_search import DeviceSearch

        self._device_search = self._device_search or DeviceSearch(self._manager)
        return self._device_search


def _json(answer: Json) -> web.Response:
    return web.json_response(text=json.dumps(answer, default=str))
