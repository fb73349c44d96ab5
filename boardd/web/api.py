"""Boards over HTTP and WebSocket, with the same state and commands as on MQTT."""

import asyncio
from collections.abc import Collection
from typing import TypeVar
from unicodedata import normalize

from aiohttp import WSMsgType, web
from pydantic import ValidationError

from boardd.board.board import Board
from boardd.board.forwarder import Answer
from boardd.board.running import RunningBoards
from boardd.mqtt.far_boards import FarBoards
from boardd.protocol.commands import MAX_COMMAND_BYTES, BadCommand, Command, parse_command
from boardd.protocol.errors import Refusal, unknown
from boardd.protocol.invalid import refusal_for
from boardd.protocol.models import Input, Json
from boardd.protocol.replies import Reply
from boardd.system.tokens import includes
from boardd.web.far_viewer import FarViewer
from boardd.web.guard import TOO_FAST, Guard, not_allowed, open_to, refusal
from boardd.web.sockets import RECHECK_SECONDS, open_socket, serve_socket
from boardd.web.viewer import Viewer
from boardd.web.wall import Wall, WallViewer

InputT = TypeVar("InputT", bound=Input)

BODY_SECONDS = 10
STATUS_CODES = {
    "malformed": 400,
    "invalid": 400,
    "forbidden": 403,
    "too_large": 413,
    "internal": 500,
    "busy": 503,
    "unconfirmed": 504,
}
CONFLICT = 409
NOT_HERE = Refusal(
    "this player link only watches other machines' boards; the owner can change that in the set-up",
    "forbidden",
)


def json_response(text: str, status: int = 200) -> web.Response:
    return web.Response(text=text, status=status, content_type="application/json")


async def read_body(request: web.Request) -> bytes:
    """Read a request's body. One that is too large is read only until that is clear."""
    payload = b""
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.content.iter_chunked(MAX_COMMAND_BYTES):
                if len(payload := payload + chunk) > MAX_COMMAND_BYTES:
                    break
    except (TimeoutError, OSError, web.RequestPayloadError):
        raise refusal(web.HTTPBadRequest, "the body did not arrive whole", "malformed") from None
    return payload


async def read_input(request: web.Request, model: type[InputT]) -> InputT:
    try:
        return model.model_validate_json(await read_body(request))
    except ValidationError as error:
        raise refusal_for(error) from None


def reply_response(reply: Reply) -> web.Response:
    code = STATUS_CODES.get(reply.error.code, CONFLICT) if reply.error else 200
    return json_response(reply.model_dump_json(), code)


