"""The command line's client for a board on a broker."""

import asyncio
import json
import uuid
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple, Self

import aiomqtt
from pydantic import TypeAdapter, ValidationError

from boardd.config.config import LONE_BOARD, Config, MqttSettings
from boardd.config.merging import known_boards
from boardd.drivers.transports.mqtt_client import ANSWER_SECONDS, MqttClient
from boardd.journal.database import FILE_NAME, open_for_reading
from boardd.journal.store import Store
from boardd.mqtt.connector import Connector
from boardd.mqtt.daemon_name import daemon_name
from boardd.protocol.commands import parse_command
from boardd.protocol.errors import BoarddError, unknown
from boardd.protocol.invalid import explain
from boardd.protocol.models import Json
from boardd.protocol.replies import Reply
from boardd.protocol.status import Status
from boardd.protocol.topics import Channel, TopicLevel, board_topic, daemon_topic

# MQTT does not mark the last retained message, so they are awaited for this long.
RETAINED_SECONDS = 0.5
RECLAIM = {"type": "reclaim"}


class Outcome(NamedTuple):
    replies: list[Json]
    state: Json


def code_of(reply: Json) -> str | None:
    return None if reply["ok"] else str(reply["error"]["code"])


def pick_board(boards: list[str], wanted: str | None) -> str:
    if wanted and wanted in boards:
        return wanted
    matching = [name for name in boards if not wanted or name.casefold() == wanted.casefold()]
    if not matching:
        raise BoarddError(unknown("board", wanted, boards))
    if len(matching) > 1:
        raise BoarddError(f"choose a board with --board: {', '.join(matching)}")
    return matching[0]


class Remote:
    def __init__(self, settings: MqttSettings, board: str) -> None:
        self.connector = Connector(settings)
        self.prefix = settings.prefix
        self.board = board

    @classmethod
    def find(cls, config_file: Path | None, url: str | None, board: str | None) -> Self:
        config = Config() if url and not config_file else known_boards(Config.load(config_file))
        try:
            settings = config.mqtt
            if url:
                # The configuration's credentials are not for some other broker.
                settings = MqttSettings.model_validate({"url": url, "prefix": settings.prefix})
            wanted = TypeAdapter(TopicLevel).validate_python(board) if board else None
        except ValidationError as error:
            raise BoarddError(explain(error)) from None
        boards = list(config.boards) if not wanted or wanted in config.boards else []
        boards = boards or asyncio.run(cls(settings, "+")._boards_on_broker(wanted))
        if not boards:
            raise BoarddError(f"no board is on {settings.broker}; is `boardd run` running?")
        remote = cls(settings, pick_board(boards, wanted))
        if not url and remote.board in (config.boards or [LONE_BOARD]):
            remote.own_status(config.data_dir)
        return remote

    def topic(self, channel: Channel) -> str:
        return board_topic(self.prefix, self.board, channel)

    @asynccontextmanager
    async def listening(
        self, *topics: str, will: aiomqtt.Will | None = None
    ) -> AsyncIterator[MqttClient]:
        try:
            async with self.connector.client(will=will) as client:
                if topics:
                    await client.subscribe_to(topics, qos=0)
                yield client
        except aiomqtt.MqttError as error:
            raise BoarddError(
                f"no broker at {self.connector.broker} ({error}); is `boardd run` running?"
            ) from None

    async def send(self, commands: Sequence[Json]) -> Outcome:
        """Send one after another, and stop at the first that is refused or unconfirmed.

        One that is a duplicate has counted already, so the rest still follow it.
        """
        replies: list[Json] = []
        latest: dict[str, Json] = {}
        state, reply = self.topic("state"), self.topic("reply")

        async def wait_for(topic: str, command_id: object = None) -> Json:
            while topic not in latest or latest[topic].get("id") != command_id:
                message = await anext(client.messages)
                latest[message.topic.value] = json.loads(message.payload)
            return latest[topic]

        async with self.listening(state, reply) as client:
            try:
                for command in commands:
                    identified = {"id": uuid.uuid4().hex, **command}
                    # The daemon could not echo the id of a command that it cannot read.
                    parse_command(json.dumps(identified).encode())
                    latest.pop(reply, None)
                    try:
                        async with asyncio.timeout(ANSWER_SECONDS):
                            await client.publish(self.topic("command"), json.dumps(identified))
                            replies.append(await wait_for(reply, identified["id"]))
                    except (TimeoutError, aiomqtt.MqttError):
                        cause = f"{self.board!r} does not answer (is `boardd run` running?)"
                        replies.append(Reply.unconfirmed(cause).model_dump())
                        return Outcome(replies, latest.get(state, {}))
                    if code_of(replies[-1]) not in (None, "duplicate"):
                        break
                async with asyncio.timeout(ANSWER_SECONDS):
                    return Outcome(replies, await wait_for(state))
            except TimeoutError:
                raise BoarddError(
                    f"{self.board!r} does not answer; is `boardd run` running?"
                ) from None

    async def send_or_raise(self, command: Json) -> Json:
        """Send a command and return the state after it. Raise if it is refused."""
        [reply], state = await self.send([command])
        if not reply["ok"]:
            raise BoarddError(reply["error"]["message"])
        return state

    @asynccontextmanager
    async def released(self) -> AsyncIterator[None]:
        """Have the daemon release the hardware. If this process is killed, its will reclaims it."""
        will = aiomqtt.Will(self.topic("command"), json.dumps(RECLAIM), qos=1)
        async with self.listening(will=will):
            try:
                await self.send_or_raise({"type": "release"})
                yield
            finally:
                await self.send_or_raise(RECLAIM)

    def own_status(self, data_dir: Path) -> Status | None:
        """Return the board's status, or None if no daemon that is online has it.

        Raise if the name is held by another machine's board.
        """
        status = asyncio.run(self._live_status())
        if status and status.health.clash and (data_dir / FILE_NAME).exists():
            with open_for_reading(data_dir) as database:
                if daemon_name(Store(database)) != status.daemon:
                    raise BoarddError(
                        f"the daemon {status.daemon} has a board called {self.board} too, "
                        "and had it first; rename this machine's"
                    )
        return status

    async def _live_status(self) -> Status | None:
        with suppress(BoarddError, TimeoutError, ValidationError):
            async with self.listening(self.topic("status")) as client:
                async with asyncio.timeout(RETAINED_SECONDS):
                    status = Status.model_validate_json((await anext(client.messages)).payload)
                    await client.subscribe_to([daemon_topic(self.prefix, status.daemon)], qos=0)
                    async for message in client.messages:
                        if message.topic.value != self.topic("status"):
                            return status if message.payload == b"online" else None
        return None

    async def _boards_on_broker(self, wanted: str | None) -> list[str]:
        boards = set()
        async with self.listening(self.topic("status")) as client:
            with suppress(TimeoutError):
                async with asyncio.timeout(RETAINED_SECONDS):
                    async for message in client.messages:
                        boards.add(message.topic.value.split("/")[-2])
                        if wanted in boards:
                            return [wanted]
        return sorted(boards)
