"""Decides which daemon may use a board's name, when several on one broker want it.

Each daemon publishes the names that it wants, and then `online`. When its own `online` comes back,
it has seen every daemon that was there before it, since the broker gives all of them one order. It
leaves those daemons' names alone for as long as they claim them, even while they are offline.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress

import aiomqtt
from pydantic import ValidationError

from boardd.mqtt.connection import Connection
from boardd.protocol.models import name_key
from boardd.protocol.status import Claim
from boardd.protocol.topics import daemon_topic

log = logging.getLogger(__name__)

# A broker may not let a daemon read these topics, so its own `online` is awaited only this long.
ECHO_SECONDS = 2
MOST_DAEMONS = 1024


def _among(board: str, names: Iterable[str]) -> bool:
    """A board can be called in any case, so `Den` and `den` are one name."""
    return name_key(board) in map(name_key, names)


class Claims:
    def __init__(self, prefix: str, daemon: str, on_change: Callable[[], None]) -> None:
        self.held: set[str] = set()
        self.online: set[str] = set()
        self.has_company = asyncio.Event()  # Another daemon has been online.
        self._prefix = prefix
        self._daemon = daemon
        self._wanted: list[str] = []
        self._claimed: list[str] = []  # The names that were wanted at the latest claim.
        self._on_change = on_change
        self._others: dict[str, Claim] = {}
        self._yielded_to: dict[str, str] = {}
        self._awaits_echo = False
        self._news = asyncio.Event()

    def want(self, board: str) -> None:
        self._wanted.append(board)
        self._news.set()

    def give_up(self, board: str) -> None:
        self._wanted.remove(board)
        self._claimed = []
        self.held.discard(board)
        self._yielded_to.pop(board, None)
        self._news.set()

    def rival_for(self, board: str) -> str | None:
        """Return the daemon that has this board's name, or one that wants it."""
        wanting = (
            d for d, c in self._others.items() if _among(board, c.clashes) and d in self.online
        )
        return self._yielded_to.get(board) or next(wanting, None)

    def has_yielded(self, board: str) -> bool:
        return board in self._yielded_to

    def is_anothers(self, board: str) -> bool:
        """Return whether another daemon has this name or wants it."""
        return any(board in claim.boards + claim.clashes for claim in self._others.values())

    def others_boards(self) -> set[str]:
        return {board for claim in self._others.values() for board in claim.boards}

    async def claim(self, connection: Connection) -> None:
        """Claim this daemon's names on a new connection, and return once `held` is decided."""
        self.held, self.online, self._others = set(), set(), {}
        await connection.listen({daemon_topic(self._prefix, "+", "+"): self._receive})
        await self._claim_names(connection)

    async def keep_claims(self, connection: Connection) -> None:
        """Claim again when a board is added or removed, or a name is freed, until cancelled."""
        while True:
            self._news.clear()
            freed = [
                board
                for board, rival in self._yielded_to.items()
                if rival in self._others and not _among(board, self._others[rival].boards)
            ]
            for board in freed:
                log.info("%s: %s has given up the name", board, self._yielded_to.pop(board))
            is_due = freed or self._claimed != self._wanted
            await (self._claim_names(connection) if is_due else self._news.wait())

    async def _claim_names(self, connection: Connection) -> None:
        yielded = len(self._yielded_to)
        self._awaits_echo, self._claimed = True, list(self._wanted)
        self._publish(connection)
        connection.sender.send(daemon_topic(self._prefix, self._daemon), "online", retain=True)
        with suppress(TimeoutError):
            async with asyncio.timeout(ECHO_SECONDS):
                while self._awaits_echo:
                    self._news.clear()
                    await self._news.wait()
        self._decide()
        if len(self._yielded_to) != yielded:
            self._publish(connection)
        self.held = ({*self._claimed, *self.held} & {*self._wanted}) - self._yielded_to.keys()
        self._on_change()

    def _decide(self) -> None:
        if not self._awaits_echo:
            return
        self._awaits_echo = False
        for daemon in self.online & self._others.keys():
            for board in {*self._claimed} - self.held - self._yielded_to.keys():
                if _among(board, self._others[daemon].boards):
                    log.error(
                        "%s: the daemon %s has a board of this name; rename one", board, daemon
                    )
                    self._yielded_to[board] = daemon

    def _publish(self, connection: Connection) -> None:
        boards = [board for board in self._wanted if board not in self._yielded_to]
        claim = Claim(boards=boards, clashes=list(self._yielded_to)).model_dump_json()
        connection.sender.send(daemon_topic(self._prefix, self._daemon, "boards"), claim, True)

    def _receive(self, message: aiomqtt.Message) -> None:
        *_, daemon, kind = message.topic.value.split("/")
        if kind == "availability":
            is_online = message.payload == b"online" and len(self.online) < MOST_DAEMONS
            (self.online.add if is_online else self.online.discard)(daemon)
            if daemon != self._daemon and is_online:
                self.has_company.set()
            if daemon == self._daemon and is_online and not message.retain:
                self._decide()
        elif kind == "boards" and daemon != self._daemon and len(self._others) < MOST_DAEMONS:
            with suppress(ValidationError):
                self._others[daemon] = Claim.model_validate_json(message.payload or b"{}")
        self._news.set()
        self._on_change()
