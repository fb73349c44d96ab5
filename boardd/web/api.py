"""Boards over HTTP and WebSocket, with the same state and commands as on MQTT."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from unicodedata import normalize

from aiohttp import WSCloseCode, WSMsgType, web

from boardd.board.board import Board
from boardd.protocol.commands import (
    MAX_COMMAND_BYTES,
    AnyCommand,
    BadCommand,
    Query,
    Reply,
    parse_command,
)
from boardd.protocol.errors import unknown
from boardd.tokens import Role
from boardd.web.guard import TOO_FAST, WATCH_ONLY, Guard, refusal
from boardd.web.viewer import QUIET_SECONDS, Viewer

PROTOCOL = "boardd"
PING_SECONDS = 20
BODY_SECONDS = 10
RECHECK_SECONDS = 1
STATUS_CODES = {
    "malformed": 400,
    "invalid": 400,
    "forbidden": 403,
    "too_large": 413,
    "internal": 500,
    "busy": 503,
}
CONFLICT = 409


def json_response(text: str, status: int = 200) -> web.Response:
    return web.Response(text=text, status=status, content_type="application/json")


class BoardApi:
    def __init__(self, boards: Sequence[Board], guard: Guard) -> None:
        self._boards = {board.name: board for board in boards}
        self._guard = guard

    def routes(self) -> list[web.RouteDef]:
        board = "/api/boards/{board:[^/]+}"
        return [
            web.get("/api/boards", self._list),
            web.get(f"{board}/state", self._state),
            web.get(f"{board}/status", self._status),
            web.get(f"{board}/socket", self._socket),
            web.post(f"{board}/command", self._command),
        ]

    async def _list(self, request: web.Request) -> web.Response:
        return web.json_response({"role": self._guard.role_of(request), "boards": [*self._boards]})

    async def _state(self, request: web.Request) -> web.Response:
        return json_response(self._board(request).state_json)

    async def _status(self, request: web.Request) -> web.Response:
        return json_response(self._board(request).status.model_dump_json())

    async def _command(self, request: web.Request) -> web.Response:
        board, role = self._board(request), self._guard.role_of(request)
        payload = b""
        try:
            async with asyncio.timeout(BODY_SECONDS):
                async for chunk in request.content.iter_chunked(MAX_COMMAND_BYTES):
                    if len(payload := payload + chunk) > MAX_COMMAND_BYTES:
                        break
        except (TimeoutError, OSError, web.RequestPayloadError):
            raise refusal(
                web.HTTPBadRequest, "the body did not arrive whole", "malformed"
            ) from None
        command = _permitted(payload, role)
        if isinstance(reply := command, AnyCommand):
            answered: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
            board.submit_parsed(reply, len(payload), answered.set_result)
            reply = await asyncio.shield(answered)
        code = STATUS_CODES.get(reply.error.code, CONFLICT) if reply.error else 200
        return json_response(reply.model_dump_json(), code)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        board = self._board(request)
        socket = web.WebSocketResponse(
            protocols=[PROTOCOL],
            heartbeat=PING_SECONDS,
            # Enough over the limit for a command that is too large to be told so.
            max_msg_size=2 * MAX_COMMAND_BYTES,
            compress=False,
            timeout=1,
        )
        await socket.prepare(request)
        viewer = Viewer(socket)
        viewer.changed(board.state_json, [])
        viewer.status(board.status)
        board.outlets.append(viewer)
        jobs = (
            viewer.send_all(),
            self._take_commands(request, board, viewer),
            self._keep(request, viewer),
        )
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            board.outlets.remove(viewer)
            for task in tasks:
                task.cancel()
        await _hang_up(request, socket)
        return socket

    async def _take_commands(self, request: web.Request, board: Board, viewer: Viewer) -> None:
        async for message in viewer.socket:
            if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
                return
            await viewer.make_room()
            payload = message.data.encode() if isinstance(message.data, str) else message.data
            command = _permitted(payload, self._guard.role_of(request))
            if not self._guard.allows(request.remote):
                viewer.reply(Reply.refusing(command.id, TOO_FAST))
            elif isinstance(command, Reply):
                viewer.reply(command)
            else:
                board.submit_parsed(command, len(payload), viewer.reply)

    async def _keep(self, request: web.Request, viewer: Viewer) -> None:
        """Ends when the page's token is revoked, or its connection has been given up."""
        while True:
            for _ in range(QUIET_SECONDS // RECHECK_SECONDS):
                await asyncio.sleep(RECHECK_SECONDS)
                if viewer.socket.closed or not self._guard.role_of(request):
                    return
            viewer.nudge()

    def _board(self, request: web.Request) -> Board:
        name = normalize("NFC", request.match_info["board"])
        if name not in self._boards:
            raise refusal(web.HTTPNotFound, unknown("board", name, self._boards), "invalid")
        return self._boards[name]


def _permitted(payload: bytes, role: Role | None) -> AnyCommand | Reply:
    try:
        command = parse_command(payload)
    except BadCommand as bad:
        return Reply.refusing(bad.command_id, bad)
    if role == "control" or (role and isinstance(command, Query)):
        return command
    return Reply.refusing(command.id, WATCH_ONLY)


async def _hang_up(request: web.Request, socket: web.WebSocketResponse) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(RECHECK_SECONDS):
            await socket.close(code=WSCloseCode.POLICY_VIOLATION)
    # Closing would wait for ever to send what a stalled page has not read.
    if request.transport:
        request.transport.abort()
