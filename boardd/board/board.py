"""A board has one queue. Signals and commands are taken in turn, saved, and only then announced."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from itertools import product
from typing import Self

from boardd.board.bot_player import BotPlayer
from boardd.board.calls import Calls
from boardd.board.commands import BoardParts, obey
from boardd.board.duplicates import RecentRelays
from boardd.board.forwarder import Answer
from boardd.board.guest import Guest
from boardd.board.hardware import Hardware
from boardd.board.journal_writer import JournalWriter
from boardd.board.listener import BoardListener
from boardd.board.menu_runner import MenuRunner
from boardd.board.personal_bests import look_up_best
from boardd.board.referee_runner import RefereeRunner
from boardd.config.board_setup import BoardSetup
from boardd.engine.session.session import Session, Step
from boardd.journal.journal import Journal
from boardd.journal.recovery import restore_session
from boardd.journal.store import GameTransition, Store
from boardd.plugins import GAMES
from boardd.protocol.commands import BadCommand, Command, CommandId, Dart, parse_command
from boardd.protocol.errors import Refusal
from boardd.protocol.events import Discarded, IgnoreReason
from boardd.protocol.replies import Reply
from boardd.protocol.signals import Amendment, Cue, Hit
from boardd.protocol.state import State
from boardd.protocol.status import Status
from boardd.records.drafter import Drafter

log = logging.getLogger(__name__)

# These limit what may wait for a slow disk. Each is hours of the fastest play.
MOST_SIGNALS_WAITING = 50_000
MOST_COMMAND_BYTES_WAITING = 2 * 1024 * 1024

# It is called as a command's turn comes, and raises `Refusal` if its sender may not do that.
Check = Callable[[Command], Awaitable[None]]


class Board:
    def __init__(self, setup: BoardSetup, session: Session, journal: Journal, daemon: str) -> None:
        self.name = setup.name
        self.session = session
        self.journal = journal
        self.writer = JournalWriter(setup.name, session, journal, self.report_status)
        self.hardware = Hardware(setup, self._on_signal, self.report_status)
        self.on_draft: Callable[[], None] = lambda: None  # called when the recorder has work to do
        self._drafter = Drafter(session)
        self.guest = Guest(self.name, journal, self.report_status)
        self._runner = RefereeRunner(
            setup, session, journal, self.guest, partial(self.enqueue, self._check_ready)
        )
        self._menus = MenuRunner(
            self.name, session, journal, partial(self.enqueue, self._check_menu)
        )
        self._menus.use(setup, self._runner.referee)
        self._bots = BotPlayer(session, setup.bot_seconds, partial(self.enqueue, self._move_bot))
        self._listeners: list[BoardListener] = [self._bots]
        self._recent_relays = RecentRelays()
        self._daemon = daemon
        self._queue: asyncio.Queue[Callable[[], Awaitable[None]]] = asyncio.Queue()
        self._command_bytes_waiting = 0
        self._overrun = False
        self._is_stopping = False
        self._unannounced: list[Hit | Cue] = []
        self._shared: State | None = None  # of the match that it has joined
        self._warnings: dict[str, object] = {}
        self.status = self._current_status()
        self.state, self.state_json = self._draw_state()
        self.shown_json = self.state_json  # its own state, or that of the match that it has joined
        self._calls = Calls(
            setup,
            lambda: None if self.guest.match else self.state,
            self._listeners,
            lambda fault: self.report_status(sound=fault),
        )

    @classmethod
    async def restore(cls, setup: BoardSetup, journal: Journal, daemon: str) -> Self:
        """Return the board as the journal left it."""
        session, problem = await journal.call(restore_session, GAMES, setup.name)
        await look_up_best(setup.name, session, journal.files.data_dir)
        board = cls(setup, session, journal, daemon)
        await board.guest.restore()
        board.report_status(rules=problem)
        board.mark_delivered((await journal.call(Store.head, setup.name)).delivered)
        board.hardware.supervisor.expect_stuck(await journal.call(Store.stuck_beds, setup.name))
        await board._runner.restore()
        if step := board._runner.referee.take_time(time.monotonic()):
            # Until that step is saved, no screen is told that the board is ready.
            board.enqueue(board.publish, step)
            board.state = board.state.model_copy(update={"ready": False})
            board.shown_json = board.state_json = board.state.model_dump_json()
        board.enqueue(board._clear_menu)
        board._show_the_driver(board.state)
        return board

    async def work(self) -> None:
        # It comes after the listeners that there are by now, so that their events go out first.
        self.add_listener(self._calls)
        self._calls.start()
        self._bots.on_events([])
        self._drafter.follow()
        self._runner.set_timer()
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
        """This many signals and commands have come, and are not on disk."""
        waiting = self._queue.qsize() + len(self.guest.outbox.unsaved)
        return waiting + (self.session.seq > self.writer.saved_seq)

    @property
    def parts(self) -> BoardParts:
        return BoardParts(
            self.name,
            self.session,
            self._runner.referee,
            self._menus,
            self.hardware,
            self.journal,
            self.writer,
            self.guest.peers,
            self._recent_relays,
        )

    async def stop_hardware(self) -> None:
        self._runner.stop()
        self._menus.stop()
        await self.hardware.stop()
        await self._calls.stop()

    async def wind_down(self) -> None:
        """Finish what is waiting, once the hardware has stopped, and take nothing more."""
        self._is_stopping = True
        self._listeners.remove(self._bots)
        self._bots.stop()
        await self._queue.join()
        self._runner.save_habits()
        if draft := self._drafter.draft_if_unfinished():
            # Without it, the record is made from the journal after the next start.
            with suppress(sqlite3.Error):
                await self.journal.call(Store.save_draft, self.name, draft)
        await self.guest.wind_down()

    async def use(self, setup: BoardSetup) -> None:
        """Go on with other settings. The board connects again only if its driver's differ."""
        self._bots.bot_seconds = setup.bot_seconds
        if not self.hardware.is_like(setup):
            self._runner.save_habits()
            self._runner.use(setup)
            self.enqueue(self._runner.restore)
            self._menus.use(setup, self._runner.referee)
            self._menus.join(self._shared)
            self.enqueue(self._clear_menu)
        await self.hardware.replace(setup)
        await self._calls.use(setup)
        self._runner.on_status(self.status)
        self.enqueue(self._check_ready)
        for listener in self._listeners:
            listener.on_setup(setup)

    def add_listener(self, listener: BoardListener) -> None:
        self._listeners.append(listener)

    def remove_listener(self, listener: BoardListener) -> None:
        self._listeners.remove(listener)

    def mark_delivered(self, seq: int) -> None:
        """The broker has every event up to this one."""
        self.writer.delivered_seq = max(self.writer.delivered_seq, seq)

    def check_ready(self) -> None:
        """Another board of this one's match has begun or ceased to take darts."""
        self._runner.check_ready()

    def show_shared(self, state: State, events_json: list[str]) -> None:
        """Show a game on this board's pages and lights, which need not be its own."""
        self._shared = state if self.guest.match else None
        self._menus.join(self._shared)
        if self._shared and self._menus.menu:
            state = self._menus.menu.shown_on(state)
        self.shown_json = state.model_dump_json()
        for listener in self._listeners:
            listener.on_shared_state(self.shown_json, events_json)
        self._show_the_driver(state)

    def submit(self, payload: bytes, answer: Answer) -> None:
        """Queue a command. `answer` is called once, after any change has been announced."""
        try:
            command = parse_command(payload)
        except BadCommand as refusal:
            answer(Reply.refusing(refusal.command_id, refusal))
        else:
            self.submit_parsed(command, len(payload), answer)

    def submit_parsed(
        self, command: Command, size: int, answer: Answer, check: Check | None = None
    ) -> None:
        if self._is_stopping or self._command_bytes_waiting > MOST_COMMAND_BYTES_WAITING:
            cause = (
                "the board is stopping" if self._is_stopping else "too many commands are waiting"
            )
            answer(Reply.refusing(command.id, Refusal(f"{cause}; send it again later", "busy")))
            return
        self._command_bytes_waiting += size
        self.enqueue(self._take_command, command, time.monotonic(), size, answer, check)

    def report_status(self, **warnings: object) -> None:
        """`warnings` are fields of `Health`, which stand until they are given again."""
        self._warnings |= warnings
        if (status := self._current_status()) != self.status:
            earlier, self.status = self.status, status
            if status.health.stuck != earlier.health.stuck:
                self.writer.note_stuck(status.health.stuck)
            self._runner.on_status(status)
            for listener in self._listeners:
                listener.on_status(status)

    def enqueue(self, job: Callable[..., Awaitable[None]], *arguments: object) -> None:
        if not self._is_stopping:
            self._queue.put_nowait(partial(job, *arguments))

    def _on_signal(
        self, signal: Hit | Cue | Amendment, reason: IgnoreReason | None, now: float
    ) -> None:
        was_overrun, self._overrun = self._overrun, self._queue.qsize() >= MOST_SIGNALS_WAITING
        if self._overrun:
            if not was_overrun:
                log.error("%s: more signals than can be saved; dropping them", self.name)
            return
        self.enqueue(self._take_signal, signal, reason, now)
        if not reason and not isinstance(signal, Amendment):
            # An idle board announces it as its save begins. A busy one must not wait for that.
            self._unannounced.append(signal)
            asyncio.get_running_loop().call_soon(self._announce)

    async def _take_signal(
        self, signal: Hit | Cue | Amendment, reason: IgnoreReason | None, now: float
    ) -> None:
        def play() -> Step | None:
            referee = self._runner.referee
            if self.guest.relay(signal, reason, now, referee.home.settings):
                return None
            return referee.take_signal(signal, now, reason)

        if step := await self._menus.take_signal(signal, now, reason, play, self._shared):
            await self.publish(step)

    async def _take_command(
        self, command: Command, now: float, size: int, answer: Answer, check: Check | None = None
    ) -> None:
        self._command_bytes_waiting -= size
        try:
            if check:
                await check(command)
            if await self.guest.forward(command, answer):
                return
            outcome = await obey(command, self.parts, now)
        except Refusal as refusal:
            outcome = Reply.refusing(command.id, refusal)
        except Exception as error:
            part = "the journal" if isinstance(error, sqlite3.Error) else "the game's rules"
            log.exception("%s: %s failed", self.name, part)
            outcome = Reply.refusing(command.id, Refusal(f"{part} failed: {error!r}", "internal"))
        if isinstance(outcome, Step):
            if isinstance(command, Dart):
                self._unannounced.append(Hit.on(command.segment, command.x, command.y))
            await self.publish(outcome, command.id)
        answer(outcome if isinstance(outcome, Reply) else Reply(id=command.id, ok=True))

    async def _move_bot(self, seq: int) -> None:
        referee, now = self._runner.referee, time.monotonic()
        if move := self._bots.move(seq, referee.seconds_of_doubt(now)):
            await self.publish(referee.take_command(move, now))

    async def _check_ready(self) -> None:
        if step := self._runner.referee.take_time(time.monotonic()):
            await self.publish(step)
        else:
            self._runner.set_timer()

    async def _check_menu(self) -> None:
        if not (menu := self._menus.menu):
            return
        now = time.monotonic()
        if command := menu.take_command(now):
            await self._take_command(command, now, 0, partial(self.enqueue, self._answer_menu))
        elif step := menu.take_time(now):
            await self.publish(step)
        else:
            self._menus.set_timer()

    async def _answer_menu(self, reply: Reply) -> None:
        menu, refusal = self._menus.menu, reply.error.message if reply.error else None
        if menu and (step := menu.take_answer(refusal, time.monotonic())):
            await self.publish(step)

    async def _clear_menu(self) -> None:
        if step := await self._menus.clear_what_was_shown(self.state):
            await self.publish(step)

    async def publish(self, step: Step, command_id: CommandId | None = None) -> None:
        """Save a step, and then tell everybody of it. Only a job in the queue may call this."""
        session = self.session
        if menu := self._menus.menu:
            menu.follow(step, time.monotonic())
        is_finished = step.changes_game and session.phase == "finished"
        is_another_game = session.game_id != step.earlier_game
        if is_another_game:
            await look_up_best(self.name, session, self.journal.files.data_dir)
        # A game's last state is saved with it. Any other is drawn while the disk works.
        drawn, transition = self._draw_state() if is_finished else None, None
        if drawn or is_another_game or (step.was_finished and step.changes_game):
            put_aside = step.earlier_game if is_another_game else None
            result = drawn[1] if drawn else None
            transition = GameTransition(result, put_aside, self._drafter.draft_for(step))
        saving = self.writer.save(step, transition, command_id)
        self._announce()
        self.journal.let_start()
        if step.changes_state:
            drawn = drawn or self._draw_state()
        events = await saving
        if drawn:
            self.state, self.state_json = drawn
            self.shown_json = self.state_json
        for listener in self._listeners:
            listener.on_state(drawn[1] if drawn else None, events)
        if is_shared := bool(drawn and self._shared and not step.changes_game):
            # This board's own menu is drawn over the match that it has joined.
            self.show_shared(self._shared or self.state, [])
        await asyncio.sleep(0)  # pages send from their own tasks
        for listener in self._listeners:
            listener.on_events(events)
        if drawn and not is_shared:
            self._show_the_driver(self.state)
        if step.changes_game:
            self._drafter.follow()
        if is_another_game:
            self.report_status(rules=None)
        if (transition and transition.draft) or isinstance(step.events[0], Discarded):
            self.on_draft()
        self._runner.after_step()
        self._menus.set_timer()

    def _current_status(self) -> Status:
        status = self.hardware.status(self._daemon)
        status.speaker = self.hardware.setup.sound.speaker != "off"
        if match := self.guest.match:
            status.plays_in, status.joined_game_id = match.host, match.state.game_id
            status.settling = status.takes_hits and self._runner.is_settling
        status.health = status.health.model_copy(
            update={"storage": self.writer.fault or self.guest.outbox.fault, **self._warnings}
        )
        return status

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
        for listener in self._listeners:
            listener.on_shown(state)

    def _announce(self) -> None:
        signals, self._unannounced = self._unannounced, []
        for signal, listener in product(signals, self._listeners):
            listener.on_signal(signal)
