"""A board's part in a match that another board keeps."""

import asyncio
import json
import logging
import time
import uuid
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from boardd.board.duplicates import refuse_a_duplicate
from boardd.board.forwarder import Answer, Forwarder, unconfirmed
from boardd.board.outbox import Outbox
from boardd.board.peers import Peers
from boardd.board.seating import join_for_host, start_for_host, substitute_for_host
from boardd.engine.referee.judge import TakeoutSettings
from boardd.journal.journal import Journal
from boardd.journal.venue_store import JoinedMatch, KeptSignal
from boardd.protocol.commands import (
    Command,
    CommandId,
    Join,
    Relay,
    Start,
    Substitute,
    already_applied,
)
from boardd.protocol.errors import Refusal
from boardd.protocol.events import IgnoreReason
from boardd.protocol.replies import Reply
from boardd.protocol.signals import Amendment, Cue, Hit

log = logging.getLogger(__name__)

ID_NAMESPACE = uuid.UUID(int=0)
# For this long, the same command again is taken for the retry of an unconfirmed one.
RETRY_SECONDS = 600
HAD_COUNTED = Refusal(
    "the unconfirmed command had counted; if this is a new one, send it again",
    "duplicate",
)


class Attempt(NamedTuple):
    """A command on its way to a host."""

    given: Command  # as its sender wrote it
    own_id: CommandId  # its sender's, or one that was made for it
    host: str
    sent: Command
    time: float


class Guest:
    def __init__(self, board: str, journal: Journal, on_change: Callable[[], None]) -> None:
        self.match: JoinedMatch | None = None
        self.peers = Peers()
        self.outbox = Outbox(board, journal, self._changed)
        self.on_delivery: Callable[[], None] = lambda: None  # called as that stalls or goes on
        self._board = board
        self._journal = journal
        self._on_change = on_change
        self._forwarders: dict[str, Forwarder] = {}  # They outlast a match, to deliver its darts.
        self._restored: list[KeptSignal] = []
        self._signal_at: float | None = None
        self._unconfirmed: Attempt | None = None

    @property
    def host(self) -> str | None:
        return self.match.host if self.match else None

    @property
    def is_cut_off(self) -> bool:
        """The host of the joined match is out of reach, or does not answer."""
        host = self.host
        return host is not None and (not self.peers.status_of(host) or self._to(host).is_silent)

    @property
    def signals_kept(self) -> int:
        """This many signals for the joined match's host are safe on this board's disk."""
        waiting = self._to(self.host).signals_waiting if self.host else 0
        return max(0, waiting - len(self.outbox.unsaved))

    async def restore(self) -> None:
        self.match, self._restored = await self.outbox.restore()

    def connect(self, peers: Peers) -> None:
        """Begin to deliver what an earlier run has left."""
        self.peers = peers
        for signal in self._restored:
            self._to(signal.host).relay(signal)
        self._restored = []

    def follow(self, match: JoinedMatch | None) -> None:
        """Join a match, note its latest state, or leave it."""
        earlier, self.match = self.match, match
        if earlier and earlier.host != self.host:
            self._to(earlier.host).withdraw_commands()
        # A write for each state would wear the card, and the host soon sends its latest anyway.
        if _turn_of(match) != _turn_of(earlier) or self.is_cut_off:
            self.outbox.set_match(match)
        if not match or self.is_cut_off:
            self.outbox.tidy()

    async def wind_down(self) -> None:
        await asyncio.gather(*(each.wind_down() for each in self._forwarders.values()))
        self.outbox.set_match(self.match)
        self.outbox.tidy()
        await self.outbox.flush()

    def relay(
        self,
        signal: Hit | Cue | Amendment,
        ignored: IgnoreReason | None,
        now: float,
        settings: TakeoutSettings,
    ) -> bool:
        """Return false if the signal is for this board's own game."""
        # The match's referee needs to hear of a stuck dart and of quick presses, but of no echo.
        if not self.match or (ignored not in (None, "stuck") and not isinstance(signal, Cue)):
            return False
        host, state = self.match
        if self._to(host).is_full:
            log.warning("%s: a signal never reached %s", self._board, host)
            return True
        relay = Relay(
            id=uuid.uuid4().hex,
            board=self._board,
            game_id=state.game_id or 0,
            signal=signal,
            ignored=ignored,
            gap=None if self._signal_at is None else now - self._signal_at,
            **settings._asdict(),
        )
        if not ignored and not isinstance(signal, Amendment):
            self._signal_at = now
        self.outbox.add(kept := KeptSignal(host, now, relay))
        self._to(host).relay(kept)
        return True

    async def forward(self, command: Command, answer: Answer) -> bool:
        """Return false if the command is for this board's own game."""
        if self.match and not command.is_query:
            # The first try may have put this board's own game away, and so have made it a guest.
            await refuse_a_duplicate(command, self._board, self._journal)
        # A retry goes where the first try went, which may have ended the match there.
        attempt = self._retry_of(command) or self._first_attempt(command)
        if attempt:
            self._to(attempt.host).forward(attempt.sent, partial(self._answer, attempt, answer))
        elif not command.is_query:
            self._unconfirmed = None
        return attempt is not None

    def _retry_of(self, command: Command) -> Attempt | None:
        earlier = self._unconfirmed
        if not earlier or time.monotonic() - earlier.time > RETRY_SECONDS:
            return None
        if command.id == earlier.own_id or command == earlier.given:
            return earlier._replace(given=command, time=time.monotonic())
        return None

    def _first_attempt(self, command: Command) -> Attempt | None:
        if not self.match:
            return None
        sent = command if command.is_forwarded else None
        if isinstance(command, Start):
            sent = start_for_host(command, self._board, self.match)
        elif isinstance(command, Join):
            sent = join_for_host(command, self._board, self.match)
        elif isinstance(command, Substitute):
            sent = substitute_for_host(command, self._board, self.match)
        if not sent:
            return None
        own_id = uuid.uuid4().hex if command.id is None else command.id
        # Each board has its own ids, so the host must not take this one's for its own.
        unique = uuid.uuid5(ID_NAMESPACE, json.dumps([self._board, own_id]))
        sent = sent.model_copy(update={"id": unique.hex})
        return Attempt(command, own_id, self.match.host, sent, time.monotonic())

    def _answer(self, attempt: Attempt, answer: Answer, reply: Reply) -> None:
        code, given_id = reply.error and reply.error.code, attempt.given.id
        is_retry = self._unconfirmed and self._unconfirmed.own_id == attempt.own_id
        if code == "busy" and is_retry:
            reply = unconfirmed(attempt.host)
        if reply.error and reply.error.code == "unconfirmed":
            reply.error.retry_id = attempt.own_id
            if not is_retry or attempt.given.id is None:
                self._unconfirmed = attempt
        elif code != "busy" and not attempt.given.is_query:
            self._unconfirmed = None
        if code == "duplicate":
            refusal = HAD_COUNTED if given_id is None else already_applied(given_id)
            reply = Reply.refusing(None, refusal)
        answer(reply.model_copy(update={"id": given_id}))

    def _to(self, host: str) -> Forwarder:
        if host not in self._forwarders:
            self._forwarders[host] = Forwarder(host, self.peers, self._changed, self.outbox.remove)
        return self._forwarders[host]

    def _changed(self) -> None:
        self._on_change()
        self.on_delivery()


def _turn_of(match: JoinedMatch | None) -> tuple[object, ...] | None:
    if not match:
        return None
    state = match.state
    player = state.turn and state.turn.player
    return match.host, state.game_id, state.leg, state.round, player, state.phase == "finished"
