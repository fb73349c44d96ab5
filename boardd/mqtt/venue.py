"""Matches that span boards. The host publishes each on `match`, and the boards that it names join.

Boards of one daemon reach each other directly, so they need no broker.
"""

import asyncio
import json
import logging
from collections.abc import Sequence
from contextlib import suppress

import aiomqtt
from pydantic import ValidationError

from boardd.board.board import Board
from boardd.board.forwarder import Forwarder
from boardd.board.listener import BoardListener, SavedEvent
from boardd.mqtt.claims import Claims
from boardd.mqtt.connection import Connection
from boardd.protocol.commands import Command, CommandId, Reply
from boardd.protocol.state import SharedMatch
from boardd.protocol.status import Status
from boardd.protocol.topics import board_topic

log = logging.getLogger(__name__)

ANSWER_SECONDS = 1
MOST_BOARDS = 1024


class Venue:
    def __init__(self, prefix: str, boards: Sequence[Board], claims: Claims) -> None:
        self._prefix = prefix
        self._boards = {board.name: board for board in boards}
        self._claims = claims
        self._connection: Connection | None = None
        self._matches: dict[str, SharedMatch] = {}  # by host, the latest to begin last
        self._statuses: dict[str, Status] = {}  # of other daemons' boards
        self._shown: dict[str, SharedMatch] = {}
        # The hosts whose match was on during a board's own game. It stays out until it is idle,
        # or an undo of its own winning dart would go to that match.
        self._passed_by: dict[str, set[str]] = {name: set() for name in self._boards}
        self._awaited: dict[CommandId | None, asyncio.Future[Reply]] = {}
        self._is_seating = False
        for board in boards:
            board.add_listener(Watcher(self, board))
            self.played(board, [])

    async def attach(self, connection: Connection) -> None:
        self._connection = connection
        for host in self._matches.keys() & self._boards.keys():
            self._publish(host)
        topics = {"match": self._on_match, "status": self._on_status}
        await connection.listen({f"{self._prefix}/+/{name}": on for name, on in topics.items()})

    def detach(self) -> None:
        self._connection = None
        self.seat_everybody()

    def played(self, board: Board, events: list[SavedEvent]) -> None:
        if board.state.boards or board.name in self._matches:
            news = [event.model_dump(mode="json") for event, _ in events]
            shared = SharedMatch(state=board.state, events=news) if board.state.boards else None
            self._note(board.name, shared)
            self._publish(board.name)
        elif self._matches:
            self.seat_everybody()

    def seat_everybody(self) -> None:
        # Seating changes statuses, which would call this again.
        if not self._is_seating:
            self._is_seating = True
            try:
                for board in self._boards.values():
                    self._seat(board)
                for board in self._boards.values():
                    if (troubles := self._troubles_of(board)) != board.status.health.venue:
                        board.report_status(venue=troubles)
            finally:
                self._is_seating = False

    def _note(self, host: str, shared: SharedMatch | None) -> None:
        earlier = self._matches.get(host)
        if earlier and (not shared or shared.state.game_id != earlier.state.game_id):
            del self._matches[host]
            for hosts in self._passed_by.values():
                hosts.discard(host)
        if shared and len(self._matches) < MOST_BOARDS:
            self._matches[host] = shared
        self.seat_everybody()

    def _seat(self, board: Board) -> None:
        if board.state.phase != "finished":
            self._passed_by[board.name] = set(() if board.state.phase == "idle" else self._matches)
        forwarder, host = board.forwarder, self._host_for(board)
        shared = self._matches.get(host or "")
        if forwarder and (
            not shared or (forwarder.host, forwarder.game_id) != (host, shared.state.game_id)
        ):
            board.leave_match()
            del self._shown[board.name]
            if not shared:
                board.show_shared(board.state, [])
        if host and shared and self._shown.get(board.name) is not shared:
            if not board.forwarder:
                board.join_match(Forwarder(board.name, host, shared.state.game_id or 0, self._ask))
            self._shown[board.name] = shared
            board.show_shared(shared.state, [json.dumps(event) for event in shared.events])
        if board.forwarder is not forwarder:
            board.report_status()

    def _host_for(self, board: Board) -> str | None:
        for host, shared in reversed(self._matches.items()):
            state, is_there = shared.state, board.forwarder and board.forwarder.host == host
            if (
                host != board.name
                and board.name.casefold() in map(str.casefold, state.boards.values())
                and host not in self._passed_by[board.name]
                and (host in self._boards or not self._claims.has_yielded(board.name))
                and (is_there or (state.phase != "finished" and self._status_of(host)))
            ):
                return host
        return None

    def _troubles_of(self, board: Board) -> list[str]:
        if board.forwarder:
            host = board.forwarder.host
            return (
                []
                if self._status_of(host)
                else [f"{host}, which keeps this match, is out of reach"]
            )
        troubles = []
        for name in (
            dict.fromkeys(board.state.boards.values()) if board.state.winner is None else ()
        ):
            if name.casefold() == board.name.casefold():
                continue
            if not (status := self._status_of(name)):
                troubles.append(f"the board {name} is out of reach")
            elif status.plays_in != board.name:
                troubles.append(f"the board {name} has another game on; put that away")
            elif not status.connected:
                troubles.append(f"the board {name} is not connected")
        return troubles

    def _status_of(self, name: str) -> Status | None:
        online = self._claims.online if self._connection else set()
        statuses = {key: each for key, each in self._statuses.items() if each.daemon in online}
        statuses |= {key: each.status for key, each in self._boards.items()}
        return next(
            (each for key, each in statuses.items() if key.casefold() == name.casefold()), None
        )

    def _publish(self, host: str) -> None:
        if self._connection and host in self._claims.held:
            payload = self._matches[host].model_dump_json() if host in self._matches else ""
            self._connection.sender.send(board_topic(self._prefix, host, "match"), payload, True)

    def _on_match(self, message: aiomqtt.Message) -> None:
        host = message.topic.value.split("/")[-2]
        if host in self._boards:
            if message.retain and host not in self._matches:
                # It ended while the broker was away.
                self._publish(host)
            return
        with suppress(ValidationError):
            shared = SharedMatch.model_validate_json(message.payload) if message.payload else None
            if shared and message.retain:
                shared.events.clear()
            self._note(host, shared)

    def _on_status(self, message: aiomqtt.Message) -> None:
        name = message.topic.value.split("/")[-2]
        if name not in self._boards and (
            name in self._statuses or len(self._statuses) < MOST_BOARDS
        ):
            with suppress(ValidationError):
                self._statuses[name] = Status.model_validate_json(message.payload)
            if self._matches:
                self.seat_everybody()

    def _on_reply(self, message: aiomqtt.Message) -> None:
        with suppress(ValidationError):
            self._answer(Reply.model_validate_json(message.payload))

    def _answer(self, reply: Reply) -> None:
        if (awaited := self._awaited.get(reply.id)) and not awaited.done():
            awaited.set_result(reply)

    async def _ask(self, host: str, command: Command) -> Reply | None:
        awaited: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        self._awaited[command.id] = awaited
        payload = json.dumps(command.model_dump(mode="json") | {"if_seq": command.if_seq})
        try:
            if host in self._boards:
                self._boards[host].submit_parsed(command, len(payload), self._answer)
                return await awaited
            async with asyncio.timeout(ANSWER_SECONDS):
                if connection := self._connection:
                    with suppress(aiomqtt.MqttError):
                        await connection.listen(
                            {board_topic(self._prefix, host, "reply"): self._on_reply}
                        )
                    connection.sender.send(board_topic(self._prefix, host, "command"), payload)
                return await awaited
        except TimeoutError:
            return None
        finally:
            self._awaited.pop(command.id, None)


class Watcher(BoardListener):
    def __init__(self, venue: Venue, board: Board) -> None:
        self._venue = venue
        self._board = board

    def on_events(self, events: list[SavedEvent]) -> None:
        self._venue.played(self._board, events)

    def on_status(self, status: Status) -> None:
        if status.plays_in:
            self._venue.seat_everybody()
