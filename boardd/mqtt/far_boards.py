"""Other daemons' boards, as this daemon's page visits them. `visitors.py` is the other end."""

import asyncio
import sqlite3
import time
import uuid
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import aiomqtt
from pydantic import ValidationError

from boardd.board.forwarder import Answer, Forwarder, fields_of, unconfirmed
from boardd.board.peers import Peers
from boardd.mqtt.connection import Connection
from boardd.protocol.commands import Command, CommandId
from boardd.protocol.errors import Refusal
from boardd.protocol.replies import Reply
from boardd.protocol.status import Status
from boardd.protocol.topics import board_topic
from boardd.protocol.visits import VISIT_SECONDS, View, Visit

LOOK_AGAIN_SECONDS = 0.5
VISIT_AGAIN_SECONDS = VISIT_SECONDS / 3
SILENT_SECONDS = VISIT_AGAIN_SECONDS + 2
MOST_IN_DOUBT = 256

Watcher = Callable[[View], None]


class FarBoards(Peers):
    def __init__(self, prefix: str, venue: Peers) -> None:
        self._prefix = prefix
        self._venue = venue
        self._connection: Connection | None = None
        self._watchers: list[tuple[str, Watcher]] = []
        self._heard_at: dict[str, float] = {}
        self._forwarders: dict[str, Forwarder] = {}
        # A retry that cannot be sent is not called refused, as its first try may have counted.
        self._in_doubt: deque[tuple[str, CommandId | None]] = deque(maxlen=MOST_IN_DOUBT)
        self._replies: dict[str | None, asyncio.Future[Reply]] = {}

    def attach(self, connection: Connection) -> None:
        self._connection = connection

    def detach(self) -> None:
        self._connection = None

    def status_of(self, board: str) -> Status | None:
        return self._venue.status_of(board)

    async def board_names(self) -> set[str]:
        # The page must still open when the journal is damaged, as it leads to the repair.
        with suppress(sqlite3.Error):
            return await self._venue.board_names()
        return set()

    async def watch(
        self, board: str, on_view: Watcher, on_trouble: Callable[[str | None], None]
    ) -> None:
        """Pass on a board's views, and why it is out of reach if it is, until cancelled."""
        self._watchers.append((board, on_view))
        began_at, visit_at, told = time.monotonic(), 0.0, ""
        try:
            while True:
                now, trouble = time.monotonic(), self._trouble_with(board)
                if trouble:
                    began_at, visit_at = now, now
                elif now >= visit_at:
                    visit_at = now + VISIT_AGAIN_SECONDS
                    await self._visit(board, Visit())
                if now - max(began_at, self._heard_at.get(board, 0)) > SILENT_SECONDS:
                    trouble = f"the board {board} does not answer"
                if (trouble or "") != told:
                    told = trouble or ""
                    on_trouble(trouble)
                await asyncio.sleep(LOOK_AGAIN_SECONDS)
        finally:
            self._watchers.remove((board, on_view))

    def submit(self, board: str, command: Command, answer: Answer) -> None:
        """Send a player's command as a guest's is sent: once, or not at all."""
        # Only with an id can it be sent again safely, if no answer comes.
        sent = command.model_copy(update={"id": uuid.uuid4().hex} if command.id is None else {})

        def on_reply(reply: Reply) -> None:
            if reply.error and reply.error.code == "busy" and (board, sent.id) in self._in_doubt:
                reply = unconfirmed(board)
            if reply.error and reply.error.code == "unconfirmed":
                reply.error.retry_id = sent.id
                self._in_doubt.append((board, sent.id))
            answer(reply.model_copy(update={"id": command.id}))

        if trouble := self._trouble_with(board):
            on_reply(Reply.refusing(None, Refusal(f"{trouble}, so nothing was changed", "busy")))
        else:
            self._forwarders.setdefault(board, Forwarder(board, self)).forward(sent, on_reply)

    async def send(self, host: str, command: Command) -> Reply:
        ticket = uuid.uuid4().hex
        reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._replies[ticket] = reply
        try:
            await self._visit(host, Visit(command=fields_of(command), ticket=ticket))
            return await reply
        finally:
            del self._replies[ticket]

    def _trouble_with(self, board: str) -> str | None:
        if not self._connection:
            return "the venue's broker is out of reach"
        return None if self.status_of(board) else f"the board {board} is offline"

    async def _visit(self, board: str, visit: Visit) -> None:
        if connection := self._connection:
            on_view = partial(self._on_view, board)
            with suppress(aiomqtt.MqttError):
                await connection.listen({board_topic(self._prefix, board, "view"): on_view})
            topic = board_topic(self._prefix, board, "visit")
            connection.sender.send(topic, visit.model_dump_json())

    def _on_view(self, board: str, message: aiomqtt.Message) -> None:
        watchers = [watcher for name, watcher in self._watchers if name == board]
        if message.retain or not (watchers or self._replies):
            return
        try:
            view = View.model_validate_json(message.payload)
        except ValidationError:
            return
        self._heard_at[board] = time.monotonic()
        for watcher in watchers:
            watcher(view)
        if view.reply and (awaited := self._replies.get(view.ticket)) and not awaited.done():
            awaited.set_result(view.reply)