class BoardApi:
    def __init__(self, boards: RunningBoards, guard: Guard, wall: Wall, far: FarBoards) -> None:
        self._far = far
        self._wall = wall
        self._boards = boards.by_name
        self._guard = guard
        self._limits = boards.limits
        self._until_removed = boards.until_removed

    def routes(self) -> list[web.RouteDef]:
        board = "/api/boards/{board:[^/]+}"
        return [
            web.get("/api/boards", self._list),
            web.get(f"{board}/state", self._state),
            web.get(f"{board}/status", self._status),
            web.get(f"{board}/socket", self._socket),
            web.get("/api/wall/socket", self._wall_socket),
            web.post(f"{board}/command", self._command),
        ]

    @open_to("watch")
    async def _list(self, request: web.Request) -> web.Response:
        answer: Json = {"role": self._guard.role_of(request), "boards": [*self._boards]}
        if screen := self._guard.screen_of(request):
            answer["screen"] = {"board": screen.board}
        if others := await self._far.board_names() - self._boards.keys():
            answer["venue"] = {"role": self._guard.venue_role_of(request), "boards": sorted(others)}
        return web.json_response(answer)

    @open_to("watch")
    async def _state(self, request: web.Request) -> web.Response:
        return json_response(self._board(request).shown_json)

    @open_to("watch")
    async def _status(self, request: web.Request) -> web.Response:
        return json_response(self._board(request).status.model_dump_json())

    @open_to("watch")
    async def _command(self, request: web.Request) -> web.Response:
        board, payload = await self._any_board(request), await read_body(request)
        reply = _parsed(payload)
        if isinstance(reply, Command):
            answered: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
            self._submit(request, board, reply, len(payload), answered.set_result)
            reply = await asyncio.shield(answered)
        return reply_response(reply)

    @open_to("watch")
    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        board = await self._any_board(request)
        if isinstance(board, str):
            return await self._far_socket(request, board)
        limits = self._limits[board]
        viewer = Viewer(await open_socket(request), "calls" in request.query)
        viewer.on_state(board.shown_json, [])
        viewer.on_status(board.status)
        board.add_listener(viewer)
        if self._guard.role_of(request) == "play":
            limits.add_watcher(viewer.on_limits)
        try:
            reading = self._take_commands(request, board, viewer)
            await serve_socket(request, self._guard, viewer, reading, self._until_removed(board))
        finally:
            board.remove_listener(viewer)
            limits.remove_watcher(viewer.on_limits)
        return viewer.socket

    async def _far_socket(self, request: web.Request, board: str) -> web.WebSocketResponse:
        role = self._guard.venue_role_of(request)
        viewer = FarViewer(await open_socket(request), "calls" in request.query)

        async def until_the_role_changes() -> None:
            while self._guard.venue_role_of(request) == role:
                await asyncio.sleep(RECHECK_SECONDS)

        watching = self._far.watch(board, viewer.on_view, viewer.on_trouble)
        reading = self._take_commands(request, board, viewer)
        await serve_socket(
            request, self._guard, viewer, watching, reading, until_the_role_changes()
        )
        return viewer.socket

    @open_to("watch")
    async def _wall_socket(self, request: web.Request) -> web.WebSocketResponse:
        viewer = WallViewer(await open_socket(request), self._wall)
        self._wall.add(viewer)
        try:
            await serve_socket(request, self._guard, viewer, viewer.socket.receive())
        finally:
            self._wall.remove(viewer)
        return viewer.socket

    async def _take_commands(
        self, request: web.Request, board: Board | str, viewer: Viewer
    ) -> None:
        async for message in viewer.socket:
            if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
                return
            await viewer.wait_for_room()
            payload = message.data.encode() if isinstance(message.data, str) else message.data
            command = _parsed(payload)
            if not self._guard.allows(request.remote):
                viewer.reply(Reply.refusing(command.id, TOO_FAST))
            elif isinstance(command, Reply):
                viewer.reply(command)
            else:
                self._submit(request, board, command, len(payload), viewer.reply)

    def _submit(
        self, request: web.Request, board: Board | str, command: Command, size: int, answer: Answer
    ) -> None:
        role = self._guard.role_of(request)
        role_there = self._guard.venue_role_of(request) if isinstance(board, str) else role
        if not (includes(role_there, "play") or (role_there and command.is_query)):
            answer(Reply.refusing(command.id, NOT_HERE if role == "play" else not_allowed(role)))
        elif isinstance(board, str):
            self._far.submit(board, command, answer)
        elif board in self._limits:
            check = None if role == "control" else self._limits[board].check
            board.submit_parsed(command, size, answer, check)
        else:
            answer(Reply.refusing(command.id, Refusal("the owner has just removed this board")))

    def _board(self, request: web.Request) -> Board:
        return self._boards[_name_among(self._boards, request)]

    async def _any_board(self, request: web.Request) -> Board | str:
        """Return this daemon's board, or else the name of another daemon's."""
        if board := self._boards.get(normalize("NFC", request.match_info["board"])):
            return board
        return _name_among(await self._far.board_names(), request)


def _name_among(names: Collection[str], request: web.Request) -> str:
    name = normalize("NFC", request.match_info["board"])
    if name not in names:
        raise refusal(web.HTTPNotFound, unknown("board", name, names), "invalid")
    return name


def _parsed(payload: bytes) -> Command | Reply:
    try:
        return parse_command(payload)
    except BadCommand as bad:
        return Reply.refusing(bad.command_id, bad)
