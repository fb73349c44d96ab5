"""The wall view of every board on the broker. It subscribes only while a page shows it."""

import asyncio
import json
from contextlib import suppress

import aiomqtt
from aiohttp import web

from boardd.config.config import MqttSettings
from boardd.mqtt.connector import Connector
from boardd.protocol.models import Json
from boardd.protocol.topics import DISPLAYED, board_topic, daemon_topic
from boardd.web.sockets import Feed

MOST_BOARDS = 256
MAX_MESSAGE_BYTES = 64 * 1024
RETRY_SECONDS = 1
BETWEEN_UPDATES_SECONDS = 0.1


class WallViewer(Feed):
    def __init__(self, socket: web.WebSocketResponse, wall: "Wall") -> None:
        super().__init__(socket)
        self.changed: set[str] = set()  # The boards that have changed since its last message.
        self._wall = wall

    async def _send_update(self) -> None:
        wall = self._wall
        tiles, self.changed = {name: wall.tile(name) for name in self.changed}, set()
        await self.socket.send_json({"tiles": tiles, "hasBroker": wall.has_broker})
        await asyncio.sleep(BETWEEN_UPDATES_SECONDS)


class Wall:
    def __init__(self, settings: MqttSettings) -> None:
        self.has_broker = True
        self._settings = settings
        self._boards: dict[str, Json] = {}
        self._online: set[str] = set()
        self._viewers: set[WallViewer] = set()
        self._listening: asyncio.Task[None] | None = None

    def tile(self, name: str) -> Json | None:
        if not (board := self._boards.get(name)):
            return None
        return board | {"isOnline": board.get("status", {}).get("daemon") in self._online}

    def add(self, viewer: WallViewer) -> None:
        self._viewers.add(viewer)
        self._listening = self._listening or asyncio.create_task(self._listen())
        self._notify(*self._boards)

    def remove(self, viewer: WallViewer) -> None:
        self._viewers.remove(viewer)
        if self._listening and not self._viewers:
            self._listening.cancel()
            self._listening, self._boards = None, {}

    async def _listen(self) -> None:
        prefix, connector = self._settings.prefix, Connector(self._settings)
        topics = [board_topic(prefix, "+", "state"), board_topic(prefix, "+", "status")]
        while True:
            with suppress(aiomqtt.MqttError):
                async with connector.client() as client:
                    await client.subscribe_to([daemon_topic(prefix, "+"), *topics], qos=0)
                    self.has_broker, self._online = True, set()
                    async for message in client.messages:
                        *_, name, kind = message.topic.value.split("/")
                        self._receive(name, kind, message.payload)
            self.has_broker = False
            self._notify()
            await asyncio.sleep(RETRY_SECONDS)

    def _receive(self, name: str, kind: str, payload: bytes) -> None:
        if kind not in DISPLAYED:
            is_online = payload == b"online" and len(self._online) < MOST_BOARDS
            (self._online.add if is_online else self._online.discard)(name)
            self._notify(*self._boards)
        elif not payload:
            if self._boards.pop(name, None):
                self._notify(name)
        elif len(payload) <= MAX_MESSAGE_BYTES and len({name, *self._boards}) <= MOST_BOARDS:
            with suppress(ValueError):
                checked = DISPLAYED[kind].model_validate_json(payload).model_dump_json()
                self._boards.setdefault(name, {})[kind] = json.loads(checked)
                self._notify(name)

    def _notify(self, *names: str) -> None:
        for viewer in self._viewers:
            viewer.changed.update(names)
            viewer.wake()
