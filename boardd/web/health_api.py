"""The set-up's routes for the doctor's checks, and for recording a fault."""

import asyncio
from datetime import datetime
from functools import partial
from importlib import import_module

from aiohttp import hdrs, web

from boardd.drivers.driver import ByteDriver
from boardd.journal.notices import ask_for_repair, damage_reports, dismiss_damage
from boardd.protocol.errors import BoarddError, Refusal
from boardd.protocol.models import Input, Json
from boardd.protocol.topics import TopicLevel
from boardd.setup.boards import BoardManager
from boardd.setup.recording import LONGEST_SECONDS, Recording, heading_of
from boardd.system.child import call_in_child
from boardd.web.api import read_input

# The checks read the whole journal, which takes a Pi minutes if that is long.
DOCTOR_SECONDS = 900


class Dismissal(Input):
    reports: list[str]  # as the owner read them


class Record(Input):
    board: TopicLevel


def as_attachment(name: str) -> dict[str, str]:
    return {hdrs.CONTENT_DISPOSITION: f'attachment; filename="{name}"'}


class HealthApi:
    def __init__(self, manager: BoardManager) -> None:
        self._manager = manager
        self._examining: asyncio.Task[list[Json]] | None = None
        self._needs_repair = False
        self._recording: Recording | None = None

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("doctor", self._doctor),
            web.get("damage", self._damage),
            web.post("damage/dismiss", self._dismiss),
            web.post("damage/repair", self._repair),
            web.get("recording", self._describe),
            web.post("recording/start", self._start),
            web.post("recording/stop", self._stop),
            web.post("recording/discard", self._discard),
            web.get("recording/file", self._file),
        ]

    async def _doctor(self, request: web.Request) -> web.Response:
        """Those who ask meanwhile share one run."""
        if not self._examining or self._examining.done():
            self._examining = asyncio.create_task(self._examine())
        return web.json_response({"findings": await self._examining})

    async def _examine(self) -> list[Json]:
        doctor = await asyncio.to_thread(import_module, "boardd.setup.doctor")
        statuses = {board.name: board.status for board in self._manager.boards}
        work = partial(doctor.examine_running, self._manager.config, statuses)
        try:
            findings = await call_in_child(work, DOCTOR_SECONDS)
        except BoarddError as error:
            raise Refusal(f"the checks could not be run: {error}", "internal") from None
        self._needs_repair = any(finding.needs_repair for finding in findings)
        return [finding._asdict() for finding in findings]

    async def _damage(self, request: web.Request) -> web.Response:
        return web.json_response({"reports": await self._reports()})

    async def _dismiss(self, request: web.Request) -> web.Response:
        read, reports = (await read_input(request, Dismissal)).reports, await self._reports()
        if reports and reports != read:
            raise Refusal("there is a newer report; read that first", "stale")
        try:
            await asyncio.to_thread(dismiss_damage, self._manager.config.data_dir)
        except OSError as error:
            raise Refusal(f"the report cannot be removed: {error.strerror}", "internal") from None
        return await self._damage(request)

    async def _repair(self, request: web.Request) -> web.Response:
        """The daemon notices the request, and starts its parts again."""
        if not self._needs_repair:
            raise Refusal("no damage is known; check again", "stale")
        await asyncio.to_thread(ask_for_repair, self._manager.config.data_dir, "a check found it")
        return web.json_response({})

    async def _reports(self) -> list[str]:
        return await asyncio.to_thread(damage_reports, self._manager.config.data_dir)

    async def _describe(self, request: web.Request) -> web.Response:
        recordable = [
            board.name
            for board in self._manager.boards
            if isinstance(board.hardware.setup.driver, ByteDriver)
        ]
        answer: Json = {"boards": recordable, "longest_seconds": LONGEST_SECONDS}
        if recording := self._recording:
            answer["recording"] = {
                "board": recording.board.name,
                "messages": recording.messages,
                "seconds_left": round(recording.seconds_left),
                "ended": recording.ended,
            }
        return web.json_response(answer)

    async def _start(self, request: web.Request) -> web.Response:
        board = self._manager.board((await read_input(request, Record)).board)
        heading = await asyncio.to_thread(heading_of, board.hardware.setup)
        if self._recording and not self._recording.ended:
            raise Refusal("a recording is being made; stop that first", "busy")
        self._recording = Recording(board, heading)
        return await self._describe(request)

    async def _stop(self, request: web.Request) -> web.Response:
        self._latest().end("you stopped it")
        return await self._describe(request)

    async def _discard(self, request: web.Request) -> web.Response:
        self._latest().end("it was discarded")
        self._recording = None
        return await self._describe(request)

    async def _file(self, request: web.Request) -> web.Response:
        name = f"boardd-recording-{datetime.now():%Y-%m-%d-%H%M%S}.jsonl"
        return web.Response(body=await self._latest().content(), headers=as_attachment(name))

    def _latest(self) -> Recording:
        if not self._recording:
            raise Refusal("there is no recording; a restart ends and forgets one", "stale")
        return self._recording
