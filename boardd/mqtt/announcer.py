"""Tells Home Assistant of this daemon's boards, and clears the topics of those that are gone."""

import asyncio
import logging
import sqlite3
from typing import get_args

import aiomqtt

from boardd.board.board import Board
from boardd.board.listener import BoardListener
from boardd.board.running import RunningBoards
from boardd.config.config import Config
from boardd.journal.store import Store
from boardd.mqtt.claims import Claims
from boardd.mqtt.connection import Connection
from boardd.mqtt.home_assistant import award_names, discovery, discovery_topic
from boardd.mqtt.recent_set_ups import RecentSetUps
from boardd.protocol.status import Status
from boardd.protocol.topics import RetainedChannel, board_topic

log = logging.getLogger(__name__)

# Looking costs a dart nothing, and also finds a player whom another process has renamed.
LOOK_SECONDS = 2


class Announcer(BoardListener):
    def __init__(self, config: Config, boards: RunningBoards, claims: Claims) -> None:
        self._prefix = config.mqtt.prefix
        self._settings = config.home_assistant
        self._boards = boards
        self._claims = claims
        self._connection: Connection | None = None
        self._awards: list[str] = []
        self._set_ups = RecentSetUps(boards, config.data_dir)
        self._announced: dict[str, object] = {}
        self._noted: dict[str, str] | None = None  # The retained topics, as the journal has them.
        boards.follow(lambda board: board.add_listener(self), self._on_removed)

    async def attach(self, connection: Connection) -> None:
        if self._settings.enabled:
            self._awards = self._awards or await asyncio.to_thread(award_names)
            await self._set_ups.refresh()
            await connection.listen({f"{self._settings.prefix}/status": self._on_birth})
        self._connection, self._announced, self._noted = connection, {}, None
        self.announce()
        await self.clear_old_topics()

    async def follow_set_ups(self) -> None:
        """Announce a board again whenever its recent set-ups change."""
        while self._settings.enabled:
            await asyncio.sleep(LOOK_SECONDS)
            await self._set_ups.refresh()
            self.announce()

    async def clear_old_topics(self) -> None:
        try:
            if self._connection:
                await self._clear_old_topics(self._connection)
        except sqlite3.Error as error:
            log.warning("cannot note which boards are on the broker: %s", error)

    def detach(self) -> None:
        self._connection = None

    def on_status(self, status: Status) -> None:
        self.announce()

    def announce(self) -> None:
        if not self._connection or not self._settings.enabled:
            return
        for board in self._boards:
            status, name = board.status, board.name
            facts = status.driver, status.battery is not None, self._set_ups.of(name)
            if name in self._claims.held and self._announced.get(name) != facts:
                self._announced[name] = facts
                payload = discovery(self._prefix, status.daemon, name, *facts, self._awards)
                self._connection.sender.send(self._topic_for(name), payload, retain=True)

    def _on_removed(self, board: Board) -> None:
        self._announced.pop(board.name, None)

    def _topic_for(self, board: str) -> str:
        return discovery_topic(self._settings.prefix, self._prefix, board)

    def _on_birth(self, message: aiomqtt.Message) -> None:
        """Announce everything again when Home Assistant says that it has started."""
        if message.payload == b"online" and not message.retain:
            self._announced = {}
            self.announce()

    async def _clear_old_topics(self, connection: Connection) -> None:
        journal = self._boards.journal
        retained = {
            board_topic(self._prefix, board.name, channel): board.name
            for board in self._boards
            for channel in get_args(RetainedChannel)
        }
        if self._settings.enabled:
            retained |= {self._topic_for(board.name): board.name for board in self._boards}
        if retained == self._noted:
            return
        self._noted = retained
        earlier = await journal.call(Store.retained_topics)
        for topic in earlier.keys() - retained.keys():
            if not self._claims.is_anothers(earlier[topic]):
                connection.sender.send(topic, "", retain=True)
        if earlier != retained:
            await connection.sender.flush()
            await journal.call(Store.save_retained_topics, retained)
