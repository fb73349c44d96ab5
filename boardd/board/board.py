"""A board's one queue. Signals and commands are taken in turn, saved, and only then announced."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial

from boardd.board.bot_player import BotPlayer
from boardd.board.commands import reply_to
from boardd.board.forwarder import Answer, Forwarder
from boardd.board.hardware import Hardware
from boardd.board.journal_writer import JournalWriter
from boardd.board.listener import BoardListener
from boardd.config.board_setup import BoardSetup, takeout_settings_of
from boardd.engine.referee.referee import TakeoutSettings
from boardd.engine.referee.rooms import Rooms
from boardd.engine.session.entries import Entry, Ignore
from boardd.engine.session.session import Session, Step
from boardd.journal.journal import Journal
from boardd.journal.store import GameTransition, StoredEvent
from boardd.protocol.commands import (
    AnyCommand,
    BadCommand,
    CommandId,
    Dart,
    NeverForwarded,
    Reply,
    parse_command,
)
from boardd.protocol.errors import Refusal
from boardd.protocol.events import IgnoreReason
from boardd.protocol.signals import Cue, Hit
from boardd.protocol.state import State
from boardd.protocol.status import Status

log = logging.getLogger(__name__)

# Limits on what may wait for a slow disk. Each is hours of the fastest play.
MOST_SIGNALS_WAITING = 50_000
MOST_COMMAND_BYTES_WAITING = 2 * 1024 * 1024


class Board:
    def __init__(self, setup: BoardSetup, session: Session, journal: Journal, daemon: str) -> None:
        self.name = setup.name
        self.session = session
        self.journal = journal
        self.bot_player = BotPlayer(self)
        self.listeners: list[BoardListener] = [self.bot_player]
        self.on_finish: Callable[[], None] = lambda: None
        self.writer = JournalWriter(setup.name, session, journal, self.report_status)
        self.hardware = Hardware(setup, self._on_signal, self.report_status)
        self.rooms = Rooms(session, self.name, self._habits, time.monotonic())
        self.forwarder: Forwarder | None = None  # while it plays in another board's match
        self._daemon = daemon
        self._queue: asyncio.Queue[Callable[[], Awaitable[None]]] = asyncio.Queue()
        self._command_bytes_waiting = 0
        self._overrun = False
        self._warnings: dict[str, object] = {}
        self.status = self._current_status()
        self.state, self.state_json = self._draw_state()
        self.shown_json = self.state_json  # its own state, or that match's
        self._show_the_driver(self.state)

    async def work(self) -> None:
        self.bot_player.on_events([])
        while True:
            job = await self._queue.get()
            try:
                await job()
            except Refusal as refusal:
                log.warning("%s: %s", self.name, refusal)
            except Exception:
                log.exception("%s: a plugin failed", self.name)
            self._queue.task_done()

    @property
    def unsaved(self) -> int:
        """Signals and commands that have come, and are not on disk."""
        waiting = self._queue.qsize() + (self.forwarder.undelivered if self.forwarder else 0)
        return waiting + (self.session.seq > self.writer.saved_seq)

    async def wind_down(self) -> None:
        """After the driver has stopped: finish what is waiting."""
        self.listeners.remove(self.bot_player)
        self.bot_player.rest()
        await self._queue.join()
        if self.forwarder:
            await self.forwarder.wind_down()

    def enqueue(self, job: Callable[..., Awaitable[None]], *arguments: object) -> None:
        self._queue.put_nowait(partial(job, *arguments))

    async def use(self, setup: BoardSetup) -> None:
        """Go on with other hardware."""
        await self.hardware.replace(setup)
        self.rooms = Rooms(self.session, self.name, self._habits, time.monotonic())

    def submit(self, payload: bytes, answer: Answer) -> None:
        """Queue a command. `answer` is called once, after any change has been announced."""
        try:
            command = parse_command(payload)
        except BadCommand as refusal:
            answer(Reply.refusing(refusal.command_id, refusal))
        else:
            self.submit_parsed(command, len(payload), answer)

    def submit_parsed(self, command: AnyCommand, size: int, answer: Answer) -> None:
        if self._command_bytes_waiting > MOST_COMMAND_BYTES_WAITING:
            busy = Refusal("busy: too many commands are waiting; send it again later", "busy")
            answer(Reply.refusing(command.id, busy))
            return
        self._command_bytes_waiting += size
        now = time.monotonic()
        self.enqueue(self._take_command, command, now, size, answer)

    def _on_signal(self, signal: Hit | Cue, reason: IgnoreReason | None, now: float) -> None:
        was_overrun, self._overrun = self._overrun, self._queue.qsize() >= MOST_SIGNALS_WAITING
        if self._overrun:
            if not was_overrun:
                log.error("%s: more signals than can be saved; dropping them", self.name)
            return
        self.enqueue(self._take_signal, signal, reason, now)
        if not reason:
            self._announce(signal)

    async def _take_signal(
        self, signal: Hit | Cue, reason: IgnoreReason | None, now: float
    ) -> None:
        entry: Entry | None
        if reason and isinstance(signal, Hit):
            entry = Ignore.of(signal, reason)
        elif self.forwarder:
            self.forwarder.relay(signal, now, self._habits)
            return
        elif not (entry := self.rooms.rule(signal, now)):
            return
        await self.enter(entry, now)

    async def _take_command(
        self, command: AnyCommand, now: float, size: int, answer: Answer
    ) -> None:
        self._command_bytes_waiting -= size
        if self.forwarder and not isinstance(command, NeverForwarded):
            self.forwarder.forward(command, answer)
        else:
            answer(await reply_to(self, command, now))

    async def enter(
        self,
        entry: Entry,
        now: float,
        by_command: bool = False,
        command_id: CommandId | None = None,
    ) -> None:
        """Only from the queue."""
        session = self.session
        earlier_game, was_finished = session.game_id, session.phase == "finished"
        step = self._apply(entry)
        if isinstance(entry, Ignore):
            await self._tell_listeners(None, await self.writer.save(step, None, command_id))
            return
        # A game's last state is saved with it. Any other is drawn while the disk works.
        last = self._draw_state() if session.phase == "finished" else None
        is_another_game, transition = session.game_id != earlier_game, None
        if last or was_finished or is_another_game:
            result = last[1] if last else None
            transition = GameTransition(result, put_aside=earlier_game if is_another_game else None)
        saving = self.writer.save(step, transition, command_id)
        self.rooms.note(entry, now)
        if by_command and isinstance(entry, Dart):
            self._announce(Hit.on(entry.segment, entry.x, entry.y))
        drawn = last or self._draw_state()
        events = await saving
        self.state, self.state_json = drawn
        self.shown_json = self.state_json
        await self._tell_listeners(self.state_json, events)
        self._show_the_driver(self.state)
        if last:
            self.on_finish()

    def _apply(self, entry: Entry) -> Step:
        try:
            return self.session.apply(entry, round(time.time(), 3))
        except Refusal:
            raise
        except Exception as error:
            log.exception("%s: the game's rules failed", self.name)
            raise Refusal(f"the game's rules failed: {error!r}", "internal") from None

    async def _tell_listeners(self, state_json: str | None, events: list[StoredEvent]) -> None:
        for listener in self.listeners:
            listener.on_state(state_json, events)
        await asyncio.sleep(0)  # pages send from their own tasks
        for listener in self.listeners:
            listener.on_events(events)

    def mirror(self, state: State, state_json: str, events: list[StoredEvent]) -> None:
        """Show a game on this board's pages and lights, which need not be its own."""
        self.shown_json = state_json
        for listener in self.listeners:
            listener.on_shared_state(state_json, events)
        self._show_the_driver(state)

    def report_status(self, **warnings: object) -> None:
        """`warnings` are fields of `Health`, which stand until they are given again."""
        self._warnings |= warnings
        if (status := self._current_status()) != self.status:
            if status.health.stuck != self.status.health.stuck:
                self.writer.note_stuck(status.health.stuck)
            self.status = status
            for listener in self.listeners:
                listener.on_status(status)

    def _current_status(self) -> Status:
        status = self.hardware.status(self._daemon)
        status.plays_in = self.forwarder.host if self.forwarder else None
        status.health = status.health.model_copy(
            update={"storage": self.writer.fault, **self._warnings}
        )
        return status

    @property
    def _habits(self) -> TakeoutSettings:
        return takeout_settings_of(self.hardware.setup.driver.settings)

    def _draw_state(self) -> tuple[State, str]:
        session = self.session
        try:
            state = session.state()
        except Exception:
            # A plugin's fault must stop neither the other boards nor an undo on this one.
            log.exception("%s: the game cannot be shown", self.name)
            state = State(seq=session.state_seq, game_id=session.game_id, phase=session.phase)
        return state, state.model_dump_json()

    def _show_the_driver(self, state: State) -> None:
        try:
            self.hardware.setup.driver.show(state)
        except Exception:
            log.exception("%s: the driver could not show the game", self.name)

    def _announce(self, signal: Hit | Cue) -> None:
        for listener in self.listeners:
            listener.on_signal(signal)
