"""Sends a board's signals and commands to the host of the match that it has joined, each once."""

import asyncio
import json
import logging
import time
import uuid
from collections import deque
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from boardd.engine.referee.judge import TakeoutSettings
from boardd.protocol.commands import Command, Relay, Reply
from boardd.protocol.errors import Refusal
from boardd.protocol.events import IgnoreReason
from boardd.protocol.signals import Amendment, Cue, Hit

log = logging.getLogger(__name__)

MOST_PENDING = 1000
ID_NAMESPACE = uuid.UUID(int=0)
# A person would sooner hear that a tap failed than have it act later. A dart waits for ever.
COMMAND_SECONDS = 4

Answer = Callable[[Reply], None]
# This sends a command to a host, and returns its reply, or None after a second without one.
Send = Callable[[str, Command], Awaitable[Reply | None]]


class PendingCommand(NamedTuple):
    command: Command
    queued_at: float
    answer: Answer | None


class Forwarder:
    def __init__(self, name: str, host: str, game_id: int, send: Send) -> None:
        self.host = host
        self.game_id = game_id
        self._name = name
        self._send = send
        self._pending: deque[PendingCommand] = deque()
        self._sending: asyncio.Task[None] | None = None
        self._has_left = False

    @property
    def undelivered(self) -> int:
        return len(self._pending)

    async def wind_down(self) -> None:
        if self._sending:
            await asyncio.wait([self._sending])

    def relay(
        self,
        signal: Hit | Cue | Amendment,
        ignored: IgnoreReason | None,
        now: float,
        settings: TakeoutSettings,
    ) -> None:
        relay = Relay(
            board=self._name,
            game_id=self.game_id,
            signal=signal,
            ignored=ignored,
            **settings._asdict(),
        )
        self._queue(PendingCommand(relay, now, None))

    def forward(self, command: Command, answer: Answer) -> None:
        def answer_with_its_own_id(reply: Reply) -> None:
            answer(reply.model_copy(update={"id": command.id}))

        self._queue(PendingCommand(command, time.monotonic(), answer_with_its_own_id))

    def leave(self) -> None:
        """Drop what is waiting, except the command in flight, which may have ended the match."""
        self._has_left = True
        while len(self._pending) > 1:
            self._give_up(self._pending.pop())

    def _queue(self, pending: PendingCommand) -> None:
        if len(self._pending) >= MOST_PENDING:
            self._give_up(pending)
            return
        # Each board has its own ids, so the host must not take this one's for its own.
        own = pending.command.id
        unique = (
            uuid.uuid4() if own is None else uuid.uuid5(ID_NAMESPACE, json.dumps([self._name, own]))
        )
        identified = pending.command.model_copy(update={"id": unique.hex})
        self._pending.append(pending._replace(command=identified))
        if not self._sending or self._sending.done():
            self._sending = asyncio.create_task(self._deliver())

    async def _deliver(self) -> None:
        is_repeat = False
        while self._pending:
            command, queued_at, answer = head = self._pending[0]
            if isinstance(command, Relay):
                command = command.model_copy(update={"age": time.monotonic() - queued_at})
            if reply := await self._send(self.host, command):
                self._pending.popleft()
                was_done = is_repeat and reply.error and reply.error.code == "duplicate"
                if answer:
                    answer(Reply(ok=True) if was_done else reply)
            for pending in list(self._pending):
                is_late = pending.answer and time.monotonic() - pending.queued_at > COMMAND_SECONDS
                if is_late or self._has_left:
                    self._pending.remove(pending)
                    self._give_up(pending)
            is_repeat = bool(self._pending) and self._pending[0] is head

    def _give_up(self, pending: PendingCommand) -> None:
        refusal = Refusal(f"{self.host}, which keeps this match, does not answer", "busy")
        if pending.answer:
            pending.answer(Reply.refusing(None, refusal))
        else:
            log.warning("%s: a signal never reached %s", self._name, self.host)
