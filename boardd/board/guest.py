"""A board that plays in another board's match: all that it hears goes to that board, once."""

import asyncio
import json
import logging
import time
import uuid
from collections import deque
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from boardd.engine.referee import Habits
from boardd.protocol.commands import AnyCommand, Relay, Reply
from boardd.protocol.errors import Refusal
from boardd.protocol.signals import Cue, Hit

log = logging.getLogger(__name__)

MOST_WAITING = 1000
IDS = uuid.UUID(int=0)
# A person would sooner hear that a tap failed than have it act later. A dart waits for ever.
COMMAND_SECONDS = 4

Answer = Callable[[Reply], None]
# The host's reply, or None after a second without one.
Ask = Callable[[str, AnyCommand], Awaitable[Reply | None]]


class Letter(NamedTuple):
    command: AnyCommand
    written: float
    answer: Answer | None


class Guest:
    def __init__(self, name: str, host: str, game_id: int, ask: Ask) -> None:
        self.host = host
        self.game_id = game_id
        self._name = name
        self._ask = ask
        self._letters: deque[Letter] = deque()
        self._courier: asyncio.Task[None] | None = None
        self._has_left = False

    @property
    def undelivered(self) -> int:
        return len(self._letters)

    async def wind_down(self) -> None:
        if self._courier:
            await asyncio.wait([self._courier])

    def relay(self, signal: Hit | Cue, now: float, habits: Habits) -> None:
        relay = Relay(board=self._name, game_id=self.game_id, signal=signal, **habits._asdict())
        self._post(Letter(relay, now, None))

    def forward(self, command: AnyCommand, answer: Answer) -> None:
        def answer_with_its_own_id(reply: Reply) -> None:
            answer(reply.model_copy(update={"id": command.id}))

        self._post(Letter(command, time.monotonic(), answer_with_its_own_id))

    def leave(self) -> None:
        """The letter that is on its way may be what ended the match, so it gets its reply."""
        self._has_left = True
        while len(self._letters) > 1:
            self._give_up(self._letters.pop())

    def _post(self, letter: Letter) -> None:
        if len(self._letters) >= MOST_WAITING:
            self._give_up(letter)
            return
        # Each board has its own ids, so the host must not take this one's for its own.
        own = letter.command.id
        unique = uuid.uuid4() if own is None else uuid.uuid5(IDS, json.dumps([self._name, own]))
        identified = letter.command.model_copy(update={"id": unique.hex})
        self._letters.append(letter._replace(command=identified))
        if not self._courier or self._courier.done():
            self._courier = asyncio.create_task(self._deliver())

    async def _deliver(self) -> None:
        is_repeat = False
        while self._letters:
            command, written, answer = head = self._letters[0]
            if isinstance(command, Relay):
                command = command.model_copy(update={"age": time.monotonic() - written})
            if reply := await self._ask(self.host, command):
                self._letters.popleft()
                was_done = is_repeat and reply.error and reply.error.code == "duplicate"
                if answer:
                    answer(Reply(ok=True) if was_done else reply)
            for letter in list(self._letters):
                is_late = letter.answer and time.monotonic() - letter.written > COMMAND_SECONDS
                if is_late or self._has_left:
                    self._letters.remove(letter)
                    self._give_up(letter)
            is_repeat = bool(self._letters) and self._letters[0] is head

    def _give_up(self, letter: Letter) -> None:
        refusal = Refusal(f"{self.host}, which keeps this match, does not answer", "busy")
        if letter.answer:
            letter.answer(Reply.refusing(None, refusal))
        else:
            log.warning("%s: a signal never reached %s", self._name, self.host)
