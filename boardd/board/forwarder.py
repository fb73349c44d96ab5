"""Sends a guest's signals and commands to one host, in order and one at a time.

A signal is sent again and again until the host answers, and its id makes it count once. A command
is sent only once, and only to a host that is answering, since a person would sooner hear that a tap
failed than have it act later. So at most one command is ever in doubt.
"""

import asyncio
import logging
import time
import uuid
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from boardd.board.peers import Peers
from boardd.journal.venue_store import KeptSignal
from boardd.protocol.commands import Command, FetchEvents
from boardd.protocol.errors import Refusal
from boardd.protocol.models import Json
from boardd.protocol.replies import Reply
from boardd.protocol.signals import Hit

log = logging.getLogger(__name__)

MOST_PENDING = 1000
SEND_AGAIN_SECONDS = 1
LOOK_AGAIN_SECONDS = 0.2
# A command may wait this long to be sent, and is answered within the second time of its coming.
QUEUE_SECONDS = 3
ANSWER_SECONDS = 4
# A fault in the host's journal may pass, but one in a game's rules must not block the match.
TRIES_AFTER_A_FAULT = 5

Answer = Callable[[Reply], None]


@dataclass(eq=False)
class PendingCommand:
    command: Command
    answer: Answer
    deadline: float


class Forwarder:
    def __init__(
        self,
        host: str,
        peers: Peers,
        on_change: Callable[[], None] = lambda: None,
        on_delivered: Callable[[KeptSignal, bool], None] = lambda *_: None,
    ) -> None:
        self._host = host
        self._peers = peers
        self._on_delivered = on_delivered
        self._on_change = on_change
        self._pending: deque[KeptSignal | PendingCommand] = deque()
        self._sending: asyncio.Task[None] | None = None
        self._faults = 0
        # While the host is silent, this harmless question finds out when it is back.
        self._probe: Command | None = None

    @property
    def is_silent(self) -> bool:
        """The host has not answered what it was last sent."""
        return self._probe is not None

    @property
    def is_full(self) -> bool:
        return len(self._pending) >= MOST_PENDING

    @property
    def signals_waiting(self) -> int:
        return sum(isinstance(each, KeptSignal) for each in self._pending)

    def relay(self, signal: KeptSignal) -> None:
        self._queue(signal)

    def forward(self, command: Command, answer: Answer) -> None:
        """`answer` is given `busy` if it was never sent, and `unconfirmed` if no reply came."""
        if self.is_full:
            answer(self._unsent())
            return
        pending = PendingCommand(command, answer, time.monotonic() + ANSWER_SECONDS)
        asyncio.get_running_loop().call_later(QUEUE_SECONDS, self._withdraw, pending)
        self._queue(pending)

    def withdraw_commands(self) -> None:
        """Refuse the commands that have not been sent."""
        for pending in [each for each in self._pending if isinstance(each, PendingCommand)]:
            self._withdraw(pending)

    async def wind_down(self) -> None:
        if self._sending:
            if self._peers.status_of(self._host) and not self.is_silent:
                await asyncio.wait([self._sending], timeout=ANSWER_SECONDS)
            self._sending.cancel()
        self.withdraw_commands()

    def _queue(self, pending: KeptSignal | PendingCommand) -> None:
        self._pending.append(pending)
        if not self._sending or self._sending.done():
            self._sending = asyncio.create_task(self._deliver())

    def _withdraw(self, pending: PendingCommand) -> None:
        if pending in self._pending:
            self._pending.remove(pending)
            pending.answer(self._unsent())

    async def _deliver(self) -> None:
        while self._pending or self._probe:
            head = self._pending[0] if self._pending else None
            if not self._peers.status_of(self._host):
                await asyncio.sleep(LOOK_AGAIN_SECONDS)
            elif isinstance(head, KeptSignal):
                await self._send_signal(head)
            elif self._probe:
                await self._ask(self._probe, SEND_AGAIN_SECONDS)
            elif head:
                self._pending.popleft()
                await self._send_command(head)

    async def _send_signal(self, signal: KeptSignal) -> None:
        relay = signal.relay.model_copy(update={"age": max(0, time.monotonic() - signal.came_at)})
        if not (reply := await self._ask(relay, SEND_AGAIN_SECONDS)):
            return
        code = reply.error and reply.error.code
        self._faults += code == "internal"
        if code == "busy" or (code == "internal" and self._faults < TRIES_AFTER_A_FAULT):
            await asyncio.sleep(SEND_AGAIN_SECONDS)
            return
        if reply.error and code != "duplicate":
            log.warning("%s: %s refused a signal: %s", relay.board, self._host, reply.error.message)
        self._faults = 0
        self._pending.popleft()
        # Each hit that a host takes is in its journal, but a press need not be.
        self._on_delivered(signal, isinstance(relay.signal, Hit) and code in (None, "duplicate"))

    async def _send_command(self, pending: PendingCommand) -> None:
        reply = None
        try:
            reply = await self._ask(pending.command, pending.deadline - time.monotonic())
        finally:
            is_harmless = pending.command.is_query
            pending.answer(reply or (self._unsent() if is_harmless else unconfirmed(self._host)))

    async def _ask(self, command: Command, seconds: float) -> Reply | None:
        was_silent = self.is_silent
        try:
            async with asyncio.timeout(seconds):
                reply = await self._peers.send(self._host, command)
            self._probe = None
        except TimeoutError:
            reply = None
            self._probe = self._probe or FetchEvents(id=uuid.uuid4().hex, since=2**53 - 1)
        if self.is_silent != was_silent:
            self._on_change()
        return reply

    def _unsent(self) -> Reply:
        message = f"{self._host}, which keeps this match, does not answer; nothing was changed"
        return Reply.refusing(None, Refusal(message, "busy"))


def fields_of(command: Command) -> Json:
    """Return a command as another daemon is sent it: with `if_seq`, which the journal omits."""
    return command.model_dump(mode="json") | {"if_seq": command.if_seq}


def unconfirmed(host: str) -> Reply:
    return Reply.unconfirmed(f"{host}, which keeps this match, has not answered")
