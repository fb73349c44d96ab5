"""Carries competitions over MQTT. All their other code is loaded only once there is one."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

import aiomqtt

from boardd.board.peers import Peers
from boardd.board.running import RunningBoards
from boardd.journal.competition_store import has_competitions
from boardd.mqtt.claims import Claims
from boardd.mqtt.connection import Connection
from boardd.protocol.topics import CompetitionTopic

if TYPE_CHECKING:
    from boardd.competition.competitions import Competitions

log = logging.getLogger(__name__)

MAX_MESSAGE_BYTES = 1024 * 1024
MOST_WAITING = 256
RETRY_SECONDS = 1


class CompetitionNetwork:
    def __init__(
        self, prefix: str, daemon: str, boards: RunningBoards, claims: Claims, peers: Peers
    ) -> None:
        self.loaded: Competitions | None = None
        self.peers = peers
        self.watchers: set[Callable[[], None]] = set()  # They are called at each change.
        self._prefix = prefix
        self._daemon = daemon
        self._boards = boards
        self._claims = claims
        self._connection: Connection | None = None
        self._retained: dict[CompetitionTopic, str] = {}
        self._unsent: dict[CompetitionTopic, str] = {}
        self._waiting: dict[CompetitionTopic, bytes] = {}  # These came before the code was loaded.
        self._is_needed, self._is_ready = asyncio.Event(), asyncio.Event()
        self._wants_reports = asyncio.Event()

    async def run(self) -> None:
        """Run until cancelled. If that fails, it is logged, and play goes on."""
        try:
            await (await self._load_once_needed()).run()
        except Exception:
            log.exception("competitions have stopped until the next start; play goes on")
            self.loaded = None
            self._is_ready.set()

    async def load(self) -> "Competitions | None":
        """Return None if they have failed."""
        self._is_needed.set()
        await self._is_ready.wait()
        return self.loaded

    async def until_restored(self) -> None:
        """Wait until any competitions that the journal has are known."""
        if not self._is_ready.is_set() and await self._boards.journal.call(has_competitions):
            await self.load()

    async def serve(self, connection: Connection) -> None:
        """Serve for as long as one connection lasts."""
        self._connection, self._unsent = connection, dict(self._retained)
        try:
            await connection.listen({CompetitionTopic("+", "+").under(self._prefix): self._receive})
            self.on_venue_changed()
            await self._wants_reports.wait()
            reports = CompetitionTopic("+", "reports", "+").under(self._prefix)
            await connection.listen({reports: self._receive})
            await asyncio.Event().wait()
        finally:
            self._connection = None

    def on_venue_changed(self) -> None:
        """Call this when a daemon or a board has come, gone or changed its status."""
        self._send()
        if self.loaded:
            self.loaded.organizer.wake()
        self._tell_watchers()

    def is_online(self, daemon: str) -> bool:
        return daemon == self._daemon or bool(self._connection and daemon in self._claims.online)

    def retain(self, topic: CompetitionTopic, payload: str) -> None:
        self._retained[topic] = self._unsent[topic] = payload
        self._send()

    def send_again(self, competition: str) -> None:
        self._unsent |= {
            t: text for t, text in self._retained.items() if t.competition == competition
        }
        self._send()

    def clear(self, topic: CompetitionTopic) -> None:
        # After an outage, the broker sends whatever it still has, and that is cleared then.
        if self._connection:
            self._connection.sender.send(topic.under(self._prefix), "", retain=True)

    def forget(self, competition: str) -> None:
        for topic in [each for each in self._retained if each.competition == competition]:
            del self._retained[topic]
            self._unsent.pop(topic, None)

    def hear_reports(self) -> None:
        self._wants_reports.set()

    def has_lost_name(self, board: str) -> bool:
        return self._claims.has_yielded(board)

    async def _load_once_needed(self) -> "Competitions":
        if await self._boards.journal.call(has_competitions):
            self.hear_reports()
        else:
            await self._is_needed.wait()
        await asyncio.to_thread(import_module, "boardd.competition.competitions")
        from boardd.competition.competitions import Competitions

        competitions = Competitions(
            self._boards, self._daemon, self.peers, self, self._tell_watchers
        )
        while not self.loaded:
            try:
                await competitions.organizer.restore()
                self.loaded = competitions
            except sqlite3.Error:
                # The boards report a failing disk.
                await asyncio.sleep(RETRY_SECONDS)
        for topic in sorted(self._waiting, key=_is_after_the_state):
            competitions.receive(topic, self._waiting.pop(topic))
        competitions.start()
        self._is_ready.set()
        return competitions

    def _send(self) -> None:
        for topic in sorted(self._unsent, key=_is_after_the_state):
            if self._connection and (not topic.board or topic.board in self._claims.held):
                payload = self._unsent.pop(topic)
                self._connection.sender.send(topic.under(self._prefix), payload, retain=True)

    def _receive(self, message: aiomqtt.Message) -> None:
        topic = CompetitionTopic.read(self._prefix, message.topic.value)
        if not topic or len(message.payload) > MAX_MESSAGE_BYTES:
            return
        if self.loaded:
            self.loaded.receive(topic, message.payload)
        elif topic in self._waiting or (message.payload and len(self._waiting) < MOST_WAITING):
            self._waiting[topic] = message.payload
            self._is_needed.set()

    def _tell_watchers(self) -> None:
        for watcher in self.watchers:
            watcher()


def _is_after_the_state(topic: CompetitionTopic) -> bool:
    """The state goes first, as it settles which daemon keeps the competition."""
    return topic.kind != "state"
