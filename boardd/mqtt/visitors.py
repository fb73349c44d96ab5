"""Serves this daemon's boards to phones that are paired with other daemons.

The limits are checked here, in the board's own queue, so they hold just as for a phone nearby.
"""

import asyncio
import json
from collections.abc import Callable
from functools import partial

import aiomqtt
from pydantic import ValidationError

from boardd.board.board import Board
from boardd.board.listener import BoardListener, SavedEvent
from boardd.board.player_limits import PlayerLimits
from boardd.board.running import RunningBoards
from boardd.mqtt.claims import Claims
from boardd.mqtt.connection import Connection
from boardd.protocol.commands import MAX_COMMAND_BYTES, BadCommand, build_command
from boardd.protocol.replies import Reply
from boardd.protocol.status import Status
from boardd.protocol.topics import board_topic
from boardd.protocol.visits import VISIT_SECONDS, Visit


class Visitors:
    def __init__(self, prefix: str, boards: RunningBoards, claims: Claims) -> None:
        self._prefix = prefix
        self._boards = boards.by_name
        self._limits = boards.limits
        self._claims = claims
        self._connection: Connection | None = None
        self._visited: dict[Board, tuple[_ViewPublisher, asyncio.TimerHandle]] = {}

    async def attach(self, connection: Connection) -> None:
        self._connection = connection
        await connection.listen({board_topic(self._prefix, "+", "visit"): self._on_visit})

    def detach(self) -> None:
        self._connection = None

    def _on_visit(self, message: aiomqtt.Message) -> None:
        name, size = message.topic.value.split("/")[-2], len(message.payload)
        if message.retain or name not in self._claims.held or size > 2 * MAX_COMMAND_BYTES:
            return
        try:
            visit = Visit.model_validate_json(message.payload)
        except ValidationError:
            return
        board = self._boards[name]
        if visit.command is None:
            self._keep_publishing(board)
            return
        answer = partial(self._reply, name, visit.ticket)
        try:
            command = build_command(visit.command)
        except BadCommand as refusal:
            answer(Reply.refusing(refusal.command_id, refusal))
        else:
            board.submit_parsed(command, size, answer, self._limits[board].check)

    def _keep_publishing(self, board: Board) -> None:
        limits = self._limits[board]
        if board in self._visited:
            publisher, timer = self._visited[board]
            timer.cancel()
        else:
            board.add_listener(publisher := _ViewPublisher(partial(self._publish, board.name)))
        timer = asyncio.get_running_loop().call_later(VISIT_SECONDS, self._stop, board, limits)
        self._visited[board] = publisher, timer
        # The limits and the status go first, so that a page never draws a state without them.
        limits.add_watcher(publisher.on_limits)
        publisher.on_status(board.status)
        publisher.on_state(board.shown_json, [])

    def _stop(self, board: Board, limits: PlayerLimits) -> None:
        publisher, _ = self._visited.pop(board)
        board.remove_listener(publisher)
        limits.remove_watcher(publisher.on_limits)

    def _reply(self, name: str, ticket: str | None, reply: Reply) -> None:
        self._publish(name, reply=reply.model_dump_json(), ticket=json.dumps(ticket))

    def _publish(self, name: str, **parts: str) -> None:
        """Publish a `View`, from parts that are JSON already."""
        if self._connection and name in self._claims.held:
            fields = ",".join(f'"{key}":{part}' for key, part in parts.items())
            self._connection.sender.send(board_topic(self._prefix, name, "view"), f"{{{fields}}}")


class _ViewPublisher(BoardListener):
    def __init__(self, publish: Callable[..., None]) -> None:
        self._publish = publish

    def on_state(self, state_json: str | None, events: list[SavedEvent]) -> None:
        self.on_shared_state(state_json or "null", [event.json for event in events])

    def on_shared_state(self, state_json: str, events_json: list[str]) -> None:
        self._publish(state=state_json, events=f"[{','.join(events_json)}]")

    def on_call(self, call_json: str) -> None:
        self._publish(call=call_json)

    def on_status(self, status: Status) -> None:
        self._publish(status=status.model_dump_json())

    def on_limits(self, limits_json: str) -> None:
        self._publish(limits=limits_json)
