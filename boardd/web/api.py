"""Boards over HTTP and WebSocket, with the same state and commands as on MQTT."""

import asyncio
from typing import TypeVar
from unicodedata import normalize

from aiohttp import WSMsgType, web
from pydantic import ValidationError

from boardd.board.board import Board
from boardd.board.forwarder import Answer
from boardd.board.running import RunningBoards
from boardd.protocol.commands import (
    MAX_COMMAND_BYTES,
    BadCommand,
    Command,
    Reply,
    parse_command,
)
from boardd.protocol.errors import Refusal, unknown
from boardd.protocol.invalid import refusal_for
from boardd.protocol.models import Input
from boardd.system.tokens import Role, includes
from boardd.web.guard import TOO_FAST, Guard, not_allowed, open_to, refusal
from boardd.web.player_limits import PlayerLimits
from boardd.web.sockets import open_socket, serve_socket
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
    def __init__(self, boards: RunningBoards, guard: Guard, wall: Wall) -> None:
        self._wall = wall
        self._boards = boards.by_name
        self._guard = guard
        self._limits: dict[Board, PlayerLimits] = {}
        self._until_removed = boards.until_removed
        boards.follow(self._on_added, self._limits.pop)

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
        answer = {"role": self._guard.role_of(request), "boards": [*self._boards]}
        screen = self._guard.screen_of(request)
        return web.json_response(answer | ({"screen": {"board": screen.board}} if screen else {}))

    @open_to("watch")
    async def _state(self, request: web.Request) -> web.Response:
        return json_response(self._board(request).shown_json)

    @open_to("watch")
    async def _status(self, request: web.Request) -> web.Response:
        return json_response(self._board(request).status.model_dump_json())

    @open_to("watch")
    async def _command(self, request: web.Request) -> web.Response:
        board, role = self._board(request), self._guard.role_of(request)
        payload = await read_body(request)
        command = _permitted(payload, role)
        if isinstance(reply := command, Command):
            answered: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
            self._submit(board, role, reply, len(payload), answered.set_result)
            reply = await asyncio.shield(answered)
        return reply_response(reply)

    @open_to("watch")
    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        board = self._board(request)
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

    @open_to("watch")
    async def _wall_socket(self, request: web.Request) -> web.WebSocketResponse:
        viewer = WallViewer(await open_socket(request), self._wall)
        self._wall.add(viewer)
        try:
            await serve_socket(request, self._guard, viewer, viewer.socket.receive())
        finally:
            self._wall.remove(viewer)
        return viewer.socket

    async def _take_commands(self, request: web.Request, board: Board, viewer: Viewer) -> None:
        async for message in viewer.socket:
            if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
                return
            await viewer.wait_for_room()
            payload = message.data.encode() if isinstance(message.data, str) else message.data
            role = self._guard.role_of(request)
            command = _permitted(payload, role)
            if not self._guard.allows(request.remote):
                viewer.reply(Reply.refusing(command.id, TOO_FAST))
            elif isinstance(command, Reply):
                viewer.reply(command)
            else:
                self._submit(board, role, command, len(payload), viewer.reply)

    def _submit(
        self, board: Board, role: Role | None, command: Command, size: int, answer: Answer
    ) -> None:
        if board not in self._limits:
            answer(Reply.refusing(command.id, Refusal("the owner has just removed this board")))
            return
        check = None if role == "control" else self._limits[board].check
        board.submit_parsed(command, size, answer, check)

    def _on_added(self, board: Board) -> None:
        self._limits[board] = PlayerLimits(board)

    def _board(self, request: web.Request) -> Board:
        name = normalize("NFC", request.match_info["board"])
        if name not in self._boards:
            raise refusal(web.HTTPNotFound, unknown("board", name, self._boards), "invalid")
        return self._boards[name]


def _permitted(payload: bytes, role: Role | None) -> Command | Reply:
    """Return the command, or a refusal if it is bad or the role can only watch."""
    try:
        command = parse_command(payload)
    except BadCommand as bad:
        return Reply.refusing(bad.command_id, bad)
    if includes(role, "play") or (role and command.is_query):
        return command
    return Reply.refusing(command.id, not_allowed(role))
