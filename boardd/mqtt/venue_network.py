"""Carries a venue's matches over MQTT.

A host publishes its match on `match`. A board that has joined sends to the host's `command`.
"""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress

import aiomqtt
from pydantic import ValidationError

from boardd.board.forwarder import fields_of
from boardd.board.running import RunningBoards
from boardd.mqtt.claims import Claims
from boardd.mqtt.connection import Connection
from boardd.protocol.commands import Command, CommandId
from boardd.protocol.replies import Reply
from boardd.protocol.state import SharedMatch
from boardd.protocol.status import Status
from boardd.protocol.topics import board_topic
from boardd.venue.known_boards import MOST_BOARDS
from boardd.venue.network import Network
from boardd.venue.venue import Venue


class VenueNetwork(Network):
    def __init__(self, prefix: str, boards: RunningBoards, claims: Claims) -> None:
        self._prefix = prefix
        self._own_boards = boards.by_name
        self._claims = claims
        self._connection: Connection | None = None
        self._statuses: dict[str, Status] = {}  # Of other daemons' boards.
        self._replies: dict[CommandId | None, asyncio.Future[Reply]] = {}
        self.venue = Venue(boards, self)
        # This is called when another daemon's board may have come, gone or changed its status.
        self.on_change: Callable[[], None] = lambda: None

    async def attach(self, connection: Connection) -> None:
        self._connection = connection
        # What was heard before an outage may no longer be so.
        self._statuses.clear()
        for host in self._own_boards:
            if match := self.venue.match_of(host):
                self.publish_match(host, match)
        await connection.listen(
            {
                board_topic(self._prefix, "+", "match"): self._on_match,
                board_topic(self._prefix, "+", "status"): self._on_status,
            }
        )

    def detach(self) -> None:
        self._connection = None
        self.update()

    def update(self) -> None:
        """Call this when a daemon has come or gone, or a board's name has changed hands."""
        self.venue.update()
        self.on_change()

    def publish_match(self, host: str, match: SharedMatch | None) -> None:
        if self._connection and host in self._claims.held:
            topic = board_topic(self._prefix, host, "match")
            self._connection.sender.send(topic, match.model_dump_json() if match else "", True)

    def status_of(self, board: str) -> Status | None:
        for name, status in self._statuses.items() if self._connection else ():
            if name.casefold() == board.casefold() and status.daemon in self._claims.online:
                return status
        return None

    def has_lost_name(self, board: str) -> bool:
        return self._claims.has_yielded(board)

    def claimed_names(self) -> set[str]:
        return self._claims.others_boards()

    async def send_command(self, host: str, command: Command) -> Reply:
        reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._replies[command.id] = reply
        payload = json.dumps(fields_of(command))
        try:
            if connection := self._connection:
                with suppress(aiomqtt.MqttError):
                    await connection.listen(
                        {board_topic(self._prefix, host, "reply"): self._on_reply}
                    )
                connection.sender.send(board_topic(self._prefix, host, "command"), payload)
            return await reply
        finally:
            self._replies.pop(command.id, None)

    def _on_match(self, message: aiomqtt.Message) -> None:
        host = _board_of(message)
        if host in self._own_boards:
            if message.retain and not self.venue.match_of(host):
                # The match ended while the broker was away.
                self.publish_match(host, None)
            return
        with suppress(ValidationError):
            match = SharedMatch.model_validate_json(message.payload) if message.payload else None
            if match and message.retain:
                match.events.clear()
            self.venue.set_match(host, match)

    def _on_status(self, message: aiomqtt.Message) -> None:
        name = _board_of(message)
        has_room = name in self._statuses or len(self._statuses) < MOST_BOARDS
        if name in self._own_boards or not has_room:
            return
        if not message.payload:
            self._statuses.pop(name, None)
            self.venue.known_boards.note(name, exists=False)
        with suppress(ValidationError):
            status = self._statuses[name] = Status.model_validate_json(message.payload)
            self.venue.known_boards.note(name, exists=True)
            if (host := status.plays_in) in self._own_boards and not self.venue.match_of(host):
                # That board missed the end of the match, and the broker has forgotten it too.
                self.publish_match(host, None)
        self.venue.update_if_any_match()
        self.on_change()

    def _on_reply(self, message: aiomqtt.Message) -> None:
        with suppress(ValidationError):
            reply = Reply.model_validate_json(message.payload)
            if (awaited := self._replies.get(reply.id)) and not awaited.done():
                awaited.set_result(reply)


def _board_of(message: aiomqtt.Message) -> str:
    return message.topic.value.split("/")[-2]
