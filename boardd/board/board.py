"""A board's one queue. Signals and commands are taken in turn, saved, and only then announced."""

import asyncio
import json
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol

from boardd.board.hardware import Hardware
from boardd.board.recovery import restore_game
from boardd.board.scribe import Scribe
from boardd.board_setup import BoardSetup
from boardd.engine.entries import Entry, Ignore
from boardd.engine.referee import Referee
from boardd.engine.table import Table
from boardd.journal.journal import Journal
from boardd.journal.store import GameRow, Store, StoredEvent
from boardd.protocol.commands import (
    PAGE_SIZE,
    AnyCommand,
    BadCommand,
    Dart,
    FetchDarts,
    FetchEvents,
    Reclaim,
    Release,
    Reply,
    Resume,
    Start,
    already_applied,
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

Answer = Callable[[Reply], None]


class Outlet(Protocol):
    """Whatever follows a board. It must never make the board wait."""

    def signal(self, signal: Hit | Cue) -> None: ...

    def changed(self, state_json: str | None, events: list[StoredEvent]) -> None:
        """For what people are waiting to see."""

    def settled(self, events: list[StoredEvent]) -> None:
        """For what can wait until every screen has the change."""

    def status(self, status: Status) -> None: ...


class Board:
    def __init__(self, setup: BoardSetup, table: Table, journal: Journal, daemon: str) -> None:
        self.name = setup.name
        self.journal = journal
        self.outlets: list[Outlet] = []
        self.scribe = Scribe(setup.name, table, journal, self._report_status)
        self.hardware = Hardware(setup, self._on_signal, self._report_status)
        self._daemon = daemon
        self._table = table
        self._referee = self._new_referee()
        self._queue: asyncio.Queue[Callable[[], Awaitable[None]]] = asyncio.Queue()
        self._command_bytes_waiting = 0
        self._overrun = False
        self.status = self.hardware.status(daemon, None)
        state = self._state()
        self.state_json = state.model_dump_json()
        self._show_the_driver(state)

    async def work(self) -> None:
        while True:
            job = await self._queue.get()
            await job()
            self._queue.task_done()

    @property
    def unsaved(self) -> int:
        """Signals and commands that have come, and are not on disk."""
        return self._queue.qsize() + (self._table.seq > self.scribe.saved_seq)

    async def wind_down(self) -> None:
        """After the driver has stopped: finish what is waiting."""
        await self._queue.join()

    async def use(self, setup: BoardSetup) -> None:
        """Go on with other hardware."""
        await self.hardware.replace(setup)
        self._referee = self._new_referee()

    def advise(self, advice: str | None) -> None:
        self.hardware.advice = advice
        self._report_status()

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
        self._queue.put_nowait(partial(self._take_command, command, now, size, answer))

    def _on_signal(self, signal: Hit | Cue, reason: IgnoreReason | None, now: float) -> None:
        was_overrun, self._overrun = self._overrun, self._queue.qsize() >= MOST_SIGNALS_WAITING
        if self._overrun:
            if not was_overrun:
                log.error("%s: more signals than can be saved; dropping them", self.name)
            return
        self._queue.put_nowait(partial(self._take_signal, signal, reason, now))
        if not reason:
            # Behind the queue's worker, which only sets the disk going.
            asyncio.get_running_loop().call_soon(self._announce, signal)

    async def _take_signal(
        self, signal: Hit | Cue, reason: IgnoreReason | None, now: float
    ) -> None:
        entry: Entry | None
        if reason and isinstance(signal, Hit):
            entry = Ignore(segment=signal.segment, x=signal.x, y=signal.y, reason=reason)
        elif not (entry := self._referee.rule(signal, now)):
            return
        try:
            await self._enter(entry, now)
        except Refusal as refusal:
            log.warning("%s: %s", self.name, refusal)

    async def _take_command(
        self, command: AnyCommand, now: float, size: int, answer: Answer
    ) -> None:
        self._command_bytes_waiting -= size
        try:
            reply = await self._obey(command, now)
        except Refusal as refusal:
            reply = Reply.refusing(command.id, refusal)
        except Exception as error:
            log.error("%s: the journal failed: %r", self.name, error)
            reply = Reply.refusing(command.id, Refusal(f"the journal failed: {error}", "internal"))
        answer(reply)

    async def _obey(self, command: AnyCommand, now: float) -> Reply:
        if isinstance(command, FetchDarts):
            return self._table.in_hand().list_darts(command)
        if isinstance(command, FetchEvents):
            page = await self.journal.call(Store.events, self.name, command.since, PAGE_SIZE)
            events = [json.loads(event.json) for event in page]
            more = command.since + len(page) < self.scribe.saved_seq
            return Reply(id=command.id, ok=True, events=events, more=more)
        if isinstance(command, Release):
            await self.hardware.release()
            return Reply(id=command.id, ok=True)
        if isinstance(command, Reclaim):
            self.hardware.reclaim()
            return Reply(id=command.id, ok=True)
        if command.id is not None and await self.journal.call(
            Store.has_command, self.name, command.id
        ):
            raise already_applied(command.id)
        if isinstance(command, Resume):
            command = await self._fetch_for(command)
        await self._enter(command, now, by_command=True)
        return Reply(id=command.id, ok=True)

    async def _fetch_for(self, resume: Resume) -> Resume:
        """Put the game on the table's shelf, if the journal has it."""
        table = self._table
        game_id = await self.journal.call(
            Store.unfinished_game, self.name, resume.game_id, table.game_id
        )
        if game_id is None:
            return resume
        if game_id not in table.shelf:
            sheet = await self.journal.call(restore_game, table.games, self.name, game_id)
            table.shelf[game_id] = sheet
        return resume.model_copy(update={"game_id": game_id})

    async def _enter(self, entry: Entry, now: float, by_command: bool = False) -> None:
        table, was_finished = self._table, self._table.phase == "finished"
        try:
            step = table.apply(entry, round(time.time(), 3))
        except Refusal:
            raise
        except Exception as error:
            log.exception("%s: the game's rules failed", self.name)
            raise Refusal(f"the game's rules failed: {error!r}", "internal") from None
        self._referee.note(entry, now)
        changes_state = not isinstance(entry, Ignore)
        game = state = state_json = None
        if table.game_id and changes_state:
            if table.phase == "finished":
                state = self._state()
                state_json = state.model_dump_json()
                game = GameRow(self.name, table.game_id, state_json)
            elif was_finished or isinstance(step.entry, Start):
                game = GameRow(self.name, table.game_id, None)
        saving = self.scribe.save(step, game)
        if by_command and isinstance(entry, Dart):
            self._announce(Hit.on(entry.segment, entry.x, entry.y))
        if changes_state and not state:
            state = self._state()
            state_json = state.model_dump_json()
        events = await saving
        self.state_json = state_json or self.state_json
        for outlet in self.outlets:
            outlet.changed(state_json, events)
        await asyncio.sleep(0)
        for outlet in self.outlets:
            outlet.settled(events)
        if state:
            self._show_the_driver(state)

    def _state(self) -> State:
        table = self._table
        try:
            return table.state()
        except Exception:
            # A plugin's fault must stop neither the other boards nor an undo on this one.
            log.exception("%s: the game cannot be shown", self.name)
            return State(seq=table.state_seq, game_id=table.game_id, phase=table.phase)

    def _new_referee(self) -> Referee:
        settings = self.hardware.setup.driver.settings
        referee = Referee(self._table, settings.takeout_seconds, settings.waits_for_button)
        referee.take_over(time.monotonic())
        return referee

    def _show_the_driver(self, state: State) -> None:
        try:
            self.hardware.setup.driver.show(state)
        except Exception:
            log.exception("%s: the driver could not show the game", self.name)

    def _announce(self, signal: Hit | Cue) -> None:
        for outlet in self.outlets:
            outlet.signal(signal)

    def _report_status(self) -> None:
        if (status := self.hardware.status(self._daemon, self.scribe.fault)) != self.status:
            self.status = status
            for outlet in self.outlets:
                outlet.status(status)
