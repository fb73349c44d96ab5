"""Keeps this daemon's records the same as those of every other daemon on the broker.

Each daemon announces two digests of what it has. One that hears other digests than its own asks
for the difference. Nothing is left on the broker, and no daemon minds where a match was played.
"""

import asyncio
import logging
import random
import sqlite3
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import aiomqtt

from boardd.board.running import RunningBoards
from boardd.config.config import Config
from boardd.journal.reader import read
from boardd.mqtt.connector import Connector
from boardd.protocol.errors import BoarddError
from boardd.protocol.status import Sharing
from boardd.protocol.topics import records_topic
from boardd.sharing import answers
from boardd.sharing.fetcher import Fetcher
from boardd.sharing.messages import BadMessage, Digests
from boardd.sharing.peers import SUMMARY_EVERY_SECONDS, NoAnswer, Peers

log = logging.getLogger(__name__)

RETRY_SECONDS = 2
# A command may change the players too, so the journal is asked.
LOOK_EVERY_SECONDS = 1
# Each new match makes the daemons differ for a moment, which is not worth a new status.
DIFFERENCE_SHOWN_AFTER_SECONDS = 5
MOST_SENDERS_LOGGED = 256
# The boards report a failing disk, and damage leads to a repair.
STORAGE_FAULTS = (sqlite3.Error, zlib.error)


class Exchange:
    def __init__(
        self,
        config: Config,
        daemon: str,
        boards: RunningBoards,
        on_standing: Callable[[Sharing], None],
        on_players: Callable[[], None],
    ) -> None:
        self._config = config
        self._daemon = daemon
        self._journal = boards.journal
        self._on_standing = on_standing
        self._on_players = on_players
        self._fetcher = Fetcher(boards, config.data_dir)
        self._own: Digests | None = None
        self._looking = asyncio.Lock()
        self._in_step_at = -float("inf")
        self._faults: dict[str, str] = {}  # by the daemon
        self._logged: set[tuple[str, type[Exception]]] = set()

    async def run(self) -> None:
        """Sharing has its own connection, so that a long message holds up no board's."""
        settings = self._config.mqtt
        will = aiomqtt.Will(records_topic(settings.prefix, self._daemon, "summary"), "")
        connector = Connector(settings)
        while True:
            with suppress(aiomqtt.MqttError):
                async with connector.client(f"boardd-{self._daemon}-records", will) as client:
                    await self._serve(Peers(client, settings.prefix, self._daemon, self._log_once))
            self._on_standing(Sharing(state="alone"))
            await asyncio.sleep(RETRY_SECONDS)

    async def _serve(self, peers: Peers) -> None:
        self._own = None
        try:
            await peers.subscribe()
            async with asyncio.TaskGroup() as group:
                group.create_task(peers.listen())
                for job in (self._announce, self._answer, self._fetch):
                    group.create_task(job(peers))
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None
        finally:
            self._fetcher.worker.stop()
            # The broker does not send the will after a clean disconnect.
            with suppress(aiomqtt.MqttError):
                await peers.announce(None)

    async def _announce(self, peers: Peers) -> None:
        seen, due_at = None, 0.0
        while True:
            with suppress(*STORAGE_FAULTS):
                is_due = peers.has_newcomer.is_set() or time.monotonic() >= due_at
                peers.has_newcomer.clear()
                mark = await self._journal.call(answers.change_mark)
                if is_due or mark != seen:
                    await self._look(peers, announce_anyway=is_due)
                    seen, due_at = mark, time.monotonic() + SUMMARY_EVERY_SECONDS
            self._report(peers)
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_EVERY_SECONDS):
                    await peers.has_newcomer.wait()

    async def _look(self, peers: Peers, announce_anyway: bool = False) -> None:
        async with self._looking:
            earlier, self._own = self._own, await read(self._config.data_dir, answers.digests)
            if announce_anyway or self._own != earlier:
                await peers.announce(self._own)
                peers.has_news.set()

    async def _answer(self, peers: Peers) -> None:
        while True:
            question, reply_to = await peers.questions.get()
            with suppress(*STORAGE_FAULTS):
                answer = partial(answers.answer, question=question)
                await peers.send(reply_to, await read(self._config.data_dir, answer))

    async def _fetch(self, peers: Peers) -> None:
        """Ask one daemon at a time, since the first usually has all that the others have."""
        fetched: dict[str, object] = {}
        while await peers.has_news.wait():
            peers.has_news.clear()
            present = list(peers.digests())
            fetched = {peer: fetched[peer] for peer in present if peer in fetched}
            for peer in random.sample(present, len(present)):
                if not (own := self._own) or (theirs := peers.digests().get(peer)) in (None, own):
                    continue
                assert theirs
                # What was refused is not asked for again until something changes.
                if fetched.get(peer) != (attempt := (theirs, own.players)):
                    if await self._fetch_from(peers, peer, theirs, own):
                        fetched[peer] = attempt
                    else:
                        asyncio.get_running_loop().call_later(RETRY_SECONDS, peers.has_news.set)
            self._fetcher.worker.stop()
            self._report(peers)

    async def _fetch_from(self, peers: Peers, peer: str, theirs: Digests, own: Digests) -> bool:
        """Return false if it is worth trying again."""
        ask = partial(peers.ask, peer)
        try:
            try:
                if theirs.players != own.players:
                    await self._fetcher.fetch_players(ask)
                    self._on_players()
                if theirs.matches != own.matches:
                    for cause in (await self._fetcher.fetch_matches(ask)).values():
                        raise BadMessage(f"a match cannot be used: {cause}")
            finally:
                await self._look(peers)
        except (BoarddError, *STORAGE_FAULTS) as error:
            if peer in peers.digests():
                self._faults[peer] = self._log_once(peer, error)
            return isinstance(error, BadMessage)
        self._faults.pop(peer, None)
        return True

    def _log_once(self, peer: str, error: Exception) -> str:
        if isinstance(error, BadMessage):
            fault = f"refused a message from {peer}: {error}"
        else:
            fault = str(error) if isinstance(error, NoAnswer) else f"cannot take records: {error}"
        if (key := (peer, type(error))) not in self._logged and (
            len(self._logged) < MOST_SENDERS_LOGGED
        ):
            self._logged.add(key)
            log.warning("sharing records: %s", fault)
        return fault

    def _report(self, peers: Peers) -> None:
        others, now = peers.digests(), time.monotonic()
        differing = {peer for peer, digests in others.items() if digests != self._own}
        self._faults = {peer: fault for peer, fault in self._faults.items() if peer in differing}
        if others and not differing:
            self._in_step_at = now
        is_in_step = now - self._in_step_at < DIFFERENCE_SHOWN_AFTER_SECONDS
        self._on_standing(
            Sharing(
                state="alone" if not others else "in_step" if is_in_step else "catching_up",
                daemons=len(others),
                fault=next(iter(self._faults.values()), None),
            )
        )
