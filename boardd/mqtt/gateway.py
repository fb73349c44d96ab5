"""Keeps the boards on the broker, through any outage."""

import asyncio
import logging
from contextlib import suppress

import aiomqtt

from boardd.board.board import Board
from boardd.board.running import RunningBoards
from boardd.config.config import Config
from boardd.mqtt.announcer import Announcer
from boardd.mqtt.channel import BoardChannel
from boardd.mqtt.claims import Claims
from boardd.mqtt.competition_network import CompetitionNetwork
from boardd.mqtt.connection import Connection
from boardd.mqtt.connector import Connector
from boardd.mqtt.far_boards import FarBoards
from boardd.mqtt.records import RecordPublisher
from boardd.mqtt.venue_network import VenueNetwork
from boardd.mqtt.visitors import Visitors
from boardd.protocol.topics import board_topic, daemon_topic

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5
LAST_FLUSH_SECONDS = 1.0


class Gateway:
    def __init__(
        self,
        config: Config,
        connector: Connector,
        daemon: str,
        boards: RunningBoards,
        records: RecordPublisher,
    ) -> None:
        prefix = config.mqtt.prefix
        self.is_connected = False
        self.connections = 0
        self.has_tried = asyncio.Event()  # The first connection is up, or has failed.
        self._connector = connector
        self._daemon = daemon
        self._records = records
        self._availability = daemon_topic(prefix, daemon)
        self._prefix = prefix
        self._channels: dict[str, BoardChannel] = {}  # By the topic of their commands.
        self._claims_changed = asyncio.Event()
        self._claims = Claims(prefix, daemon, self._claims_changed.set)
        self.has_company = self._claims.has_company
        boards.follow(self._on_added, self._on_removed)
        self._venue_network = VenueNetwork(prefix, boards, self._claims)
        self._visitors = Visitors(prefix, boards, self._claims)
        self.far_boards = FarBoards(prefix, self._venue_network.venue)
        venue = self._venue_network.venue
        self.competitions = CompetitionNetwork(prefix, daemon, boards, self._claims, venue)
        self._venue_network.on_change = self.competitions.on_venue_changed
        self._announcer = Announcer(config, boards, self._claims)
        self._outage_logged = False
        self._stopping = asyncio.Event()

    async def run(self) -> None:
        """Connect, and reconnect after each outage, until `stop` is called."""
        while not self._stopping.is_set():
            try:
                await self._connect()
            except* aiomqtt.MqttError as errors:
                if not self._outage_logged:
                    cause = errors.exceptions[0]
                    log.warning("no broker at %s (%s); play goes on", self._connector.broker, cause)
                self._outage_logged = True
                self.has_tried.set()
            with suppress(TimeoutError):
                async with asyncio.timeout(RETRY_SECONDS):
                    await self._stopping.wait()

    def stop(self) -> None:
        self._stopping.set()

    async def _connect(self) -> None:
        will = aiomqtt.Will(self._availability, "offline", qos=1, retain=True)
        # Commands have a connection of their own. On a shared one, a broker with Nagle on would
        # hold each back behind its acknowledgements of our messages.
        async with (
            self._connector.sender(f"boardd-{self._daemon}", will) as sender,
            self._connector.client(f"boardd-{self._daemon}-commands") as incoming,
        ):
            try:
                await self._serve(Connection(sender, incoming))
            finally:
                self.is_connected = False
                for channel in self._channels.values():
                    channel.detach()
                self._venue_network.detach()
                self._visitors.detach()
                self.far_boards.detach()
                self._announcer.detach()
                # The broker does not send the will after a clean disconnect.
                sender.send(self._availability, "offline", retain=True)
                with suppress(TimeoutError):
                    async with asyncio.timeout(LAST_FLUSH_SECONDS):
                        await sender.flush()

    async def _serve(self, connection: Connection) -> None:
        async with asyncio.TaskGroup() as group:
            jobs = (
                connection.sender.raise_on_failure(),
                connection.dispatch(),
                self._attach_all(connection),
            )
            tasks = [group.create_task(job) for job in jobs]
            await self._stopping.wait()
            for task in tasks:
                task.cancel()

    async def _attach_all(self, connection: Connection) -> None:
        await connection.listen(dict.fromkeys(self._channels, self._on_command))
        await self._visitors.attach(connection)
        await self._claims.claim(connection)
        async with asyncio.TaskGroup() as group:
            self._attach_channels(connection, group)
            log.info("on the broker at %s", self._connector.broker)
            self.is_connected, self._outage_logged = True, False
            self.connections += 1
            self.has_tried.set()
            group.create_task(self._claims.keep_claims(connection))
            group.create_task(self._records.run(connection.sender, lambda: self._claims.held))
            await self._venue_network.attach(connection)
            self.far_boards.attach(connection)
            group.create_task(self.competitions.serve(connection))
            await self._announcer.attach(connection)
            group.create_task(self._announcer.follow_set_ups())
            while await self._claims_changed.wait():
                self._claims_changed.clear()
                await connection.listen(dict.fromkeys(self._channels, self._on_command))
                self._attach_channels(connection, group)
                self._venue_network.update()
                self._announcer.announce()
                self._records.wake()
                await self._announcer.clear_old_topics()

    def _attach_channels(self, connection: Connection, group: asyncio.TaskGroup) -> None:
        for channel in self._channels.values():
            board = channel.board
            rival = self._claims.rival_for(board.name)
            board.report_status(clash=rival)
            is_heard = connection.is_listening(channel.topics["command"])
            if is_heard and board.name in self._claims.held and not channel.is_attached:
                channel.attach(connection.sender)
                group.create_task(channel.catch_up())

    def _on_command(self, message: aiomqtt.Message) -> None:
        if channel := self._channels.get(message.topic.value):
            channel.on_command(message)

    def _on_added(self, board: Board) -> None:
        channel = BoardChannel(self._prefix, board)
        self._channels[channel.topics["command"]] = channel
        self._claims.want(board.name)

    def _on_removed(self, board: Board) -> None:
        self._channels.pop(board_topic(self._prefix, board.name, "command")).detach()
        self._claims.give_up(board.name)
